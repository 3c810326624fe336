"""The recurring jobs. Each is short and asks what is due, so a missed or late run loses nothing."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from bot.app import App
from game.errors import Problem

log = logging.getLogger(__name__)
TICK_SECONDS = 15.0
Job = Callable[[], Awaitable[None]]


def refresh_jobs(app: App) -> list[Job]:
    """Two jobs, so that FPL is still polled while the worker trains."""
    return [app.refresher.poll_if_due, app.refresher.update]


@contextmanager
def running(jobs: list[Job], tick_seconds: float = TICK_SECONDS) -> Iterator[None]:
    # A job that outlasts its interval is expected, and is simply not started again meanwhile.
    logging.getLogger("apscheduler").setLevel(logging.ERROR)
    scheduler = AsyncIOScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None, "coalesce": True})
    for job in jobs:
        scheduler.add_job(_run, "interval", [job], seconds=tick_seconds, next_run_time=datetime.now(UTC))
    scheduler.start()
    try:
        yield
    finally:
        scheduler.shutdown()


async def _run(job: Job) -> None:
    # Shutting down cancels the jobs, which APScheduler would log as their failure.
    with suppress(asyncio.CancelledError):
        try:
            await job()
        except Problem as problem:
            log.warning("%s", problem)
