"""A match rating from an FPL stat line, on WhoScored's scale. `touchline study ratings --data` refits it."""

from importlib.resources import files

import numpy as np
import pandas as pd

from game.records import Position

COUNTED = [
    "minutes", "goals_scored", "assists", "clean_sheets", "goals_conceded", "own_goals", "penalties_saved",
    "penalties_missed", "yellow_cards", "red_cards", "saves",
]  # fmt: skip
ICT = ["influence", "creativity", "threat"]
DEFENDING = ["clearances_blocks_interceptions", "tackles", "recoveries"]
# FPL did not publish defending from 2019 to 2025, and a few matches lack ICT. Each version names what it does without.
VERSIONS = {"full": [], "no_defending": DEFENDING, "no_ict": DEFENDING + ICT}


def terms(rows: pd.DataFrame) -> pd.DataFrame:
    """What a rating is made of. Besides the stats, `rows` has the match's `goals_for` and `goals_against`."""
    at_the_back = rows.position <= Position.DEF
    return rows[COUNTED + ICT + DEFENDING].assign(
        base=1.0,
        result=np.sign(rows.goals_for - rows.goals_against) * rows.minutes / 90,
        keeper_minutes=rows.minutes * (rows.position == Position.GKP),
        defence_clean_sheets=rows.clean_sheets * at_the_back,
        defence_goals_conceded=rows.goals_conceded * at_the_back,
    )


def shipped() -> pd.DataFrame:
    """The coefficients: a row for each term and a column for each version."""
    with files(__package__).joinpath("scale.csv").open() as file:
        return pd.read_csv(file, index_col="term")


def rate(rows: pd.DataFrame, coefficients: pd.DataFrame) -> "pd.Series[float]":
    """Each row by the first version for which it has all the stats."""
    table, ratings = terms(rows), pd.Series(np.nan, rows.index)
    for version in coefficients:
        weights = coefficients[version].dropna()
        ratings = ratings.fillna(table[weights.index] @ weights)
    return ratings.clip(0, 10)


def fit(rows: pd.DataFrame, ratings: "pd.Series[float]") -> pd.DataFrame:
    """Least squares, for each version."""
    table = terms(rows).astype(float)
    coefficients = pd.DataFrame(index=table.columns.rename("term"))
    for version, without in VERSIONS.items():
        used = table.drop(columns=without).dropna()
        coefficients[version] = pd.Series(np.linalg.lstsq(used, ratings[used.index])[0], used.columns)
    return coefficients.round(4)
