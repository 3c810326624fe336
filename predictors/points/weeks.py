"""Each player's gameweek in a few numbers, read from the simulation."""

import math

import numpy as np

from game.points import PointsForecast, Week
from game.scoring import BLANK, HAUL
from game.simulation import gameweek_draws
from game.snapshot import Snapshot

_FIRST_DRAWS, _LATER_DRAWS = 4000, 500


def summarise(forecast: PointsForecast, snapshot: Snapshot, gameweek: int, ahead: int) -> dict[int, Week]:
    count, fixtures = _LATER_DRAWS if ahead else _FIRST_DRAWS, snapshot.fixtures_in(gameweek)
    draws = gameweek_draws(forecast, snapshot, gameweek, count)
    ordered = np.sort(draws.points, axis=1, kind="stable")
    drawn = zip(
        *(happens.mean(axis=1).round(4).tolist() for happens in (draws.scored, ordered >= HAUL, ordered <= BLANK)),
        *ordered[:, [count // 10, -count // 10 - 1]].T.tolist(),
        strict=True,
    )
    weeks = dict.fromkeys(snapshot.players, Week())
    by_fixture = [forecast.rates.get(fixture.id, {}) for fixture in fixtures]
    for element, (p_goal, p_haul, p_blank, low, high) in zip(draws.elements, drawn, strict=True):
        matches = [rates[element] for rates in by_fixture if element in rates]
        weeks[element] = Week(
            xp=round(sum(match.xp for match in matches), 4),
            p_play=_either([match.p_play for match in matches]),
            p_start=_either([match.p_start for match in matches]),
            p_goal=p_goal,
            p_haul=p_haul,
            p_blank=p_blank,
            goals=round(sum(match.goals for match in matches), 4),
            low=low,
            high=high,
        )
    return weeks


def _either(chances: list[float]) -> float:
    """Whatever keeps a player out of one match of a double mostly keeps him out of the other."""
    likeliest, independent = max(chances), 1 - math.prod(1 - chance for chance in chances)
    return round((likeliest + independent) / 2, 4)
