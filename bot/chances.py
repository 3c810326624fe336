"""How cards show a player's chances, range and reasons, and a run of gameweeks."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from bot.cards import Line, Strong, Table
from bot.context import Context
from bot.options import Option
from bot.words import marked_name, percent
from game.records import Player
from game.scoring import BLANK, HAUL
from game.snapshot import HORIZON

CHANCES_NOTE = f"A haul is {HAUL} points or more, a blank {BLANK} or fewer. A range holds at least four times in five."
HorizonOption = Annotated[int, Option("How many gameweeks to look ahead", 1, HORIZON)]


def span(gameweeks: Sequence[int]) -> str:
    return f"gameweeks {gameweeks[0]}–{gameweeks[-1]}" if len(gameweeks) > 1 else f"gameweek {gameweeks[0]}"


def chances_table(context: Context, players: Iterable[Player]) -> Table:
    rows = [
        [marked_name(player), *map(percent, (week.p_start, week.p_goal, week.p_haul, week.p_blank))]
        for player in players
        for week in [context.forecast.points.week(player.element, context.gameweek.number)]
    ]
    return Table(["Player", "Start", "Goal", "Haul", "Blank"], "<>>>>", rows)


def reason_lines(context: Context, players: Iterable[Player]) -> list[Line]:
    points = context.forecast.points
    return [
        (Strong(player.name), f", {week.low} to {week.high} points" * (week.p_play > 0), f": {'; '.join(reasons)}.")
        for player in players
        for week in [points.week(player.element, context.gameweek.number)]
        if (reasons := points.reasons.get(player.element))
    ]
