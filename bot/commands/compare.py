"""/compare: two to four players side by side."""

import asyncio
from dataclasses import asdict
from datetime import datetime
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from bot.app import App
from bot.cards import Card, Chart, Line, Section, Strong, Table
from bot.chances import CHANCES_NOTE, HorizonOption, chances_table, reason_lines, span
from bot.charts.spreads import draw_spreads
from bot.command import command
from bot.context import Context
from bot.options import Option
from bot.words import flag_notes, full_label, marked_name, percent, player_data
from game.errors import Problem
from game.records import Player
from game.simulation import player_draws

FEWEST, MOST = 2, 4
_DRAWS_FOR_ONE_WEEK, _DRAWS_FOR_MORE = 4000, 1500
_REMEMBERED = 100
_CLOSE = 0.03


class _Contests:
    """The latest comparisons' draws, for as long as their forecast stands. Equal requests share one simulation."""

    def __init__(self, app: App) -> None:
        self._made_at: datetime | None = None
        self._jobs: dict[object, asyncio.Task[NDArray[np.int16]]] = {}

    async def draws(self, context: Context, players: list[Player], gameweeks: list[int]) -> NDArray[np.int16]:
        if context.forecast.made_at != self._made_at or len(self._jobs) > _REMEMBERED:
            self._made_at, self._jobs = context.forecast.made_at, {}
        key = (tuple(player.element for player in players), tuple(gameweeks))
        if key not in self._jobs:
            count = _DRAWS_FOR_ONE_WEEK if len(gameweeks) == 1 else _DRAWS_FOR_MORE
            job = asyncio.to_thread(player_draws, context.forecast.points, context.snapshot, players, gameweeks, count)
            self._jobs[key] = asyncio.create_task(job)
        return await asyncio.shield(self._jobs[key])


@command("compare", "Two to four players side by side, with the chance that each outscores the rest")
async def compare(
    context: Context,
    players: Annotated[list[Player], Option("two to four names, with commas between them")],
    horizon: HorizonOption = 1,
) -> Card:
    if not FEWEST <= len(players) <= MOST:
        raise Problem("Name two to four different players, with commas between them, such as: Saka, Palmer.")
    snapshot, points, gameweeks = context.snapshot, context.forecast.points, context.horizon[:horizon]
    xp = {player: points.total(player.element, gameweeks) for player in players}
    players = sorted(players, key=lambda player: -xp[player])
    draws = await context.app.shared(_Contests).draws(context, players, gameweeks)
    leads = draws == draws.max(axis=0)
    wins = dict(zip(players, (leads & (leads.sum(axis=0) == 1)).mean(axis=1).tolist(), strict=True))
    tie = float((leads.sum(axis=0) > 1).mean())
    namesakes = len({player.name for player in players}) < len(players)
    names = {player: full_label(player, snapshot) if namesakes else marked_name(player) for player in players}
    rows = [[names[p], f"{p.price / 10:.1f}", f"{p.ownership:.0f}%", f"{xp[p]:.1f}", percent(wins[p])] for p in players]
    least = int(draws.min())
    spreads = tuple(
        (names[player], xp[player], tuple((np.bincount(row - least) / len(row)).tolist()))
        for player, row in zip(players, draws, strict=True)
    )
    first = gameweeks[0]
    return Card(
        f"Head to head in {span(gameweeks)}",
        _verdict(wins, xp, names),
        [
            Section("", Table(["Player", "£", "Own", "Pts", "Top"], "<>>>>", rows)),
            Section(f"Chances in gameweek {first}", chances_table(context, players)),
            Section(f"Likely range in gameweek {first}, and why", reason_lines(context, players)),
        ],
        [
            *flag_notes(players),
            f"Top is the chance of outscoring the rest. A tie for first: {percent(tie)}.",
            CHANCES_NOTE,
        ],
        Chart(draw_spreads, (span(gameweeks), least, spreads), "Each player's chance of each number of points"),
        data={
            "players": [
                player_data(p, snapshot, **asdict(points.week(p.element, first)) | {"xp": xp[p], "p_best": wins[p]})
                for p in players
            ],
            "p_tie": tie,
            "gameweeks": gameweeks,
        },
    )


def _verdict(wins: dict[Player, float], xp: dict[Player, float], names: dict[Player, str]) -> Line:
    best, second, *rest = sorted(wins, key=lambda player: -wins[player])
    if not wins[best]:
        return "None of them is expected to play."
    rivals = "the rest" if rest else names[second]
    opening = "It is close: " if wins[best] - wins[second] < _CLOSE else ""
    chance = f" has the best chance, {percent(wins[best])}, of outscoring {rivals}"
    return (opening, Strong(names[best]), f"{chance}, with {xp[best]:.1f} expected points.")
