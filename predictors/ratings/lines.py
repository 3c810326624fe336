"""Stat lines: a row for each player who played in a match, from FPL or from WhoScored."""

from dataclasses import dataclass

import pandas as pd

from game.history import History
from predictors.ratings import scale

FPL_STATS = ["minutes", "goals_scored", "assists", "saves", "yellow_cards", "bonus", *scale.ICT]


@dataclass(frozen=True)
class Lines:
    # season, fixture, kickoff, code, position, club, opponent, home, started, goals_for, goals_against and rating,
    # then the two lists below.
    rows: pd.DataFrame
    stats: list[str]  # What he did in the match.
    known_before: list[str]  # What else was known of him before it.


def from_history(history: History) -> Lines:
    rows = played(history)
    rows["rating"] = scale.rate(rows, scale.shipped())
    return Lines(rows, FPL_STATS, ["price"])


def played(history: History) -> pd.DataFrame:
    """Appearances with minutes, with the score, whether he `started`, and his `price` when the season began."""
    rows = history.appearances
    rows = rows.assign(price=rows.groupby(["season", "code"]).value.transform("first"))[rows.minutes > 0]
    rows = rows.merge(history.matches[["season", "fixture", "home_goals", "away_goals"]])
    # Before FPL recorded starts, they are taken to be each side's eleven longest appearances.
    longest = rows.groupby(["season", "fixture", "club"]).minutes.rank(ascending=False, method="first") <= 11
    return rows.assign(
        started=rows.starts.fillna(longest.astype(float)) > 0,
        goals_for=rows.home_goals.where(rows.home, rows.away_goals),
        goals_against=rows.away_goals.where(rows.home, rows.home_goals),
    )
