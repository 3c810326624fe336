"""The stat lines that the rating and role studies read, from WhoScored or from the FPL archive."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from feeds import whoscored
from game.history import STATS
from pipeline.studies.archive import Past
from predictors.ratings.lines import from_history

# The write-up's 13, and their nearest counterparts in FPL.
WHOSCORED_CHOSEN = [
    "aerial_share", "aerial_total", "accurate_pass", "total_pass", "total_tackle", "won_contest", "goal_assist",
    "goals", "touches", "man_of_the_match", "fouls", "total_scoring_att", "saves",
]  # fmt: skip
FPL_CHOSEN = [
    "minutes", "goals_scored", "assists", "clean_sheets", "goals_conceded", "yellow_cards", "saves", "bonus", "bps",
    "influence", "creativity", "threat", "total_points",
]  # fmt: skip


@dataclass(frozen=True)
class Source:
    rows: pd.DataFrame  # As in `Lines`, with the side's `possession` in per cent.
    every: list[str]
    chosen: list[str]


def from_whoscored(folder: Path) -> Source:
    rows = whoscored.read_lines(folder)
    duels = rows.aerial_won + rows.aerial_lost
    rows = rows.assign(aerial_total=duels, aerial_share=(rows.aerial_won / duels).fillna(0))
    return Source(rows, whoscored.STATS, WHOSCORED_CHOSEN)


def from_archive(past: Past, seasons: list[str]) -> Source:
    """FPL has no possession, so a side's share of the match's creativity stands in for it."""
    rows, matches = from_history(past.history).rows, past.history.matches
    odds = matches[["odds_home", "odds_draw", "odds_away"]]
    right = odds.to_numpy().argmin(axis=1) == 1 - np.sign(matches.home_goals - matches.away_goals)
    matches = matches[["season", "fixture"]].assign(favourite_won=right.astype(float).where(odds.notna().all(axis=1)))
    rows = rows[rows.season.isin(seasons)].merge(matches)
    side, match = (rows.groupby(["season", "fixture", *by]).creativity.transform("sum") for by in (["club"], []))
    measured = [stat for stat in STATS if (rows[stat].notna().groupby(rows.season).mean() > 0.9).all()]
    return Source(rows.assign(possession=100 * side / match), measured, FPL_CHOSEN)
