"""Opening a SQLite file in WAL mode and bringing it up to date with numbered migrations."""

import sqlite3
from importlib.resources import files
from pathlib import Path

import aiosqlite
from filelock import AsyncFileLock

from game.errors import Problem

BUSY_SECONDS = 20


class NewerDatabase(Problem):
    pass


class DiskTrouble(Problem):
    """The disk is full, read-only or failing."""

    def __init__(self, cause: Exception) -> None:
        super().__init__(f"Touchline cannot use its data folder ({cause}). Check TOUCHLINE_HOME and its free space.")


def migrations(name: str) -> list[str]:
    """The scripts for one database, in order. Its version is the number of them that have run."""
    scripts = files("storage").joinpath("migrations", name).iterdir()
    return [script.read_text("utf-8") for script in sorted(scripts, key=lambda script: script.name)]


async def open_database(path: Path, scripts: list[str]) -> aiosqlite.Connection:
    """A connection on which each statement commits by itself."""
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    database = await aiosqlite.connect(path, timeout=BUSY_SECONDS, isolation_level=None)
    try:
        if (version := await version_of(database)) > len(scripts):
            raise NewerDatabase(f"{path} comes from a newer release of Touchline: upgrade to open it.")
        if version < len(scripts):
            async with AsyncFileLock(path.with_suffix(".lock")):
                await _migrate(database, scripts)
    except BaseException:
        await database.close()
        raise
    return database


async def version_of(database: aiosqlite.Connection) -> int:
    ((version,),) = await database.execute_fetchall("PRAGMA user_version")
    return int(version)


def is_damage(error: BaseException) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


async def _migrate(database: aiosqlite.Connection, scripts: list[str]) -> None:
    await database.execute_fetchall("PRAGMA journal_mode = WAL")
    version = await version_of(database)  # Another process may have moved it on meanwhile.
    for number, script in enumerate(scripts[version:], version + 1):
        await database.executescript(f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; COMMIT")
