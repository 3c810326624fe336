"""Joint draws of players' points, for everything that needs more than a mean.

Each fixture has its own seed, so the same question always gets the same draws, and different fixtures are independent.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from game.match_model import CONCEDING_COSTS_SINCE, FULL_TIME, SPELL_MINUTES, event_bps
from game.match_play import Array, Side, play, with_clean_sheets
from game.points import PointsForecast
from game.records import Fixture, Player
from game.scoring import BLANK, bonus_points, rules_for, score
from game.snapshot import Snapshot

DRAWS = 10_000


@dataclass(frozen=True, eq=False)
class Draws:
    """A row per player and a column per draw."""

    elements: tuple[int, ...]
    points: NDArray[np.int8]
    played: NDArray[np.bool_]
    scored: NDArray[np.bool_]

    def points_of(self, elements: Iterable[int]) -> NDArray[np.int16]:
        """A row for each of `elements`: zeros for anyone who has no match or cannot play."""
        return self._rows(self.points, elements).astype(np.int16)

    def played_of(self, elements: Iterable[int]) -> NDArray[np.bool_]:
        return self._rows(self.played, elements)

    def _rows(self, table: Array, elements: Iterable[int]) -> Array:
        index = np.array([self._row.get(element, -1) for element in elements], dtype=int)
        rows = np.zeros((len(index), table.shape[1]), dtype=table.dtype)
        rows[index >= 0] = table[index[index >= 0]]
        return rows

    @cached_property
    def _row(self) -> dict[int, int]:
        return {element: row for row, element in enumerate(self.elements)}


def gameweek_draws(forecast: PointsForecast, snapshot: Snapshot, gameweek: int, draws: int = DRAWS) -> Draws:
    """Points from the gameweek's matches that have not kicked off."""
    waiting = [fixture for fixture in snapshot.fixtures_in(gameweek) if not fixture.started]
    return add_draws([fixture_draws(forecast, snapshot, fixture, draws) for fixture in waiting], draws)


def player_draws(
    forecast: PointsForecast, snapshot: Snapshot, players: Sequence[Player], gameweeks: Iterable[int], draws: int
) -> NDArray[np.int16]:
    """A few players' total points over some gameweeks, a row for each. Only their own matches are played."""
    totals = np.zeros((len(players), draws), dtype=np.int16)
    for fixture in {
        match for week in gameweeks for player in players for match in snapshot.fixtures_of(player.club, week)
    }:
        totals += fixture_draws(forecast, snapshot, fixture, draws).points_of(player.element for player in players)
    return totals


def add_draws(parts: Sequence[Draws], draws: int) -> Draws:
    """Each player's total over several matches."""
    elements = sorted({element for part in parts for element in part.elements})
    points = np.zeros((len(elements), draws), dtype=np.int8)
    played, scored = np.zeros((2, *points.shape), dtype=bool)
    for part in parts:
        rows = np.searchsorted(elements, part.elements)
        points[rows] += part.points
        played[rows] |= part.played
        scored[rows] |= part.scored
    return Draws(tuple(elements), points, played, scored)


def fixture_draws(forecast: PointsForecast, snapshot: Snapshot, fixture: Fixture, draws: int = DRAWS) -> Draws:
    """One whole match. Each player's mean is his expected points."""
    elements, sides = _line_up(forecast, snapshot, fixture)
    if not elements:
        return add_draws([], draws)
    rng = np.random.default_rng(fixture.id)
    stats = with_clean_sheets(play(sides, [side.spells(draws, rng) for side in sides], 0, rng))
    position, played = np.concatenate([side.position for side in sides]), stats["minutes"] > 0
    bps = event_bps(stats, position, conceding_costs=snapshot.season >= CONCEDING_COSTS_SINCE) + stats["open_play_bps"]
    bps = np.where(played, bps, np.int16(-99))
    points = score(stats | {"bonus": bonus_points(bps) * played}, position, rules_for(snapshot.season))
    xp = np.concatenate([side.rate["xp"] for side in sides])
    return Draws(elements, _centre(points, played, xp, rng), played, stats["goals_scored"] > 0)


