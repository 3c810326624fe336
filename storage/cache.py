"""The cache: everything that can be fetched or computed again. It may be deleted at any time."""

import logging
import sqlite3
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite
from pydantic import TypeAdapter, ValidationError

from game.errors import Problem
from storage.database import DiskTrouble, NewerDatabase, is_damage, migrations, open_database

log = logging.getLogger(__name__)
T = TypeVar("T")


class CacheLost(Problem):
    def __init__(self) -> None:
        super().__init__("The cache was damaged, and is being built again. Try again in a few minutes.")


class Cache:
    """Named documents: bytes, or records as JSON. One that is missing, damaged or of an older shape reads as absent."""

    def __init__(self, home: Path) -> None:
        self.path = home / "cache.db"
        self._scripts = migrations("cache")

    @asynccontextmanager
    async def connect(self) -> AsyncIterator[aiosqlite.Connection]:
        """A connection for one job, so that no process holds on to a file that has been deleted."""
        try:
            database = await open_database(self.path, self._scripts)
            try:
                await database.executescript("PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON")
                yield database
            finally:
                await database.close()
        except (sqlite3.DatabaseError, NewerDatabase, OSError) as error:
            if not (is_damage(error) or isinstance(error, NewerDatabase)):
                raise DiskTrouble(error) from error
            log.warning("The cache cannot be read, so it will be built again.")
            for suffix in ("", "-wal", "-shm"):
                Path(f"{self.path}{suffix}").unlink(missing_ok=True)
            raise CacheLost from error

    async def get(self, name: str, kind: type[T]) -> T | None:
        return (await self.get_all(name, kind, exact=True)).get("")

    async def get_all(self, prefix: str, kind: type[T], *, exact: bool = False) -> dict[str, T]:
        """The documents whose names start with `prefix`, by the rest of their names."""
        found = {}
        with suppress(CacheLost, DiskTrouble, ValidationError):
            async with self.connect() as database:
                query = "SELECT name, body FROM documents WHERE name BETWEEN ? AND ?"
                rows = await database.execute_fetchall(query, (prefix, prefix if exact else _past(prefix)))
            found = {name[len(prefix) :]: _decode(body, kind) for name, body in rows}
        return found

    async def put(self, documents: Mapping[str, object], replacing: Iterable[str] = ()) -> None:
        """Like `commit`, for documents that are worth keeping but no reason to fail."""
        try:
            await self.commit(documents, replacing)
        except CacheLost:
            await self.put(documents, replacing)
        except DiskTrouble as trouble:
            log.warning("%s", trouble)

    async def commit(self, documents: Mapping[str, object], replacing: Iterable[str] = ()) -> None:
        """Store documents in one transaction, after dropping those that start with any of `replacing`."""
        rows = [(name, _encode(value)) for name, value in documents.items()]
        async with self.connect() as database:
            await database.execute("BEGIN IMMEDIATE")
            ranges = [(prefix, _past(prefix)) for prefix in replacing]
            await database.executemany("DELETE FROM documents WHERE name BETWEEN ? AND ?", ranges)
            await database.executemany("INSERT OR REPLACE INTO documents VALUES (?, ?)", rows)
            await database.commit()


def _past(prefix: str) -> str:
    return prefix + "\U0010ffff"


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _encode(value: Any) -> bytes:
    return value if isinstance(value, bytes) else _adapter(value.__class__).dump_json(value)


def _decode(body: bytes, kind: type) -> Any:
    return body if kind is bytes else _adapter(kind).validate_json(body)
