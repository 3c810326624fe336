"""The captain who is most likely to put one team ahead of another."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import erfc, sqrt

import numpy as np
from numpy.typing import NDArray

from game.managers import Picks
from game.points import PointsForecast
from game.simulation import DRAWS
from game.snapshot import Snapshot
from game.squads import STARTERS
from strategy.drift import Future
from strategy.team_draws import NOT_STARTED, gameweek_scores

_WHIM = 0.85  # Points: a rival is e times less likely to captain a player for each of these that he gives up.
_RIVAL_MOVES = 4  # Points: the spread that his hidden transfers and line-up add, beyond his choice of captain.
WITHIN_REACH = 0.02


@dataclass(frozen=True)
class Armband:
    element: int
    week: float  # The chance of being ahead after the gameweek, with a tie as half.
    season: float


def armbands(
    own: Picks, rival: Picks, lead: int, later: Future, forecast: PointsForecast, snapshot: Snapshot
) -> list[Armband]:
    """One for each of `own`'s eleven, the best first. `later` is the rest of the season, for `own` and then `rival`.

    They are ranked by the gameweek if the rival is within its reach, and otherwise by the season.
    """
    mine, theirs = _captained_by_each(own), _captained_by_each(rival)
    scores = gameweek_scores(mine + theirs, forecast, snapshot, own.gameweek, NOT_STARTED, DRAWS)
    liking = np.exp(np.array([forecast.week(team.captain, own.gameweek).xp for team in theirs]) / _WHIM)
    chosen = np.random.default_rng(own.gameweek).choice(STARTERS, DRAWS, p=liking / liking.sum())
    margins = lead + scores[:STARTERS] - scores[STARTERS + chosen, np.arange(DRAWS)]
    spread = sqrt(((later.stakes[0] - later.stakes[1]) ** 2).sum() + 2 * later.own_spread**2 + _RIVAL_MOVES**2)
    edge = float(later.mean[0] - later.mean[1])
    options = [
        Armband(team.captain, _chance_ahead(margin, 0, _RIVAL_MOVES), _chance_ahead(margin, edge, spread))
        for team, margin in zip(mine, margins, strict=True)
    ]
    options.sort(key=lambda option: -forecast.week(option.element, own.gameweek).xp)  # To settle ties.
    return sorted(options, key=(lambda o: -o.week) if within_reach(options) else (lambda o: -o.season))


def within_reach(options: Sequence[Armband]) -> bool:
    return WITHIN_REACH < max(option.week for option in options) < 1 - WITHIN_REACH


def _captained_by_each(team: Picks) -> list[Picks]:
    return [
        replace(team, captain=element, vice_captain=team.vice_captain if element == team.captain else team.captain)
        for element in team.elements[:STARTERS]
    ]


def _chance_ahead(margins: NDArray[np.int16], edge: float, spread: float) -> float:
    """That a margin stays above zero once `edge` is added to it, give or take `spread`."""
    values, counts = np.unique(margins, return_counts=True)
    return float(np.average([erfc(-(value + edge) / spread / sqrt(2)) / 2 for value in values], weights=counts))
