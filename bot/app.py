"""The running product's parts, built once and handed to whatever needs them."""

from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

from feeds.fpl import Fpl
from feeds.web import Web
from pipeline.clock import Clock, start_clock
from pipeline.refresher import Refresher
from pipeline.settings import Settings
from storage.cache import Cache
from storage.records import Records, open_records

T = TypeVar("T")


@dataclass(eq=False)
class App:
    settings: Settings
    clock: Clock
    fpl: Fpl
    cache: Cache
    records: Records
    refresher: Refresher
    closing: AsyncExitStack  # Unwound when the app closes.
    simulated: bool = False
    _shared: dict[Callable[["App"], Any], Any] = field(default_factory=dict)

    def shared(self, build: Callable[["App"], T]) -> T:
        """A feature's own long-lived part, such as a queue or a cache: built on first use, and then the same one."""
        if build not in self._shared:
            self._shared[build] = build(self)
        part: T = self._shared[build]
        return part


@asynccontextmanager
async def open_app(
    settings: Settings, clock: Clock | None = None, *, patience: float = 20, simulated: bool = False
) -> AsyncIterator[App]:
    """`patience` is how many seconds to wait for FPL."""
    clock = clock or start_clock(settings.touchline_now)
    async with AsyncExitStack() as closing:
        records = await closing.enter_async_context(open_records(settings.touchline_home))
        fpl = Fpl(await closing.enter_async_context(Web(patience)), settings.fpl_api_url)
        cache = Cache(settings.touchline_home)
        refresher = Refresher(settings, clock, fpl, cache)
        await refresher.load()
        yield App(settings, clock, fpl, cache, records, refresher, closing, simulated)
