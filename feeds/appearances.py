"""FPL's player-match rows, which the API and the archive share, turned into history."""

import numpy as np
import pandas as pd

from game.history import History

# Stats that FPL sent as zeros before it measured them, or sends as zeros while a match is provisional.
_MEASURED_TOGETHER = [
    ["expected_goals", "expected_assists", "expected_goals_conceded"],
    ["starts"],
    ["influence", "creativity", "threat"],
    ["clearances_blocks_interceptions", "recoveries", "tackles"],
]


def to_history(rows: pd.DataFrame, players: pd.DataFrame, matches: pd.DataFrame) -> History:
    """Join rows to their players (element, code, position) and played matches, and drop those without either."""
    rows = rows.drop(columns=["position", "kickoff", "season", "gameweek"], errors="ignore")
    rows = rows.drop_duplicates(["element", "fixture"], keep="last").merge(players, on="element")
    rows = rows.merge(matches[["season", "gameweek", "fixture", "kickoff", "home", "away"]], on="fixture")
    rows = rows.assign(
        club=np.where(rows.was_home, rows.home, rows.away),
        opponent=np.where(rows.was_home, rows.away, rows.home),
        home=rows.was_home,
    )
    return History.of(rows, matches)


def mark_unmeasured(history: History) -> History:
    """A stat that is zero for everyone in a match was not measured."""
    rows = history.appearances.copy()
    for stats in _MEASURED_TOGETHER:
        measured = rows[stats].sum(axis=1).groupby([rows.season, rows.fixture]).transform("sum") > 0
        rows.loc[~measured, stats] = np.nan
    return History(rows, history.matches)
