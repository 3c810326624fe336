"""Copies of FPL's pages in the cache, read and written many at a time. Losing them costs only a fetch."""

import json
import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from storage.cache import Cache, CacheLost
from storage.database import DiskTrouble

log = logging.getLogger(__name__)
KEPT_FOR = timedelta(days=35)  # Long enough to look back over a Free Hit and an international break.


@dataclass(frozen=True, slots=True)
class StoredPage:
    name: str
    state: str
    fetched_at: datetime
    body: bytes


async def load_pages(cache: Cache, names: Sequence[str]) -> list[StoredPage]:
    query = "SELECT name, state, fetched_at, body FROM pages WHERE name IN (SELECT value FROM json_each(?))"
    with suppress(CacheLost, DiskTrouble):
        async with cache.connect() as database:
            rows = await database.execute_fetchall(query, (json.dumps(names),))
        return [StoredPage(name, state, datetime.fromtimestamp(at, UTC), body) for name, state, at, body in rows]
    return []


async def save_pages(cache: Cache, pages: Sequence[StoredPage], now: datetime) -> None:
    """Old pages are dropped at the same time."""
    rows = [(page.name, page.state, int(page.fetched_at.timestamp()), page.body) for page in pages]
    try:
        async with cache.connect() as database:
            await database.execute("BEGIN IMMEDIATE")
            await database.execute("DELETE FROM pages WHERE fetched_at < ?", ((now - KEPT_FOR).timestamp(),))
            await database.executemany("INSERT OR REPLACE INTO pages VALUES (?, ?, ?, ?)", rows)
            await database.commit()
    except (CacheLost, DiskTrouble) as error:
        log.warning("FPL's pages could not be cached: %s", error)
