"""Fetching FPL's pages once for everyone, politely, and making do with old copies when FPL fails."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter, ValidationError

from game.errors import Unavailable
from pipeline.clock import Clock
from storage.cache import Cache
from storage.pages import StoredPage, load_pages, save_pages

T = TypeVar("T")
AT_ONCE = 3  # Half of the process's connections, so that other commands never wait.
REQUESTS_A_SECOND = 25
BURST = 120  # Requests that need not be paced: enough for a league of friends.
MEMORY_BYTES = 8_000_000
_OVERHEAD = 500  # A copy takes about this many bytes more than its JSON.
REST = timedelta(seconds=15)  # After a failure.
_BATCH = 24


@dataclass(frozen=True, slots=True)
class Want(Generic[T]):
    """A page. Its copy is good while the game's `state` is the same, and for as long as `lasts` says."""

    name: str
    state: str
    kind: Any
    fetch: Callable[[], Awaitable[T]]
    lasts: Callable[[T], timedelta] = lambda _: timedelta.max


@dataclass(frozen=True, slots=True)
class Copy(Generic[T]):
    value: T
    state: str
    fetched_at: datetime
    size: int

    def satisfies(self, want: Want[T], now: datetime) -> bool:
        return self.state == want.state and abs(now - self.fetched_at) < want.lasts(self.value)


class Fetcher:
    def __init__(self, cache: Cache, clock: Clock, outage: Callable[[], str]) -> None:
        """`outage` says why FPL is known to be down, if it is."""
        self._cache, self._clock, self._outage = cache, clock, outage
        self._memory: OrderedDict[str, Copy[Any]] = OrderedDict()
        self._bytes = 0
        self._flights: dict[str, asyncio.Task[Copy[Any] | Unavailable]] = {}
        self._unsaved: list[StoredPage] = []
        self._turns, self._background = asyncio.Semaphore(AT_ONCE), asyncio.Lock()
        self._free_at = 0.0
        self._failing: set[str] = set()
        self._resting: tuple[datetime, str] | None = None

    async def copies(self, wants: Sequence[Want[Any]]) -> dict[str, Copy[Any]]:
        """What is at hand, however old, by name. It never waits on FPL."""
        found = {want.name: self._memory[want.name] for want in wants if want.name in self._memory}
        if kinds := {want.name: want.kind for want in wants if want.name not in found}:
            found |= await asyncio.to_thread(_decode, await load_pages(self._cache, list(kinds)), kinds)
        for name, copy in found.items():
            self._remember(name, self._memory.get(name, copy))
        return found

    async def get(
        self, wants: Sequence[Want[Any]], progress: Callable[[float], None], *, background: bool
    ) -> tuple[dict[str, Copy[Any]], dict[str, Unavailable]]:
        """The best copy of each page, and why any could not be brought up to date.

        Callers take turns a batch at a time. All that are in the `background` share a single place in that queue.
        """
        found, failures, now = await self.copies(wants), {}, self._clock()
        due = [want for want in wants if want.name not in found or not found[want.name].satisfies(want, now)]
        for start in range(0, len(due), _BATCH):
            if len(due) > 2 * _BATCH:
                progress(start / len(due))
            batch = due[start : start + _BATCH]
            async with self._background if background else nullcontext():
                outcomes = await asyncio.gather(*(asyncio.shield(self._flight(want)) for want in batch))
            for want, outcome in zip(batch, outcomes, strict=True):
                if isinstance(outcome, Copy):
                    found[want.name] = outcome
                else:
                    failures[want.name] = outcome
            if pages := self._unsaved:
                self._unsaved = []
                await save_pages(self._cache, pages, self._clock())
        return found, failures

    async def close(self) -> None:
        for flight in self._flights.values():
            flight.cancel()
        await asyncio.gather(*self._flights.values(), return_exceptions=True)

    def _flight(self, want: Want[T]) -> asyncio.Task[Copy[T] | Unavailable]:
        if want.name not in self._flights:
            self._flights[want.name] = flight = asyncio.create_task(self._fetch(want))
            flight.add_done_callback(lambda _: self._flights.pop(want.name))
        return self._flights[want.name]

    async def _fetch(self, want: Want[T]) -> Copy[T] | Unavailable:
        if (copy := self._memory.get(want.name)) and copy.satisfies(want, self._clock()):
            return copy
        async with self._turns:
            if reason := self._reason_to_wait():
                return Unavailable(reason)
            await self._keep_pace()
            try:
                value = await want.fetch()
            except Unavailable as failure:
                # A page that fails again and again is not allowed to hold up the others.
                if want.name not in self._failing:
                    self._resting = self._clock() + REST, str(failure)
                self._failing.add(want.name)
                return failure
        self._failing.discard(want.name)
        page = StoredPage(want.name, want.state, self._clock(), _adapter(want.kind).dump_json(value))
        self._unsaved.append(page)
        return self._remember(want.name, Copy(value, page.state, page.fetched_at, len(page.body) + _OVERHEAD))

    def _reason_to_wait(self) -> str:
        return self._resting[1] if self._resting and self._clock() < self._resting[0] else self._outage()

    async def _keep_pace(self) -> None:
        now = time.monotonic()
        self._free_at = max(self._free_at, now - BURST / REQUESTS_A_SECOND) + 1 / REQUESTS_A_SECOND
        await asyncio.sleep(self._free_at - now)

    def _remember(self, name: str, copy: Copy[T]) -> Copy[T]:
        replaced = self._memory.pop(name, None)
        self._memory[name] = copy
        self._bytes += copy.size - (replaced.size if replaced else 0)
        while self._bytes > MEMORY_BYTES:
            self._bytes -= self._memory.popitem(last=False)[1].size
        return copy


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _decode(pages: list[StoredPage], kinds: dict[str, Any]) -> dict[str, Copy[Any]]:
    copies = {}
    for page in pages:
        with suppress(ValidationError):  # Stored by an older release.
            value = _adapter(kinds[page.name]).validate_json(page.body)
            copies[page.name] = Copy(value, page.state, page.fetched_at, len(page.body) + _OVERHEAD)
    return copies
