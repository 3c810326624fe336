"""A whole season of faults, and the summer after it: python -m tests.soak [--seed N] [--gameweeks N]

With --calm nothing goes wrong, so one process lives all season and its memory can be watched.
"""

import argparse
import asyncio
import sys
from datetime import timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from feeds.demo.world import YEAR, World
from tests.soak.faults import DISCORD, FPL, KILLS
from tests.soak.season import MISHAPS, soak

GUILDS = 6


async def main(seed, gameweeks, calm, folder):
    world, dice = World(seed, past_seasons=1), Random(seed)

    def faults():
        if calm:
            return []
        return dice.sample([dice.choice(KILLS), *dice.choices(DISCORD, k=5), *dice.choices(FPL, k=4)], 10)

    async with soak(world, folder, world.season().calendar.deadline(1) - timedelta(days=5), seed, GUILDS) as season:
        await season.set_up()
        for gameweek in range(1, gameweeks + 1):
            await season.play(gameweek, [] if calm else dice.sample(MISHAPS, 2), faults)
            progress = f"{season.faults.happened.total()} faults, {len(season.verdict())} failures"
            print(f"Gameweek {gameweek}:", f"{await season.browse():.0f} MB" if calm else progress, flush=True)
        if gameweeks == len(world.season().calendar.gameweeks):
            await season.summer(restart=not calm)
            await season.play(1, [], faults, YEAR + 1)
        for fault, times in sorted(season.faults.happened.items()):
            print(f"{times:>5} {fault}")
        posts = sum(len(season.discord.posts(guild)) for guild in season.discord.guilds)
        print(f"{season.faults.happened.total()} faults, {season.host.starts} starts, {posts} posts (simulated).")
        print("\n".join(failures := season.verdict()) or "No post was repeated, late or lost, and no setting was lost.")
    return bool(failures)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--gameweeks", type=int, default=38)
    parser.add_argument("--calm", action="store_true")
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch:
        sys.exit(asyncio.run(main(arguments.seed, arguments.gameweeks, arguments.calm, Path(scratch))))
