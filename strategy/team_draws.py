"""Many teams' scores in the same draws of a gameweek, so that managers who own a player share his fate."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.live import Live, matches_left, points_so_far
from game.managers import Picks
from game.points import PointsForecast
from game.records import Chip
from game.simulation import Draws, add_draws, remaining_draws
from game.snapshot import Snapshot
from game.squads import STARTERS, substitute
from strategy.standings import position_table

NOT_STARTED = Live({})
_PICKS = 15


def gameweek_scores(
    teams: Sequence[Picks], forecast: PointsForecast, snapshot: Snapshot, gameweek: int, live: Live, draws: int
) -> NDArray[Any]:
    """Each team's points at the end of the gameweek, before hits, as [team, draw]."""
    owned = sorted({element for team in teams for element in team.elements})
    to_come, so_far = _still_to_come(forecast, snapshot, gameweek, live, draws), points_so_far(live, snapshot, gameweek)
    points, played = to_come.points_of(owned), to_come.played_of(owned)
    points += np.array([so_far[element] for element in owned], dtype=np.int16)[:, None]
    played[[element in live.scores for element in owned]] = True
    return team_scores(teams, snapshot, owned, points, played)


def team_scores(
    teams: Sequence[Picks], snapshot: Snapshot, owned: Sequence[int], points: NDArray[Any], played: NDArray[np.bool_]
) -> NDArray[Any]:
    """The same sum as `multipliers` gives, but quick enough for 1,000 teams in 10,000 draws.

    `points` and `played` have a row for each of `owned`, which is sorted. A player who does not play has no points.
    """
    positions = position_table(snapshot, teams)
    elements = np.array([team.elements for team in teams])
    rows, shapes = np.searchsorted(owned, elements), positions[elements].tolist()
    row_of = {element: row for row, element in enumerate(owned)}
    bits = (1 << np.arange(_PICKS, dtype=np.uint16))[:, None]
    scores = np.empty((len(teams), points.shape[1]), dtype=points.dtype)
    for team, own, shape, score in zip(teams, rows, shapes, scores, strict=True):
        earned = points[own]
        if team.chip != Chip.BENCH_BOOST:
            who_played = (played[own] * bits).sum(axis=0, dtype=np.uint16)
            earned[STARTERS:] *= (_substitutes(tuple(shape)).take(who_played) & bits[: _PICKS - STARTERS]) > 0
        captain, deputy = row_of[team.captain], row_of[team.vice_captain]
        armband = points[captain] + points[deputy] * ~played[captain]
        score[:] = earned.sum(axis=0, dtype=points.dtype) + armband * (1 + (team.chip == Chip.TRIPLE_CAPTAIN))
    return scores


@lru_cache(maxsize=128)
def _substitutes(positions: tuple[int, ...]) -> NDArray[np.uint8]:
    """For every set of picks who might play, as bits, the places on the bench that come on, as bits."""
    sets = np.arange(1 << _PICKS, dtype=np.uint16)
    played = (sets & (1 << np.arange(_PICKS, dtype=np.uint16))[:, None]) > 0
    counted = substitute(np.repeat(np.array(positions, dtype=np.int8)[:, None], len(sets), axis=1), played)
    return np.asarray(sum(row.view(np.uint8) * np.uint8(1 << bit) for bit, row in enumerate(counted[STARTERS:])))


@lru_cache(maxsize=2)
def _still_to_come(forecast: PointsForecast, snapshot: Snapshot, gameweek: int, live: Live, draws: int) -> Draws:
    matches = matches_left(snapshot, gameweek)
    return add_draws([remaining_draws(forecast, snapshot, m, live.minutes_in(m.id), draws) for m in matches], draws)
