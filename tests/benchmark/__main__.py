"""Times every command and job: python -m tests.benchmark [usual|large] [--league ID]

By default it uses the simulated league, at the usual size and then at ten times the history, league and servers.
With --league it uses a recording instead, through FPL_API_URL, FPL_ARCHIVE_URL, ODDS_URL and TOUCHLINE_NOW.
"""

import argparse
import asyncio
import os
from contextlib import AsyncExitStack
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from feeds.demo.leagues import CLASSIC_LEAGUE
from feeds.demo.server import serve_world
from feeds.demo.world import GAMEWEEK, YEAR, World
from feeds.fpl import Fpl
from feeds.web import Web
from game.seasons import FIRST_ARCHIVED, start_year
from pipeline.settings import load_settings
from tests.benchmark.jobs import time_jobs
from tests.benchmark.serving import Serving
from tests.standins.discord import Discord
from tests.standins.process import environment

SIZES = {"usual": (10, 100, 100), "large": (100, 1000, 1000)}  # Seasons, managers in the league, servers.
_RECORDING = ["FPL_API_URL", "FPL_ARCHIVE_URL", "ODDS_URL", "TOUCHLINE_NOW"]


async def benchmark(size, league, folder):
    seasons, managers, servers = SIZES[size]
    async with AsyncExitStack() as stack:
        if league:
            print(f"\n== A recording, with league {league} and {servers} servers")
            recording, address, now = {name: os.environ[name] for name in _RECORDING}, "", load_settings().touchline_now
        else:
            print(f"\n== Simulated: {seasons} seasons, a league of {managers}, {servers} servers")
            world = World(past_seasons=YEAR - start_year(FIRST_ARCHIVED), managers=managers)
            now = world.season(start_year(FIRST_ARCHIVED) + seasons - 1).calendar.deadline(GAMEWEEK) - timedelta(
                hours=9
            )
            recording, address = {}, await stack.enter_async_context(serve_world(world, lambda: now))
        discord = await stack.enter_async_context(Discord(lambda: now, servers).serving())
        variables = environment(folder / "home", address, discord.address, now, **recording)
        fpl, league = Fpl(await stack.enter_async_context(Web()), variables["FPL_API_URL"]), league or CLASSIC_LEAGUE
        members = (await fpl.get(f"leagues-classic/{league}/standings/", dict))["standings"]["results"]
        await time_jobs(variables, folder)
        await Serving(discord, variables, await fpl.snapshot(now), league, members[0]["entry"]).run()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("size", nargs="?", choices=SIZES)
    parser.add_argument("--league", type=int)
    arguments = parser.parse_args()
    for size in [arguments.size] if arguments.size else SIZES:
        with TemporaryDirectory() as scratch:
            asyncio.run(benchmark(size, arguments.league, Path(scratch)))
