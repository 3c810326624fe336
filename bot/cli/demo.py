"""demo: the whole product on a simulated league, offline."""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

_TOUR = ["/setup preview", "/topscorers", "/rate player {star}", "/transfers entry:101", "/league table league:1"]


def demo() -> None:
    """Try Touchline on a simulated league. Needs no token and no network."""
    with TemporaryDirectory(prefix="touchline-demo-") as home:
        asyncio.run(_play(Path(home)))


async def _play(home: Path) -> None:
    from bot.app import open_app
    from bot.parsing import answer_line
    from bot.terminal.chat import chat
    from bot.terminal.render import SIMULATED, show, terminal_context
    from feeds.demo.server import serve_world
    from feeds.demo.world import World
    from pipeline.clock import start_clock
    from pipeline.settings import simulated_settings

    print(SIMULATED, "Training on it now.", end="\n\n", flush=True)
    world = World()
    clock = start_clock(world.demo_time)
    async with (
        serve_world(world, clock) as address,
        open_app(simulated_settings(address, home), clock, simulated=True) as app,
    ):
        await app.refresher.poll()
        await app.refresher.update()
        star = (await answer_line(terminal_context(app), "/captain")).data["players"][0]["name"]
        kept = Path(mkdtemp(prefix="touchline-pictures-"))  # They are still there after the demo ends.
        for line in (line.format(star=star) for line in _TOUR):
            print(f"> {line}", flush=True)
            show(await answer_line(terminal_context(app), line), clock(), kept)
        if sys.stdin.isatty() and sys.stdout.isatty():
            print("Try /link 101, /setup league 1, and then /rate team or /league odds.")
            await chat(app)
