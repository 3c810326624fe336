"""The best eleven of a squad, with its captain, vice-captain and bench order."""

from collections.abc import Iterable, Mapping

from game.managers import Picks
from game.points import PointsForecast
from game.records import Player, Position
from game.squads import FEWEST_STARTERS, STARTERS


def expected_points(players: Iterable[Player], forecast: PointsForecast, gameweek: int) -> dict[int, float]:
    """By element, for the coming gameweek. Nothing for anyone ruled out, even if the forecast has yet to hear of it."""
    return {p.element: 0.0 if p.ruled_out else forecast.week(p.element, gameweek).xp for p in players}


def best_eleven(squad: Iterable[Player], xp: Mapping[int, float], gameweek: int) -> Picks:
    ranked = sorted(squad, key=lambda player: (-xp[player.element], player.element))
    lines = {position: [player for player in ranked if player.position == position] for position in Position}
    needed = {player.element for position, fewest in FEWEST_STARTERS.items() for player in lines[position][:fewest]}
    others = [player for player in ranked if player.element not in needed and player.position != Position.GKP]
    room = STARTERS - len(needed)
    starting = needed | {player.element for player in others[:room]}
    eleven = [player for player in ranked if player.element in starting]
    order = [*sorted(eleven, key=lambda player: player.position), *lines[Position.GKP][1:], *others[room:]]
    return Picks(gameweek, tuple(player.element for player in order), eleven[0].element, eleven[1].element)


def eleven_points(picks: Picks, xp: Mapping[int, float]) -> float:
    """The eleven's expected points, with the captain's counted twice."""
    return sum(xp[element] for element in picks.elements[:STARTERS]) + xp[picks.captain]
