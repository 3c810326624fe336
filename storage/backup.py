"""Copying the precious database out and back in, safely while the bot runs."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

from game.errors import Problem
from storage.database import BUSY_SECONDS, is_damage, migrations
from storage.records import FILE_NAME, open_records

RESTORED = "restored"  # A note that changes with each restore, so that a running bot stops trusting its ledger.


def back_up(home: Path, target: Path) -> None:
    source = home / FILE_NAME
    if not source.exists():
        raise Problem(f"There is nothing to back up in {home}. Check TOUCHLINE_HOME.")
    if target.exists():
        raise Problem(f"{target} already exists. Choose another name.")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=target.parent) as scratch:  # So that no half-written backup is ever left.
            draft = Path(scratch, FILE_NAME)
            draft.touch(mode=0o600)
            with closing(sqlite3.connect(source, timeout=BUSY_SECONDS)) as database:
                database.execute("VACUUM INTO ?", (str(draft),))
            draft.rename(target)
    except (sqlite3.Error, OSError) as error:
        raise Problem(f"The backup could not be written to {target}: {error}.") from error


async def restore(home: Path, backup: Path) -> Path | None:
    """Put a backup in place of the database. What was there is kept in the file that is returned."""
    with TemporaryDirectory() as scratch:
        staged = Path(scratch, FILE_NAME)
        _stage(backup, staged)
        async with open_records(staged.parent) as records:
            await records.save_note(RESTORED, uuid4().hex)
        kept = _set_aside(home)
        try:
            home.mkdir(parents=True, exist_ok=True, mode=0o700)
            _copy(staged, home / FILE_NAME)
        except (sqlite3.Error, OSError) as error:
            raise Problem(f"The backup could not be restored to {home}: {error}.") from error
    return kept


def _stage(backup: Path, staged: Path) -> None:
    if not backup.is_file():
        raise Problem(f"There is no file at {backup}.")
    try:
        _copy(backup, staged)
        with closing(sqlite3.connect(staged)) as database:
            database.execute("SELECT count(*) FROM servers, notes")
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if not _is_sound(database):
                raise sqlite3.DatabaseError
    except sqlite3.DatabaseError as error:
        raise Problem(f"{backup} is not a Touchline backup, or is damaged. Nothing was changed.") from error
    if version > len(migrations("records")):
        raise Problem(f"{backup} comes from a newer release of Touchline: upgrade to restore it.")


def _set_aside(home: Path) -> Path | None:
    current = home / FILE_NAME
    if not current.exists():
        return None
    kept = home / f"before-restore-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.db"
    with closing(sqlite3.connect(current, timeout=BUSY_SECONDS)) as database:
        sound = _is_sound(database)
    if sound:
        back_up(home, kept)
    else:  # A damaged file can be neither copied by SQLite nor written into.
        for file in home.glob(f"{FILE_NAME}*"):
            file.rename(kept.with_name(kept.name + file.name.removeprefix(FILE_NAME)))
    return kept


def _is_sound(database: sqlite3.Connection) -> bool:
    try:
        return bool(database.execute("PRAGMA integrity_check").fetchall() == [("ok",)])
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            return False
        raise


def _copy(source: Path, target: Path) -> None:
    with (
        closing(sqlite3.connect(f"{source.absolute().as_uri()}?mode=ro", uri=True)) as original,
        closing(sqlite3.connect(target, timeout=BUSY_SECONDS)) as copy,
    ):
        original.backup(copy)
        copy.execute("PRAGMA journal_mode = WAL")
