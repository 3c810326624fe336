"""Times the commands on a simulated league of 1,000 different teams: python -m tests.benchmark.league_speed"""

import asyncio
import time
import tracemalloc
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.app import open_app
from bot.context import Context
from bot.parsing import answer_line
from feeds.demo.server import serve_world
from feeds.demo.world import GAMEWEEK, World
from pipeline.settings import simulated_settings
from tests.conftest import Fpl, ManualClock
from tests.standins.big_league import BIG_LEAGUE, BigLeague

MOMENTS = {"Before the deadline": timedelta(hours=-20), "Five matches in play": timedelta(hours=5)}


async def timed(app, name):
    began, spent = time.perf_counter(), time.process_time()
    await answer_line(Context(app), f"/league {name} league:{BIG_LEAGUE}")
    return f"{time.perf_counter() - began:.2f} s ({time.process_time() - spent:.2f} of CPU)"


async def benchmark(home):
    world = World()
    clock = ManualClock(world.demo_time)
    fpl = Fpl(fault=BigLeague(world, clock, 1000))
    async with (
        serve_world(world, clock, [fpl.middleware]) as address,
        open_app(simulated_settings(address, home), clock) as app,
    ):
        await app.refresher.poll()
        await app.refresher.update()
        for moment, after in MOMENTS.items():
            clock.now = world.season().calendar.deadline(GAMEWEEK) + after
            await app.refresher.poll()
            print(f"{moment}. First fetch: {await timed(app, 'table')}", flush=True)
            await timed(app, "transfers")
            await timed(app, "odds")
            for name in ("table", "odds", "captains", "ownership", "transfers"):
                clock.advance(seconds=1)
                await app.refresher.poll()
                await answer_line(Context(app), "/league captains league:1")  # Fetches the live points.
                print(f"  {name}: {await timed(app, name)} after a poll, then {await timed(app, name)}", flush=True)
            await app.refresher.poll()
            tracemalloc.start()
            await timed(app, "odds")
            print(f"  odds took {tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB more at their peak", flush=True)
            tracemalloc.stop()


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(benchmark(Path(scratch)))
