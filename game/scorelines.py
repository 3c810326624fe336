"""The grid of a match's possible scores, from which all its chances derive."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

MOST_GOALS = 12


def poisson_chances(mean: ArrayLike, most: int = MOST_GOALS) -> NDArray[np.float64]:
    """The chance of each count from 0 to `most`, along a new last axis."""
    rate = np.asarray(mean, dtype=float)[..., None]
    return np.cumprod(np.concatenate([np.exp(-rate), rate / np.arange(1, most + 1)], axis=-1), axis=-1)


def score_grid(home_goals: ArrayLike, away_goals: ArrayLike) -> NDArray[np.float64]:
    """The chance of each score, indexed last by the home side's goals and then the away side's."""
    grid = poisson_chances(home_goals)[..., :, None] * poisson_chances(away_goals)[..., None, :]
    return np.asarray(grid / grid.sum(axis=(-2, -1), keepdims=True))


def result_chances(home_goals: ArrayLike, away_goals: ArrayLike) -> NDArray[np.float64]:
    """The chances of a home win, a draw and an away win, along the first axis."""
    grid = score_grid(home_goals, away_goals)
    home, away = np.indices(grid.shape[-2:])
    return np.array([grid[..., result].sum(axis=-1) for result in (home > away, home == away, home < away)])


def clean_sheet_chance(goals_against: float) -> float:
    return math.exp(-goals_against)


def likeliest_scores(home_goals: float, away_goals: float, count: int) -> list[tuple[int, int, float]]:
    """Home goals, away goals and the chance of that score."""
    scores = [
        (home, away, float(chance)) for (home, away), chance in np.ndenumerate(score_grid(home_goals, away_goals))
    ]
    return sorted(scores, key=lambda score: -score[2])[:count]
