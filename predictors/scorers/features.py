"""What was known of each player at one moment, for training and forecasting alike."""

from datetime import datetime, timedelta

import numpy as np
import pandas as pd

from game.history import History
from game.seasons import LAST_GAMEWEEK, shift_season
from game.snapshot import Snapshot

HALF_LIVES = {"now": 12, "form": 90, "long": 400}  # Days.
GOALS_PER_THREAT = 0.0085  # Stands in for xG, which FPL has published only since late 2022.
# A player of whom nothing is known, by position: his price, and his goals per 90 minutes at that price.
USUAL_PRICE = np.array([0, 45, 45, 55, 60])
USUAL_RATE = np.array([0, 0.001, 0.04, 0.13, 0.33])
PRICE_POWER = 1.7
PRIOR_NINETIES = 8
SUMMER = timedelta(weeks=12)
PLACES = np.array([0, 1, 4.2, 4.5, 1.3])  # In a usual eleven.


def ledger(history: History) -> pd.DataFrame:
    """Appearances as amounts that can be added up."""
    rows = history.appearances
    chances = rows.expected_goals.fillna(rows.threat * GOALS_PER_THREAT).fillna(rows.goals_scored)
    return pd.DataFrame(
        {
            "kickoff": rows.kickoff,
            "code": rows.code,
            "club": rows.club,
            "matches": 1.0,
            "nineties": rows.minutes / 90,
            "goals": rows.goals_scored,
            "chances": chances,
        }
    )


def missing_from_last_season(history: History, snapshot: Snapshot) -> list[pd.DataFrame]:
    """The archive may stop short of last season's end, but until the first deadline FPL shows its whole totals."""
    rows = history.appearances[history.appearances.season == shift_season(snapshot.season, -1)]
    matches = LAST_GAMEWEEK - round(2 * rows.fixture.nunique() / len(snapshot.clubs))
    if matches <= 0 or snapshot.current_gameweek(snapshot.taken_at) or any(m.started for m in snapshot.fixtures):
        return []
    seen = rows.groupby("code")[["minutes", "goals_scored", "expected_goals"]].sum()
    last_club = rows.groupby("code").club.last().to_dict()
    players = [p for p in snapshot.players.values() if p.totals.minutes]
    whole = [(p.totals.minutes, p.totals.goals, p.totals.expected_goals) for p in players]
    rest = pd.DataFrame(whole, index=[p.code for p in players], columns=seen.columns, dtype=float)
    rest = (rest - seen.reindex(rest.index, fill_value=0)).clip(lower=0)
    # Spread over the missing weeks, so that the decayed sums count them as they would real matches.
    week = pd.DataFrame(
        {
            "code": rest.index,
            "club": [last_club.get(p.code, p.club) for p in players],
            "matches": 1.0,
            "nineties": (rest.minutes / 90 / matches).clip(upper=1),
            "goals": rest.goals_scored / matches,
            "chances": rest.expected_goals / matches,
        }
    )
    season_end = snapshot.gameweeks[min(snapshot.gameweeks)].deadline - SUMMER
    return [week.assign(kickoff=season_end - timedelta(weeks=ago)) for ago in range(matches)] if players else []


def describe(past: pd.DataFrame, squads: pd.DataFrame, now: datetime) -> pd.DataFrame:
    """Features from the ledger before `now`, and each player's code, club, position, price and ownership."""
    position = squads.position.to_numpy()
    price, owned = squads.price, np.log(squads.ownership.round(1) + 0.1)
    peers = [squads.club, squads.position]
    usual = USUAL_RATE[position] * (price / USUAL_PRICE[position]) ** PRICE_POWER
    table = {
        "position": squads.position,
        "price": np.log(price / USUAL_PRICE[position]),
        "price_in_club": np.log(price / price.groupby(peers).transform("mean")),
        "pecking_order": (price + owned / 10).groupby(peers).rank(ascending=False) / PLACES[position],
        "owned": owned,
        "owned_in_club": owned - owned.groupby(squads.club).transform("mean"),
        "club_price": np.log(price.where(price.groupby(squads.club).rank(ascending=False, method="first") <= 11)
                             .groupby(squads.club).transform("mean") / 60),
        "progress": 1 - squads.matches_left / LAST_GAMEWEEK,
    }  # fmt: skip
    days = (now - past.kickoff).dt.total_seconds().to_numpy() / 86400
    amounts = past.drop(columns=["kickoff", "code", "club"])
    for name, half_life in HALF_LIVES.items():
        sums = amounts.mul(0.5 ** (days / half_life), axis=0).groupby(past.code).sum()
        sums = sums.reindex(squads.code, fill_value=0).set_axis(squads.index)
        table[f"minutes_{name}"] = sums.nineties / sums.matches
        table[f"evidence_{name}"] = sums.matches
        if name != "now":
            for stat in ("goals", "chances"):
                rate = (sums[stat] + PRIOR_NINETIES * usual) / (sums.nineties + PRIOR_NINETIES)
                table[f"{stat}_{name}"] = np.log(rate)
    table["moved"] = (squads.code.map(past.club.groupby(past.code).last()) != squads.club).astype(float)
    table["usual"] = np.log(usual)
    return pd.DataFrame(table, dtype=float)
