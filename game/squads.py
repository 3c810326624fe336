"""The rules for a squad and an eleven: shape, money, automatic substitutions and the armband."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.managers import Picks
from game.records import Chip, Position

SQUAD = {Position.GKP: 2, Position.DEF: 5, Position.MID: 5, Position.FWD: 3}
FEWEST_STARTERS = {Position.GKP: 1, Position.DEF: 3, Position.MID: 2, Position.FWD: 1}
STARTERS = 11
BUDGET = 1000
MOST_FROM_A_CLUB = 3
HIT = 4
MOST_FREE_TRANSFERS = 5


def selling_price(bought: int, now: int) -> int:
    """Half of any rise, rounded down, and all of any fall."""
    return min(now, bought + (now - bought) // 2)


def substitute(positions: NDArray[Any], played: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Who is in the eleven after automatic substitutions.

    The first axis is the fifteen picks in order. Any further axes (managers, draws) are broadcast.
    """
    played = np.broadcast_to(played, np.broadcast_shapes(positions.shape, played.shape))
    counted = np.zeros(played.shape, dtype=bool)
    counted[:STARTERS] = True
    counted[STARTERS] = ~played[0] & played[STARTERS]
    counted[0] = ~counted[STARTERS]
    outfield = (Position.DEF, Position.MID, Position.FWD)
    holds = {position: positions == position for position in outfield}
    for bench in range(STARTERS + 1, len(played)):
        may_lose = {
            position: holds[position][bench]
            | ((counted & holds[position]).sum(axis=0, dtype=np.int8) > FEWEST_STARTERS[position])
            for position in outfield
        }
        for slot in range(1, STARTERS):
            legal = np.logical_or.reduce([holds[position][slot] & may_lose[position] for position in outfield])
            swap = played[bench] & ~counted[bench] & counted[slot] & ~played[slot] & legal
            counted[slot] &= ~swap
            counted[bench] |= swap
    return counted


def multipliers(teams: Sequence[Picks], positions: NDArray[Any], played: NDArray[np.bool_]) -> NDArray[np.int8]:
    """How many times each pick's points count, as [pick, team, draw].

    `positions` is indexed by element and `played` by [element, draw]. While a gameweek is open, count a player
    who may yet appear as having played.
    """
    elements = np.array([team.elements for team in teams]).T

    def each(values: Sequence[object]) -> NDArray[Any]:
        return np.array(values)[:, None]

    appeared = played[elements]
    counted = substitute(positions[elements][..., None], appeared) | each([t.chip == Chip.BENCH_BOOST for t in teams])
    captains, deputies = [team.captain for team in teams], [team.vice_captain for team in teams]
    armband = np.where(played[captains], each(captains), each(deputies))
    extra = each([2 if team.chip == Chip.TRIPLE_CAPTAIN else 1 for team in teams]).astype(np.int8)
    return np.asarray(counted * (1 + extra * ((elements[..., None] == armband) & appeared)), dtype=np.int8)
