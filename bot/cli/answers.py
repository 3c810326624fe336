"""ask, chat, refresh and export: the product without Discord."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.errors import Unavailable

if TYPE_CHECKING:
    from bot.app import App

_PATIENCE = 4  # Seconds. Two waits in a row, for the game and then for a team, still end within ten.
_FULL_PATIENCE = 30  # When there is no cache to answer from, or fetching is the whole point.


def ask(
    command: Annotated[list[str], typer.Argument(help='A slash command, such as "/picks position:MID".')],
    json: Annotated[bool, typer.Option("--json", help="Print the answer as JSON.")] = False,
) -> None:
    """Answer one slash command, fetching and training first if need be."""
    from bot.parsing import parse
    from bot.startup import catch_up
    from bot.terminal.render import card_json, show, terminal_context

    found, texts = parse(" ".join(command))

    async def answer(app: "App") -> None:
        if found.name != "help":
            await catch_up(app)
        card = await found.run(terminal_context(app), texts)
        if json:
            print(card_json(card, app.clock()))
        else:
            show(card, app.clock(), app.settings.touchline_home)

    with_app(answer)


def chat() -> None:
    """Type slash commands in the terminal. Needs no token."""
    from bot.scheduler import refresh_jobs, running
    from bot.startup import catch_up
    from bot.terminal import chat

    async def talk(app: "App") -> None:
        await catch_up(app)
        with running(refresh_jobs(app)):
            await chat.chat(app)

    with_app(talk)


def refresh(retrain: Annotated[bool, typer.Option("--retrain", help="Retrain even if it is not due.")] = False) -> None:
    """Fetch what has changed, retrain if it is due, and publish a forecast."""
    from bot.context import Context
    from bot.startup import first_poll

    async def work(app: "App") -> None:
        await first_poll(app)
        if app.refresher.outage:
            raise Unavailable(f"{app.refresher.outage} The last forecast stays in service; try again later.")
        await app.refresher.update(retrain=retrain)
        forecast = Context(app).forecast
        weeks = list(forecast.points.weeks)
        covers = f"gameweeks {weeks[0]} to {weeks[-1]}" if weeks else "the end"
        print(f"The forecast for {covers} of {forecast.season} is up to date.")

    with_app(work, patience=_FULL_PATIENCE)


def export(out: Annotated[Path, typer.Option(help="The CSV file to write.")]) -> None:
    """Write the current forecast as CSV, for all the gameweeks that it covers."""
    from bot.context import Context
    from bot.startup import catch_up
    from pipeline.export import FORECAST_COLUMNS, forecast_rows, write_csv

    async def write(app: "App") -> None:
        await catch_up(app)
        context = Context(app)
        write_csv(out, FORECAST_COLUMNS, forecast_rows(context.forecast, context.horizon))
        print(f"Wrote gameweeks {context.horizon[0]} to {context.horizon[-1]} to {out}.")
        if app.refresher.outage:
            print(
                f"{app.refresher.outage} The forecast is from {context.forecast.made_at:%d %b, %H:%M} UTC.",
                file=sys.stderr,
            )

    with_app(write)


def with_app(work: Callable[["App"], Awaitable[None]], patience: float = _PATIENCE) -> None:
    from bot.app import open_app
    from pipeline.basis import BASIS, Basis
    from pipeline.settings import load_settings
    from storage.cache import Cache

    async def run() -> None:
        settings = load_settings()
        nothing_else = await Cache(settings.touchline_home).get(BASIS, Basis) is None
        async with open_app(settings, patience=_FULL_PATIENCE if nothing_else else patience) as app:
            await work(app)

    asyncio.run(run())
