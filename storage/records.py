"""The precious database: what people told us, the post ledger and the frozen forecasts."""

import json
import sqlite3
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager
from dataclasses import astuple, dataclass, field, fields
from datetime import datetime
from pathlib import Path
from typing import Any

import aiosqlite

from game.errors import Problem
from game.forecast import Frozen
from storage.database import DiskTrouble, is_damage, migrations, open_database

FILE_NAME = "touchline.db"
_DAMAGED = f"{FILE_NAME} is damaged: bring back a backup with `touchline restore FILE`."


@dataclass(frozen=True, slots=True)
class Server:
    guild: int
    channel: int | None = None
    hours: int = 24  # How long before a deadline the pre-gameweek post goes out.
    admin: int | None = None  # Who chose the channel, and is told if posts stop.
    paused: str = ""  # Why posts cannot be sent, if they cannot.
    switches: dict[str, bool] = field(default_factory=dict)  # The kinds of post that were turned on or off.
    ping_role: int | None = None
    league: int | None = None
    league_season: str | None = None


@dataclass(frozen=True, slots=True)
class Link:
    user: int
    season: str
    entry: int
    remind_hours: int | None = None  # None while reminders are off.
    stated: str = ""  # JSON: what the user told us that FPL hides until the deadline.


@dataclass(frozen=True, slots=True)
class Sent:
    key: str
    channel: int
    message: int
    memo: str


def _columns(record: type) -> str:
    return ", ".join(column.name for column in fields(record))


class Records:
    """Each write is one statement, so that tasks and processes that share the file never see half of one."""

    def __init__(self, database: aiosqlite.Connection) -> None:
        self._database = database

    async def server(self, guild: int) -> Server:
        """The server's settings, or the defaults if it has none."""
        return next(iter(await self._servers("WHERE guild = ?", guild)), Server(guild))

    async def servers(self) -> list[Server]:
        return await self._servers("")

    async def update_server(self, guild: int, **changes: int | str | None) -> None:
        await self._upsert("servers", "guild", {"guild": guild, **changes})

    async def note_pause(self, guild: int, reason: str) -> None:
        """Unlike `update_server`, this does not bring back a server that has been erased."""
        await self._run("UPDATE servers SET paused = ? WHERE guild = ?", reason, guild)

    async def switch_posts(self, guild: int, switches: Mapping[str, bool]) -> None:
        await self._run(
            "INSERT INTO servers (guild, switches) VALUES (?, ?)"
            " ON CONFLICT DO UPDATE SET switches = json_patch(switches, excluded.switches)",
            guild,
            json.dumps(switches),
        )

    async def erase_server(self, guild: int) -> None:
        await self._run("DELETE FROM servers WHERE guild = ?", guild)
        await self._erase_audience(guild)

    async def link(self, user: int) -> Link | None:
        return next((Link(*row) for row in await self._select(Link, "links WHERE user = ?", user)), None)

    async def links_with_reminders(self) -> list[Link]:
        return [Link(*row) for row in await self._select(Link, "links WHERE remind_hours IS NOT NULL")]

    async def save_link(self, link: Link) -> None:
        await self._upsert("links", "user", {column.name: getattr(link, column.name) for column in fields(Link)})

    async def erase_user(self, user: int) -> None:
        await self._run("DELETE FROM links WHERE user = ?", user)
        await self._run("UPDATE servers SET admin = NULL WHERE admin = ?", user)
        await self._erase_audience(user)

    async def sent(self, audience: int) -> dict[str, Sent]:
        return {row[0]: Sent(*row) for row in await self._select(Sent, "ledger WHERE audience = ?", audience)}

    async def record_sent(self, audience: int, sent: Sent, now: datetime) -> None:
        query = f"INSERT OR REPLACE INTO ledger (audience, sent_at, {_columns(Sent)}) VALUES (?, ?, ?, ?, ?, ?)"
        await self._run(query, audience, int(now.timestamp()), *astuple(sent))

    async def forget_sent_before(self, moment: datetime) -> None:
        await self._run("DELETE FROM ledger WHERE sent_at < ?", int(moment.timestamp()))

    async def freeze(self, season: str, gameweek: int, players: Iterable[Frozen]) -> None:
        values = ", ".join(f"json_extract(value, '$[{index}]')" for index in range(len(fields(Frozen))))
        await self._run(
            f"INSERT OR REPLACE INTO frozen_forecasts (season, gameweek, {_columns(Frozen)})"
            f" SELECT ?, ?, {values} FROM json_each(?)",
            season,
            gameweek,
            json.dumps([astuple(player) for player in players]),
        )

    async def frozen(self, season: str, gameweek: int) -> dict[int, Frozen]:
        """By element. Until the deadline has passed, this is the latest forecast and may still change."""
        rows = await self._select(Frozen, "frozen_forecasts WHERE season = ? AND gameweek = ?", season, gameweek)
        return {row[0]: Frozen(*row) for row in rows}

    async def frozen_gameweeks(self, season: str) -> list[int]:
        rows = await self._run("SELECT DISTINCT gameweek FROM frozen_forecasts WHERE season = ? ORDER BY 1", season)
        return [gameweek for (gameweek,) in rows]

    async def note(self, name: str) -> str:
        """A small fact about the bot itself, or "" if it was never noted."""
        return next((value for (value,) in await self._run("SELECT value FROM notes WHERE name = ?", name)), "")

    async def save_note(self, name: str, value: str) -> None:
        await self._upsert("notes", "name", {"name": name, "value": value})

    async def check_integrity(self) -> None:
        if list(await self._run("PRAGMA integrity_check")) != [("ok",)]:
            raise Problem(_DAMAGED)

    async def _servers(self, condition: str, *values: object) -> list[Server]:
        names = [column.name for column in fields(Server)]
        rows = [
            dict(zip(names, row, strict=True)) for row in await self._select(Server, f"servers {condition}", *values)
        ]
        return [Server(**row | {"switches": json.loads(row["switches"])}) for row in rows]

    async def _erase_audience(self, audience: int) -> None:
        await self._run("DELETE FROM ledger WHERE audience = ?", audience)
        await self._run("PRAGMA wal_checkpoint(TRUNCATE)")  # The write-ahead log still holds the erased rows.

    async def _select(self, record: type, source: str, *values: object) -> Iterable[Any]:
        return await self._run(f"SELECT {_columns(record)} FROM {source}", *values)

    async def _upsert(self, table: str, key: str, row: Mapping[str, object]) -> None:
        changes = ", ".join(f"{column} = excluded.{column}" for column in row)
        await self._run(
            f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
            f" ON CONFLICT ({key}) DO UPDATE SET {changes}",
            *row.values(),
        )

    async def _run(self, query: str, *values: object) -> Iterable[Any]:
        try:
            return await self._database.execute_fetchall(query, values)
        except sqlite3.DatabaseError as error:
            if is_damage(error):
                raise Problem(_DAMAGED) from error
            if not isinstance(error, sqlite3.OperationalError):
                raise
            raise DiskTrouble(error) from error


@asynccontextmanager
async def open_records(home: Path) -> AsyncIterator[Records]:
    path = home / FILE_NAME
    try:
        database = await open_database(path, migrations("records"))
    except (sqlite3.DatabaseError, OSError) as error:
        if is_damage(error):
            raise Problem(_DAMAGED) from error
        raise DiskTrouble(error) from error
    try:
        # Erased people and servers must not linger in free pages.
        await database.execute_fetchall("PRAGMA secure_delete = ON")
        yield Records(database)
    finally:
        await database.close()
