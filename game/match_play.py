"""One match played many times over. Arrays have a row per player and a column per draw."""

from collections.abc import Sequence
from dataclasses import fields
from functools import cache
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game import match_model as model
from game.match_model import FULL_TIME
from game.points import Rates
from game.records import Position
from game.scoring import LONG_PLAY

Array = NDArray[Any]
Stats = dict[str, Array]
_BPS_SPREAD = 4.5  # Of open-play BPS over 90 minutes.


class Side:
    """One club's players in one match, with their rates as columns."""

    def __init__(self, rates: Sequence[Rates], positions: Sequence[int], goals: float) -> None:
        self.goals = goals
        self.position = np.array(positions, dtype=np.int8).reshape(-1, 1)
        self.keepers = self.position[:, 0] == Position.GKP
        self.rate = {
            field.name: np.array([getattr(rate, field.name) for rate in rates], dtype=np.float32).reshape(-1, 1)
            for field in fields(Rates)
        }

    def spells(self, draws: int, rng: np.random.Generator) -> tuple[Array, Array]:
        """The minutes at which each player comes on and goes off. They are equal if he does not play."""
        rate = self.rate
        luck, when = rng.random((2, len(self.position), draws), dtype=np.float32)
        # Keepers share one number, so that no two of them start together.
        starts = rate["p_start"][self.keepers]
        luck[self.keepers] = (rng.random(draws, dtype=np.float32) - starts.cumsum(axis=0) + starts) % 1
        started, hour, full = (luck < rate[chance] for chance in ("p_start", "p_hour", "p_full"))
        cameo = (luck < rate["p_play"]) & ~started
        early, late = (31 + 29 * when).astype(np.int8), (62 + 28 * when).astype(np.int8)
        on = cameo * (FULL_TIME - 1 - (35 * when).astype(np.int8))
        off = (full | cameo) * np.int8(FULL_TIME) + (hour & ~full) * late + (started & ~hour) * early
        return on, off


def play(sides: Sequence[Side], spells: Sequence[tuple[Array, Array]], since: int, rng: np.random.Generator) -> Stats:
    """The stat lines of both sides, home first, from minute `since` to the end."""
    draws = spells[0][0].shape[1]
    lines = [_own_work(side, off - on, rng) for side, (on, off) in zip(sides, spells, strict=True)]
    for us, them in ((0, 1), (1, 0)):
        draw = np.repeat(np.arange(draws), rng.poisson(sides[us].goals * (1 - since / FULL_TIME), draws))
        minute = rng.uniform(since, FULL_TIME, len(draw)).astype(np.int8)
        ours, theirs = ((spells[s][0][:, draw] <= minute) & (minute < spells[s][1][:, draw]) for s in (us, them))
        scored = _credit(ours, sides[us].rate["goals"], sides[us].goals, rng)
        assisted = _credit(ours & ~scored, sides[us].rate["assists"], sides[us].goals, rng)
        lines[us] |= {"goals_scored": _tally(scored, draw, draws), "assists": _tally(assisted, draw, draws)}
        lines[them]["goals_conceded"] = _tally(theirs, draw, draws)
    return {stat: np.concatenate([line[stat] for line in lines]) for stat in lines[0]}


def with_clean_sheets(stats: Stats) -> Stats:
    return stats | {"clean_sheets": (stats["minutes"] >= LONG_PLAY) & (stats["goals_conceded"] == 0)}


def _own_work(side: Side, minutes: Array, rng: np.random.Generator) -> Stats:
    """The stats that do not hang on the score."""
    share = minutes * np.float32(1 / FULL_TIME)
    luck = rng.random(minutes.shape, dtype=np.float32)
    own_goals = np.array(model.OWN_GOALS_PER_90, dtype=np.float32)[side.position]
    saves, penalties = np.zeros((2, *minutes.shape), dtype=np.int8)
    saves[side.keepers] = rng.poisson((side.rate["saves"] * share)[side.keepers])
    penalties[side.keepers] = rng.poisson(model.PENALTY_SAVES_PER_90 * share[side.keepers])
    busy, lively = _normal_quantiles()[rng.integers(0, 256, (2, *minutes.shape), dtype=np.uint8)]
    # The cube of a normal is close to a negative binomial (Wilson and Hilferty), and far quicker to draw.
    mean = side.rate["actions"] * share
    spread = (1 / np.maximum(mean, 1) + 1 / model.ACTIONS_SHAPE) / 9
    root = np.maximum(1 - spread + busy * np.sqrt(spread), 0)
    actions = (mean * root * root * root + 0.6).astype(np.int8)
    red = luck > 1 - model.REDS_PER_90 * share
    noise = (0.5 * busy + 0.87 * lively) * np.sqrt(share) * _BPS_SPREAD
    return {
        "minutes": minutes,
        "yellow_cards": (luck < side.rate["yellows"] * share).view(np.int8),
        "red_cards": red.view(np.int8),
        "own_goals": (~red & (luck > 1 - (model.REDS_PER_90 + own_goals) * share)).view(np.int8),
        "saves": saves,
        "penalties_saved": penalties,
        "defensive_contribution": actions,
        "open_play_bps": (side.rate["bps"] * share + noise).round().astype(np.int16),
    }


@cache
def _normal_quantiles() -> Array:
    return np.array([NormalDist().inv_cdf((step + 0.5) / 256) for step in range(256)], dtype=np.float32)


def _credit(eligible: Array, expected: Array, goals: float, rng: np.random.Generator) -> Array:
    """Give each goal (a column) to one eligible player at most, so that each gets about his expected number."""
    if not eligible.size:
        return eligible
    wanted = expected[:, 0] * eligible.any(axis=1) * np.float32(eligible.shape[1] / goals)
    weight, present = wanted, eligible.astype(np.float32)
    for _ in range(3):
        weight = wanted / (present @ (1 / (weight @ present + 1e-3)) + 1e-3)
    reach = (present * weight[:, None]).cumsum(axis=0)
    credited = max(float(expected.sum()) / goals, 1e-9)  # The rest are own goals, or have no assist.
    passed = reach > rng.random(eligible.shape[1], dtype=np.float32) * reach[-1] / credited
    return np.asarray(np.diff(passed, axis=0, prepend=False))


def _tally(involved: Array, draw: Array, draws: int) -> Array:
    """Count each player's goals (columns) by the draw in which they fell."""
    player, goal = np.nonzero(involved)
    return np.bincount(player * draws + draw[goal], minlength=len(involved) * draws).reshape(-1, draws).astype(np.int8)
