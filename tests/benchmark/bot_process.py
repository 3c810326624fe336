"""`touchline run`, watched. SIGUSR1 starts a retrain, and prints the longest event-loop stall until it is over."""

import asyncio
import signal
import time

from bot.app import open_app
from bot.discord.login import token_of
from bot.hosting.logs import start_logging
from bot.hosting.serve import serve
from pipeline.settings import load_settings


async def watch_retrain(app):
    retrain, longest = asyncio.create_task(app.refresher.update(retrain=True)), 0
    while not retrain.done():
        asleep = time.perf_counter()
        await asyncio.sleep(0.002)
        longest = max(longest, time.perf_counter() - asleep - 0.002)
    retrain.result()
    print(f"Longest stall: {longest}", flush=True)


async def main():
    settings, tasks = load_settings(), []
    start_logging(token_of(settings))
    async with open_app(settings) as app:
        asyncio.get_running_loop().add_signal_handler(
            signal.SIGUSR1, lambda: tasks.append(asyncio.create_task(watch_retrain(app)))
        )
        await serve(app)


if __name__ == "__main__":
    asyncio.run(main())
