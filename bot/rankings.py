"""Choosing and ordering players, for every card that lists them."""

from collections.abc import Iterable
from typing import Annotated

from bot.context import Context
from bot.options import Option
from game.errors import Problem
from game.records import Club, Player, Position

PositionOption = Annotated[Position | None, Option("Only this position")]
ClubOption = Annotated[Club | None, Option("Only this club")]
PriceOption = Annotated[float | None, Option("The most he may cost, in millions", 3, 20)]


def matching(
    context: Context,
    position: Position | None = None,
    club: Club | None = None,
    price: float | None = None,
    ownership: float | None = None,
) -> list[Player]:
    return [
        player
        for player in context.snapshot.players.values()
        if position in (None, player.position)
        and (club is None or player.club == club.code)
        and (price is None or player.price / 10 <= price)
        and (ownership is None or player.ownership <= ownership)
    ]


def recommendable(context: Context, players: Iterable[Player]) -> list[Player]:
    """Those who can play in the coming gameweek, by the latest news even if the forecast has yet to take it in."""
    points, gameweek = context.forecast.points, context.gameweek.number
    return [player for player in players if not player.ruled_out and points.week(player.element, gameweek).p_play > 0]


def by_points(context: Context, players: Iterable[Player]) -> list[Player]:
    """Those who can play in the coming gameweek, with the most expected points first."""
    points, gameweek = context.forecast.points, context.gameweek.number
    return sorted(recommendable(context, players), key=lambda player: -points.week(player.element, gameweek).xp)


def by_chance_of_scoring(context: Context, players: Iterable[Player]) -> list[Player]:
    points, gameweek = context.forecast.points, context.gameweek.number
    return sorted(recommendable(context, players), key=lambda player: -points.week(player.element, gameweek).p_goal)


def by_season_goals(context: Context, players: Iterable[Player]) -> list[Player]:
    scorers = context.forecast.scorers
    return sorted((p for p in players if p.element in scorers), key=lambda player: -scorers[player.element].projected)


def top(players: list[Player], most: int) -> list[Player]:
    if not players:
        raise Problem("Nobody who can play fits those filters. Loosen one, or check for a blank gameweek.")
    return players[:most]
