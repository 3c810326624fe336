"""What the trained models say of each case: one player in one coming match."""

from dataclasses import dataclass

import pandas as pd

from game.forecast import Fitted
from game.history import History
from game.snapshot import Snapshot
from predictors.points import elevens, minutes, news, rates
from predictors.points.features import forecast_features, player_table
from predictors.points.network import Array
from predictors.points.past import prepare
from predictors.points.schedule import coming_sides, in_blocks

_LATEST_SIDES = 80


@dataclass(frozen=True)
class Evidence:
    """All that the trained models say, before the shipped coefficients have their turn."""

    season: str
    sides: pd.DataFrame
    cases: pd.DataFrame
    features: pd.DataFrame  # A row for each case, like the arrays.
    odds: dict[str, Array]
    counts: dict[str, Array]
    habits: list[elevens.Habits]


def gather(fitted: Fitted, history: History, snapshot: Snapshot, gameweeks: list[int], *, beyond: bool) -> Evidence:
    """Cases up to the last of `gameweeks`, and if `beyond`, coarser ones to the season's end."""
    rows, strengths = prepare(history, snapshot.season, snapshot.clubs)
    sides = coming_sides(snapshot, strengths, history.matches)
    players = player_table(snapshot).join(news.read_news(snapshot))
    players["next_day"] = players.club.map(sides.groupby("club").day.min())
    features = forecast_features(rows, players, snapshot)
    gameweeks = gameweeks or [max(snapshot.gameweeks)]
    blocks = in_blocks(sides, gameweeks[-1])
    blocks = blocks[beyond | (blocks.fixture >= 0)]
    cases = blocks.reset_index(names="side").merge(players.reset_index(names="player"), on="club")
    cases = news.with_absences(cases, gameweeks[0])
    cases["league_subs"] = rows.drop_duplicates("side").subs.tail(_LATEST_SIDES).mean()
    cases["has_news"] = any(player.flagged for player in snapshot.players.values())
    return Evidence(
        snapshot.season,
        sides,
        cases,
        features.iloc[cases.player].reset_index(drop=True),
        minutes.log_odds(fitted, features, cases),
        rates.counts(fitted, features, cases),
        elevens.habits(rows, cases),
    )
