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
from game.simulation import remaining_draws
from game.snapshot import Snapshot
from game.squads import STARTERS, substitute
from strategy.standings import position_table

NOT_STARTED = Live({})
_PICKS = 15


def gameweek_scores(
    teams: Sequence[Picks], forecast: PointsForecast, snapshot: Snapshot, gameweek: int, live: Live, draws: int
) -> NDArray[Any]:
    """Each team's points at the end of the gameweek, before hits, as [team, draw]."""
    return team_scores(teams, snapshot, *_players_at_the_end(forecast, snapshot, gameweek, live, draws))


def team_scores(
    teams: Sequence[Picks], snapshot: Snapshot, points: NDArray[Any], played: NDArray[np.bool_]
) -> NDArray[Any]:
    """The same sum as `multipliers` gives, but quick enough for 1,000 teams in 10,000 draws.

    `points` and `played` are [element, draw]. A player who does not play has no points, and nor has element 0.
    """
    elements = np.array([(*team.elements, team.captain, team.vice_captain) for team in teams])
    shapes = position_table(snapshot, teams)[elements[:, :_PICKS]].tolist()
    elements[elements >= len(points)] = 0
    bits = (1 << np.arange(_PICKS, dtype=np.uint16))[:, None]
    scores = np.empty((len(teams), points.shape[1]), dtype=np.promote_types(points.dtype, np.int16))
    for team, picks, shape, score in zip(teams, elements, shapes, scores, strict=True):
        earned, (captain, deputy) = points[picks[:_PICKS]], picks[_PICKS:]
        if team.chip != Chip.BENCH_BOOST:
            who_played = (played[picks[:_PICKS]] * bits).sum(axis=0, dtype=np.uint16)
            earned[STARTERS:] *= (_substitutes(tuple(shape)).take(who_played) & bits[: _PICKS - STARTERS]) > 0
        score[:] = points[captain] + points[deputy] * ~played[captain]
        score *= 1 + (team.chip == Chip.TRIPLE_CAPTAIN)
        score += earned.sum(axis=0, dtype=score.dtype)
    return scores


@lru_cache(maxsize=128)
def _substitutes(positions: tuple[int, ...]) -> NDArray[np.uint8]:
    """For every set of picks who might play, as bits, the places on the bench that come on, as bits."""
    sets = np.arange(1 << _PICKS, dtype=np.uint16)
    played = (sets & (1 << np.arange(_PICKS, dtype=np.uint16))[:, None]) > 0
    counted = substitute(np.repeat(np.array(positions, dtype=np.int8)[:, None], len(sets), axis=1), played)
    return np.asarray(sum(row.view(np.uint8) * np.uint8(1 << bit) for bit, row in enumerate(counted[STARTERS:])))


@lru_cache(maxsize=1)  # Each entry keeps its forecast alive too.
def _players_at_the_end(
    forecast: PointsForecast, snapshot: Snapshot, gameweek: int, live: Live, draws: int
) -> tuple[NDArray[np.int8], NDArray[np.bool_]]:
    """Points, and whether he played, as [element, draw]. They are shared, so never write to them."""
    so_far = points_so_far(live, snapshot, gameweek)
    points = np.zeros((max([*snapshot.players, *so_far]) + 1, draws), dtype=np.int8)
    played = np.zeros(points.shape, dtype=bool)
    points[list(so_far)] = np.array(list(so_far.values()))[:, None]
    played[list(so_far)] = True
    for match in matches_left(snapshot, gameweek):
        to_come = remaining_draws(forecast, snapshot, match, live.minutes_in(match.id), draws)
        points[list(to_come.elements)] += to_come.points
        played[list(to_come.elements)] |= to_come.played
    return points, played
