"""History, with the columns that the models need and early seasons lack."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from game.history import History
from game.match_model import CONCEDING_COSTS_SINCE, FULL_TIME, event_bps
from game.scoring import LONG_PLAY, defensive_actions
from predictors.points.clubs import Strengths, track
from predictors.points.crowd import past_market
from predictors.points.network import Array


def prepare(history: History, season: str = "", clubs: Collection[int] = ()) -> tuple[pd.DataFrame, Strengths]:
    """Every appearance with its match's context, and the clubs' strengths at the end of them."""
    rows, matches = history.appearances.reset_index(drop=True), history.matches
    key = ["season", "fixture"]
    match = pd.MultiIndex.from_frame(matches[key]).get_indexer(pd.MultiIndex.from_frame(rows[key]))
    away = (~rows.home).to_numpy(int)
    side = away * len(matches) + match
    # Before xG was published, threat and creativity stand in for it.
    xg = rows.expected_goals.fillna(0.0072 * rows.threat + 0.15 * rows.goals_scored).fillna(rows.goals_scored)
    xa = rows.expected_assists.fillna(0.0053 * rows.creativity + 0.06 * rows.assists).fillna(0.65 * rows.assists)
    club_xg = np.bincount(side, xg, 2 * len(matches)).reshape(2, -1)
    strengths, expected = track(matches.assign(home_xg=club_xg[0], away_xg=club_xg[1]), season, clubs)
    longest = rows.minutes.groupby(side).rank(ascending=False, method="first") <= 11
    started = rows.starts.fillna(longest.astype("float32")).astype(bool) & (rows.minutes > 0)
    goals = matches[["home_goals", "away_goals"]].to_numpy().T
    stats = {str(name): column.to_numpy() for name, column in rows.select_dtypes("float32").items()}
    rows = rows.assign(
        side=side,
        day=days(rows.kickoff),
        goals_for=expected[away, match],
        goals_against=expected[1 - away, match],
        margin=goals[away, match] - goals[1 - away, match],
        changes=np.bincount(side, started & ~started.groupby(rows.code).shift(fill_value=False))[side],
        subs=np.bincount(side, (rows.minutes > 0) & ~started)[side],
        **past_market(rows),
        xg=xg,
        xa=xa,
        played=rows.minutes > 0,
        started=started,
        hour=started & (rows.minutes >= LONG_PLAY),
        full=started & (rows.minutes >= FULL_TIME - 1),
        nineties=rows.minutes / FULL_TIME,
        actions=defensive_actions(stats, rows.position),
        open_bps=rows.bps
        - event_bps(stats, rows.position, conceding_costs=(rows.season >= CONCEDING_COSTS_SINCE).to_numpy()),
    )
    # Square roots, so that a penalty or one big chance does not pass for form.
    chances = rows.nineties * rows.goals_for
    return rows.assign(
        steady_xg=np.sqrt(xg.clip(lower=0) * chances), steady_xa=np.sqrt(xa.clip(lower=0) * chances)
    ), strengths


def recency(rows: pd.DataFrame, half_life: float) -> Array:
    return np.asarray(0.5 ** ((rows.day.max() - rows.day).to_numpy() / half_life))


def days(moments: "pd.Series[pd.Timestamp]") -> "pd.Series[float]":
    return (moments - pd.Timestamp(0, tz="UTC")) / pd.Timedelta(days=1)
