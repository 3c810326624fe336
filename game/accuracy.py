"""How forecasts are scored, by the backtest and the public record alike."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

TOP = 10
_BINS = 10


def rmse(forecast: ArrayLike, points: ArrayLike) -> float:
    return float(np.sqrt(np.mean(np.square(np.subtract(forecast, points)))))


def top_ten(forecast: ArrayLike, points: ArrayLike) -> float:
    """The mean points of one gameweek's ten highest forecasts."""
    return float(np.asarray(points)[np.argsort(np.asarray(forecast), kind="stable")[-TOP:]].mean())


def reliability(chances: ArrayLike, happened: ArrayLike) -> NDArray[Any]:
    """Three rows: the size, mean chance and real frequency of each of ten equal-width bins that is not empty."""
    chance = np.asarray(chances, dtype=float)
    bins = np.minimum(chance * _BINS, _BINS - 1).astype(int)
    size, said, seen = (np.bincount(bins, values) for values in (None, chance, np.asarray(happened, dtype=float)))
    used = size > 0
    return np.array([size[used], said[used] / size[used], seen[used] / size[used]])


def calibration_gap(chances: ArrayLike, happened: ArrayLike) -> float:
    size, said, seen = reliability(chances, happened)
    return float(np.average(np.abs(said - seen), weights=size))


def ranked_probability_score(chances: ArrayLike, margin: ArrayLike) -> float:
    """`chances` has a row per match: home win, draw, away win. `margin` is the home side's."""
    results = np.sign(np.asarray(margin))[:, None] == np.array([1, 0, -1])
    return float(np.square((np.asarray(chances) - results).cumsum(axis=1)[:, :2]).mean())
