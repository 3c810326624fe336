"""Keeping the snapshot and the published forecast fresh, in memory, for the serving process."""

import asyncio
import logging
import sys
from datetime import datetime, timedelta

from feeds.fpl import Fpl
from game.errors import Problem, Unavailable
from game.forecast import Forecast
from game.snapshot import Snapshot
from pipeline.basis import BASIS, FORECAST, SNAPSHOT, Basis
from pipeline.children import start_child
from pipeline.clock import Clock
from pipeline.orders import Job, Order, news_due, results_due
from pipeline.polling import is_stale_copy, poll_interval
from pipeline.settings import Settings
from storage.cache import Cache

log = logging.getLogger(__name__)
WORKER = (sys.executable, "-P", "-m", "pipeline.worker")
_WORKER_LIMIT = timedelta(minutes=30)
_LATELY = timedelta(hours=1)
_RETRY_POLL, _RETRY_JOB = timedelta(minutes=1), timedelta(minutes=10)


class Refresher:
    def __init__(self, settings: Settings, clock: Clock, fpl: Fpl, cache: Cache) -> None:
        self.snapshot: Snapshot | None = None
        self.forecast: Forecast | None = None
        self.outage = ""  # Why the last poll failed, if it did.
        self._settings, self._clock, self._fpl, self._cache = settings, clock, fpl, cache
        self._basis: Basis | None = None
        self._polled_at: datetime | None = None
        self._failed_at: dict[Job, datetime] = {}

    async def load(self) -> None:
        """Take up what the cache holds."""
        if snapshot := await self._cache.get(SNAPSHOT, Snapshot):
            self.snapshot = snapshot.as_of(min(snapshot.taken_at, self._clock()))
        await self._load_forecast()

    async def poll(self) -> None:
        """Ask FPL for the state of the game. On failure the last snapshot stays."""
        now = self._clock()
        try:
            snapshot = await self._fpl.snapshot(now)
        except Unavailable as error:
            self.outage, self._polled_at = str(error), now
            raise
        self.outage, self._polled_at = "", now
        if not (self.snapshot and is_stale_copy(snapshot, self.snapshot)):
            self.snapshot = snapshot
            await self._cache.put({SNAPSHOT: snapshot})

    async def poll_if_due(self) -> None:
        now = self._clock()
        wait = poll_interval(self.snapshot, now) if self.snapshot and not self.outage else _RETRY_POLL
        if self._polled_at is None or now - self._polled_at >= wait:
            await self.poll()

    @property
    def has_asked_lately(self) -> bool:
        """False after a restart or a suspension until FPL has been tried, as deadlines may have moved meanwhile."""
        return self._polled_at is not None and self._clock() - self._polled_at < _LATELY

    async def update(self, *, retrain: bool = False, patience: float = 30) -> None:
        """Have the worker do what is due. If importing or training fails, the old models still take in the news."""
        await self._load_forecast()
        if self.snapshot is None or not self.has_asked_lately:
            return
        try:
            if retrain or results_due(self._basis, self.snapshot):
                await self._attempt(Job.RETRAIN if retrain else Job.RESULTS, patience)
        except Problem:
            await self._take_in_news(patience)
            raise
        await self._take_in_news(patience)

    @property
    def is_current(self) -> bool:
        """Whether the forecast has taken in the latest snapshot, or has tried to and failed."""
        if self._basis is None or self.snapshot is None:
            return bool(self._failed_at)
        return Job.NEWS in self._failed_at or not news_due(self._basis, self.snapshot)

    async def _take_in_news(self, patience: float) -> None:
        if self._basis and self.snapshot and news_due(self._basis, self.snapshot):
            await self._attempt(Job.NEWS, patience)

    async def _attempt(self, job: Job, patience: float) -> None:
        if job in self._failed_at and self._clock() - self._failed_at[job] < _RETRY_JOB:
            return
        try:
            await self._cache.commit({SNAPSHOT: self.snapshot})  # The cache may have been deleted since the poll.
            await _run_worker(Order(job=job, settings=self._settings, patience=patience))
        except Exception:
            self._failed_at[job] = self._clock()
            raise
        self._failed_at.pop(job, None)
        await self._load_forecast()

    async def _load_forecast(self) -> None:
        basis = await self._cache.get(BASIS, Basis)
        if basis != self._basis:
            forecast = await self._cache.get(FORECAST, Forecast)
            self._basis, self.forecast = (basis if forecast else None), forecast or self.forecast


async def _run_worker(order: Order) -> None:
    worker = await start_child(WORKER)
    try:
        async with asyncio.timeout(_WORKER_LIMIT.total_seconds()):
            explanation, _ = await worker.communicate(order.model_dump_json().encode())
    except TimeoutError:
        raise Problem("Training took more than half an hour, and was stopped.") from None
    finally:
        if worker.returncode is None:
            worker.kill()
            await worker.wait()
    if worker.returncode:
        advice = (
            "it was killed, so check that it has 1 GB of memory" if worker.returncode < 0 else "see the error above"
        )
        raise Problem(explanation.decode(errors="replace").strip() or f"The forecast worker stopped: {advice}.")
