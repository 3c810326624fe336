"""Expected points from chances and rates, by the season's rules."""

import numpy as np
import pandas as pd

from game import match_model as model
from game.records import Position
from game.scorelines import poisson_chances
from game.scoring import CONCEDED_PER_POINT, FLAT_POINTS, SAVES_PER_POINT, Rules
from predictors.points.network import Array
from predictors.points.rates import SPELLS


def spell_chances(cases: pd.DataFrame) -> Array:
    """A column for each of `SPELLS`."""
    return -np.diff(cases[["p_play", "p_start", "p_hour", "p_full"]].to_numpy(float), append=0)


def point_sources(cases: pd.DataFrame, rules: Rules) -> pd.DataFrame:
    """Expected points by where they come from."""
    position, chances = cases.position.to_numpy(), spell_chances(cases)
    nineties, keeper = chances @ SPELLS, position == Position.GKP

    def by_position(values: tuple[float, ...]) -> Array:
        return np.asarray(np.array(values)[position])

    def over_spell(rate: str) -> Array:
        return np.outer(cases[rate], SPELLS)

    def every(count: int, rate: str) -> Array:
        return np.asarray((chances * (poisson_chances(over_spell(rate), 15) @ (np.arange(16) // count))).sum(axis=1))

    clean_sheet = (chances * np.exp(-over_spell("goals_against")))[:, 2:].sum(axis=1)
    busy = (chances * _reaches(over_spell("actions"), by_position(rules.defensive_threshold))).sum(axis=1)
    mishaps = (
        FLAT_POINTS["yellow_cards"] * cases.yellows
        + FLAT_POINTS["red_cards"] * model.REDS_PER_90
        + FLAT_POINTS["own_goals"] * by_position(model.OWN_GOALS_PER_90)
    )
    penalty_saves = FLAT_POINTS["penalties_saved"] * model.PENALTY_SAVES_PER_90 * nineties
    return pd.DataFrame(
        {
            "playing": cases.p_play + cases.p_hour,
            "goals": by_position(rules.goal) * cases.goals,
            "assists": FLAT_POINTS["assists"] * cases.assists,
            "clean_sheet": by_position(rules.clean_sheet) * clean_sheet,
            "conceded": by_position(rules.conceded) * every(CONCEDED_PER_POINT, "goals_against"),
            "saves": keeper * (every(SAVES_PER_POINT, "saves") + penalty_saves),
            "defending": by_position(rules.defensive) * busy,
            "mishaps": mishaps * nineties,
            "bonus": cases.bonus,
        }
    )


def _reaches(mean: Array, threshold: Array) -> Array:
    """The chance that a negative binomial count is at least `threshold`."""
    shape = model.ACTIONS_SHAPE
    term, short = (shape / (shape + mean)) ** shape, np.zeros_like(mean)
    for count in range(threshold.max(initial=0)):
        short += term * (count < threshold[:, None])
        term = term * (count + shape) / (count + 1) * mean / (shape + mean)
    return 1 - short
