"""From expected goals to come to a likely range and the chance of the Golden Boot."""

import numpy as np
from numpy.typing import NDArray

from game.seasons import LAST_GAMEWEEK

MOST_GOALS = 80
RANGE = (0.1, 0.9)
# Form and selection are uncertain, so goals vary more than a Poisson count: twice as much over this many matches.
DOUBLING_MATCHES = 21
# The chance that an injury or a transfer wrecks a whole season, and the part of his goals that he then scores.
WRECKED, WRECKED_SHARE = 0.04, 0.27

Floats = NDArray[np.float64]


def final_totals(scored: NDArray[np.int64], to_come: Floats, matches_left: Floats) -> Floats:
    """Each player's chance of ending on 0, 1, 2... goals."""
    mean, left = to_come[:, None], np.maximum(matches_left, 1)[:, None]
    wrecked, extra = WRECKED * np.sqrt(left / LAST_GAMEWEEK), left / DOUBLING_MATCHES
    otherwise = mean * (1 - wrecked * WRECKED_SHARE) / (1 - wrecked)
    chances = wrecked * _negative_binomial(mean * WRECKED_SHARE, extra) + (1 - wrecked) * _negative_binomial(
        otherwise, extra
    )
    totals = np.zeros((len(scored), MOST_GOALS + scored.max()))
    np.put_along_axis(totals, scored[:, None] + np.arange(MOST_GOALS), chances, axis=1)
    return np.asarray(totals / totals.sum(axis=1, keepdims=True))


def _negative_binomial(mean: Floats, extra: Floats) -> Floats:
    """Chances of 0, 1, 2... where the variance is `1 + extra` times the mean, which may be zero."""
    shape, odds, goals = mean / extra, extra / (1 + extra), np.arange(1, MOST_GOALS)
    return np.cumprod(np.hstack([(1 - odds) ** shape, odds * (goals - 1 + shape) / goals]), axis=1).astype(float)


def likely_range(totals: Floats) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """A total is in the range if most of its chance is. Plain quantiles of whole goals would cover far over 80%."""
    middle = totals.cumsum(axis=1) - totals / 2
    return (middle < RANGE[0]).sum(axis=1), (middle <= RANGE[1]).sum(axis=1) - 1


def golden_boot(totals: Floats) -> Floats:
    """The chance that nobody ends with more, having scored at all."""
    no_more = np.log(np.maximum(totals.cumsum(axis=1), 1e-300))
    nobody_else_has_more = np.exp(no_more.sum(axis=0) - no_more)
    return np.asarray((totals * nobody_else_has_more)[:, 1:].sum(axis=1).clip(0, 1))
