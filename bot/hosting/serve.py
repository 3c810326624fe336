"""The life of the serving process: start, take the lead, run, and stop cleanly."""

import asyncio
import gc
import logging
import signal
from contextlib import suppress

from filelock import FileLock, Timeout

from bot.app import App
from bot.discord.client import Touchline
from bot.discord.login import log_in, ration_logins
from bot.discord.permissions import invite_link
from bot.discord.poster import Poster
from bot.hosting.tuning import return_free_memory, tune_process
from bot.scheduler import TICK_SECONDS, refresh_jobs, running
from bot.startup import catch_up

log = logging.getLogger(__name__)
DRAIN_SECONDS = 6


async def serve(app: App, tick_seconds: float = TICK_SECONDS) -> None:
    """Run until SIGTERM or Ctrl-C."""
    stop, lead = asyncio.Event(), FileLock(app.settings.touchline_home / "run.lock", timeout=0)
    tune_process()
    with suppress(NotImplementedError):  # Windows has no such signals, and Ctrl-C cancels this task instead.
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with Touchline(app) as client:
        poster = Poster(client)
        life = asyncio.create_task(_live(client, poster, lead, tick_seconds))
        life.add_done_callback(lambda _: stop.set())
        try:
            await stop.wait()
        finally:
            await poster.drain(DRAIN_SECONDS)
            await client.close()
            life.cancel()
            await asyncio.wait([life])
            lead.release()
        if not life.cancelled():
            life.result()


async def _live(client: Touchline, poster: Poster, lead: FileLock, tick_seconds: float) -> None:
    """Everything that can fail comes before the gateway, so that a broken set-up spends no logins."""
    app = client.app
    await log_in(client, app.settings)
    print(f"Add Touchline to a server: {invite_link(client.application_id or 0)}", flush=True)
    await _take_lead(lead)
    await app.refresher.load()
    if app.refresher.forecast is None:
        await catch_up(app)
    await ration_logins(client)
    gc.freeze()  # What has been loaded stays for good, so full collections need not pause to walk it.
    with running([*refresh_jobs(app), poster.reconcile, return_free_memory], tick_seconds):
        await client.connect()


async def _take_lead(lead: FileLock) -> None:
    """On a deploy the new process starts while the old one stops. Only one may answer and post."""
    announced = False
    while not lead.is_locked:
        try:
            lead.acquire()
        except Timeout:
            if not announced:
                log.info("Another Touchline is running on this data. This one takes over when it stops.")
            announced = True
            await asyncio.sleep(0.1)