def remaining_draws(
    forecast: PointsForecast, snapshot: Snapshot, fixture: Fixture, minutes: Mapping[int, int], draws: int = DRAWS
) -> Draws:
    """Points still to come in a match in play, given `minutes` so far by element: negative if a clean sheet is lost.

    Bonus is left as it stands. FPL does not say who has been replaced, so whoever has played is taken to be still on
    if he has played throughout, or for less than half of the time.
    """
    elements, sides = _line_up(forecast, snapshot, fixture)
    so_far = np.array([minutes.get(element, 0) for element in elements], dtype=np.int8).reshape(-1, 1)
    if not so_far.any():
        return fixture_draws(forecast, snapshot, fixture, draws)
    now = min(max(fixture.minutes, int(so_far.max())), FULL_TIME)
    rng = np.random.default_rng(fixture.id)
    home = len(sides[0].position)
    spells = [_spells_left(s, done, now, draws, rng) for s, done in zip(sides, np.split(so_far, [home]), strict=True)]
    rest = play(sides, spells, now, rng)
    against = np.where(np.arange(len(elements)) < home, fixture.away_goals or 0, fixture.home_goals or 0)[:, None]
    before = {"minutes": so_far, "goals_conceded": against * (so_far > 0)}
    for stat, rate in (("saves", "saves"), ("defensive_contribution", "actions")):
        usual = np.concatenate([side.rate[rate] for side in sides]) * so_far / FULL_TIME
        before[stat] = rng.poisson(usual, (len(elements), draws))
    after = with_clean_sheets({stat: values + before.get(stat, 0) for stat, values in rest.items()})
    position, rules = np.concatenate([side.position for side in sides]), rules_for(snapshot.season)
    gain = score(after, position, rules) - score(with_clean_sheets(before), position, rules)
    return Draws(elements, gain.astype(np.int8), after["minutes"] > 0, rest["goals_scored"] > 0)


def _spells_left(side: Side, so_far: Array, now: int, draws: int, rng: np.random.Generator) -> tuple[Array, Array]:
    luck, when = rng.random((2, len(so_far), draws))
    window = FULL_TIME - max(now, FULL_TIME - 2 * SPELL_MINUTES[0])  # Changes come late in a match.
    still_to_come = window / (2 * SPELL_MINUTES[0])
    change = (FULL_TIME - window * when).astype(np.int8)
    throughout = (so_far > 0) & (so_far >= now - 2)
    replaced = throughout & (luck < (1 - side.rate["p_full"] / (side.rate["p_start"] + 1e-6)) * still_to_come)
    from_bench = (side.rate["p_play"] - side.rate["p_start"]) / (1 - side.rate["p_start"] + 1e-6)
    comes_on = (so_far == 0) & (luck < from_bench * still_to_come)
    on = np.where(comes_on, change, now)
    stays = throughout | comes_on | ((so_far > 0) & (so_far < now / 2))
    return on.astype(np.int8), np.where(replaced, change, np.where(stays, FULL_TIME, now)).astype(np.int8)


def _line_up(forecast: PointsForecast, snapshot: Snapshot, fixture: Fixture) -> tuple[tuple[int, ...], list[Side]]:
    rates = forecast.rates.get(fixture.id)
    if not rates:
        return (), []
    match = forecast.matches[fixture.id]
    listed = [snapshot.players[element] for element in rates if element in snapshot.players]
    home, away = ([player for player in listed if player.club == club] for club in (fixture.home, fixture.away))
    sides = [
        Side([rates[player.element] for player in squad], [player.position for player in squad], goals)
        for squad, goals in ((home, match.home_goals), (away, match.away_goals))
    ]
    return tuple(player.element for player in home + away), sides


def _centre(points: Array, played: Array, xp: Array, rng: np.random.Generator) -> NDArray[np.int8]:
    """Move a few draws by a point, so that the mean is `xp`, whose model of bonus is finer than the draws' own.

    Draws that are well clear of a blank go first, as it is they that earn bonus.
    """
    luck = rng.random(points.shape, dtype=np.float32)
    for movable in (points > BLANK + 1, played):
        gap = xp * points.shape[1] - points.sum(axis=1, keepdims=True)
        share = (np.abs(gap) / np.maximum(movable.sum(axis=1, keepdims=True), 1)).astype(np.float32)
        points = points + (movable & (luck < share)) * np.sign(gap).astype(np.int8)
    return np.asarray(points, dtype=np.int8)
