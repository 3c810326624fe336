"""From expected goals to come to a likely range and the chance of the Golden Boot."""

import numpy as np
from numpy.typing import NDArray

MOST_GOALS = 80
RANGE = (0.1, 0.9)
# Form, fitness and selection are uncertain too, so goals vary more than a Poisson count: twice as much over this
# many matches.
DOUBLING_MATCHES = 19

Floats = NDArray[np.float64]


def final_totals(scored: NDArray[np.int64], to_come: Floats, matches_left: Floats) -> Floats:
    """Each player's chance of ending on 0, 1, 2... goals. Those to come are negative binomial."""
    extra = np.maximum(matches_left, 1)[:, None] / DOUBLING_MATCHES
    shape, odds = to_come[:, None] / extra, extra / (1 + extra)
    more = np.arange(1, MOST_GOALS)
    chances = np.cumprod(np.hstack([(1 - odds) ** shape, odds * (more - 1 + shape) / more]), axis=1)
    totals = np.zeros((len(scored), MOST_GOALS + scored.max()))
    np.put_along_axis(totals, scored[:, None] + np.arange(MOST_GOALS), chances, axis=1)
    return np.asarray(totals / totals.sum(axis=1, keepdims=True))


def likely_range(totals: Floats) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """A total is in the range if most of its chance is. Plain quantiles of whole goals would cover far over 80%."""
    middle = totals.cumsum(axis=1) - totals / 2
    return (middle < RANGE[0]).sum(axis=1), (middle <= RANGE[1]).sum(axis=1) - 1


def golden_boot(totals: Floats) -> Floats:
    """The chance that nobody ends with more, having scored at all."""
    no_more = np.log(np.maximum(totals.cumsum(axis=1), 1e-300))
    nobody_else_has_more = np.exp(no_more.sum(axis=0) - no_more)
    return np.asarray((totals * nobody_else_has_more)[:, 1:].sum(axis=1).clip(0, 1))
