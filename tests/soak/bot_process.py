"""`touchline run`, with a clock that the soak test moves and with shorter waits."""

import asyncio
import sys
from datetime import datetime
from pathlib import Path

from bot.app import open_app
from bot.discord import courier
from bot.discord.login import token_of
from bot.hosting.logs import start_logging
from bot.hosting.serve import serve
from game.errors import Problem
from pipeline import refresher
from pipeline.settings import load_settings

PATIENCE_SECONDS = 2


async def main(clock_file):
    settings = load_settings()
    start_logging(token_of(settings))
    courier._LONGEST_SECONDS = PATIENCE_SECONDS
    refresher.WORKER = (sys.executable, "-m", "tests.soak.worker_process", str(clock_file.with_name("worker-fault")))

    def clock():
        return datetime.fromisoformat(clock_file.read_text())

    async with open_app(settings, clock, patience=PATIENCE_SECONDS, simulated=True) as app:
        await serve(app, tick_seconds=0.25)


if __name__ == "__main__":
    try:
        asyncio.run(main(Path(sys.argv[1])))
    except Problem as problem:
        sys.exit(str(problem))
