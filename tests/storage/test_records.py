import asyncio
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from hashlib import sha256

import pytest

from game.errors import Problem
from game.forecast import Frozen
from storage.backup import back_up, restore
from storage.database import migrations, open_database, version_of
from storage.records import FILE_NAME, Link, Sent, Server, open_records

NOW = datetime(2030, 1, 1, tzinfo=UTC)
FROZEN = Frozen(3, 4.25, 0.9, 0.3, 0.1, 12.5, 4.0)
# A released migration never changes: add another, and its digest here.
RELEASED = ["b41071df67b5"]


def test_released_migrations_are_unchanged():
    assert [sha256(script.encode()).hexdigest()[:12] for script in migrations("records")] == RELEASED


async def test_everything_survives_reopening(tmp_path):
    async with open_records(tmp_path) as records:
        await asyncio.gather(
            records.update_server(2**62, channel=5, paused="'; DROP TABLE servers; --"),
            records.update_server(2**62, hours=3),
            records.switch_posts(2**62, {"goals": True}),
            records.switch_posts(2**62, {"recap": False}),
            records.freeze("2030-31", 4, [FROZEN]),
            records.save_link(Link(7, "2030-31", 101, 3)),
        )
    async with open_records(tmp_path) as records:
        switches = {"goals": True, "recap": False}
        assert await records.servers() == [Server(2**62, 5, 3, None, "'; DROP TABLE servers; --", switches)]
        assert await records.frozen("2030-31", 4) == {3: FROZEN}
        assert await records.links_with_reminders() == [Link(7, "2030-31", 101, 3)]
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        assert database.execute("PRAGMA journal_mode").fetchone() == ("wal",)


async def test_an_erased_user_leaves_no_trace_on_disk(tmp_path):
    async with open_records(tmp_path) as records:
        await records.save_link(Link(7, "2030-31", 101, stated="their-private-moves"))
        await records.update_server(1, admin=7)
        await records.record_sent(7, Sent("their-reminder", 1, 2, ""), NOW)
        await records.erase_user(7)
        assert (await records.server(1)).admin is None
        assert not any(b"their-" in file.read_bytes() for file in tmp_path.glob(f"{FILE_NAME}*"))


async def test_migrations_run_in_order_once_and_a_failed_one_changes_nothing(tmp_path):
    path, first, second = tmp_path / "a.db", "CREATE TABLE a (x); INSERT INTO a VALUES (1)", "UPDATE a SET x = x + 1"
    await (await open_database(path, [first])).close()
    with pytest.raises(sqlite3.OperationalError):
        await open_database(path, [first, f"{second}; UPDATE missing SET x = 1"])
    for database in await asyncio.gather(*(open_database(path, [first, second]) for _ in range(4))):
        assert (await version_of(database), await database.execute_fetchall("SELECT x FROM a")) == (2, [(2,)])
        await database.close()


async def test_a_database_from_a_newer_release_is_refused_untouched(tmp_path):
    path = tmp_path / FILE_NAME
    await (await open_database(path, [*migrations("records"), "CREATE TABLE later (x)"])).close()
    before = path.read_bytes()
    with pytest.raises(Problem, match="newer release"):
        async with open_records(tmp_path):
            pass
    with pytest.raises(Problem, match="newer release"):
        await restore(tmp_path / "other", path)
    assert path.read_bytes() == before


async def test_backup_and_restore_while_it_runs_and_nothing_is_lost(tmp_path):
    home, backup = tmp_path / "home", tmp_path / "backups" / "it's 100% mine?.db"
    async with open_records(home) as records:
        await records.update_server(1, hours=5)
        back_up(home, backup)
        await records.update_server(1, hours=9)
        kept = await restore(home, backup)
        assert (await records.server(1)).hours == 5
        await restore(home, kept)
        assert (await records.server(1)).hours == 9
    with pytest.raises(Problem, match="already exists"):
        back_up(home, backup)


@pytest.mark.parametrize("content", [b"", b"not a database" * 100, None])
async def test_restore_refuses_what_is_not_a_backup(tmp_path, content):
    async with open_records(tmp_path / "home") as records:
        await records.update_server(1, hours=5)
        if content is not None:
            (tmp_path / "wrong").write_bytes(content)
        with pytest.raises(Problem, match=r"not a Touchline backup|no file"):
            await restore(tmp_path / "home", tmp_path / "wrong")
        assert (await records.server(1)).hours == 5


async def test_a_damaged_database_is_named_kept_and_can_be_restored(tmp_path):
    async with open_records(tmp_path) as records:
        await records.update_server(1, hours=5)
    back_up(tmp_path, tmp_path / "backup.db")
    (tmp_path / FILE_NAME).write_bytes(b"damage" * 1000)
    with pytest.raises(Problem, match="touchline restore"):
        async with open_records(tmp_path):
            pass
    assert (await restore(tmp_path, tmp_path / "backup.db")).read_bytes() == b"damage" * 1000
    async with open_records(tmp_path) as records:
        assert (await records.server(1)).hours == 5
