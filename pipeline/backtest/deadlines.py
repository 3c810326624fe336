"""The game as it stood at a past deadline: from a capture of FPL's bootstrap, or else rebuilt from the archive."""

import asyncio
import gzip
import json
import zlib
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import pandas as pd

from feeds.archive import Archive, ArchivedSeason
from feeds.bootstrap import read_game
from feeds.web import Web
from game.errors import Problem
from game.history import History
from game.records import Club, Fixture, Gameweek, Player, Position
from game.seasons import LAST_GAMEWEEK
from game.snapshot import Snapshot
from pipeline.past import read_seasons
from pipeline.settings import Settings
from predictors.points.crowd import SQUAD_SIZE

_BEFORE_KICKOFF = timedelta(minutes=90)
_JUST = timedelta(seconds=1)
_END_OF_TIME = datetime.max.replace(tzinfo=UTC)


@dataclass(frozen=True)
class Replay:
    """A season to replay, with all history up to its end. Only what precedes a deadline ever reaches a model."""

    season: str
    history: History
    archived: ArchivedSeason
    fixtures: tuple[Fixture, ...]
    captures: Path | None = None

    def capture(self, gameweek: int) -> Path | None:
        file = self.captures and self.captures / self.season / f"gw{gameweek:02}.json.gz"
        return file if file and file.is_file() else None

    def snapshot(self, gameweek: int) -> Snapshot:
        """The game a second before the gameweek's deadline."""
        file = self.capture(gameweek)
        snapshot = self._captured(file) if file else self._rebuilt(gameweek)
        # A capture may be days old, and deadlines move.
        kickoffs = [fixture.kickoff for fixture in snapshot.fixtures_in(gameweek) if fixture.kickoff]
        now = min([snapshot.gameweeks[gameweek].deadline, *kickoffs]) - _JUST
        weeks = {
            number: replace(week, deadline=min(week.deadline, now), final=True) if number < gameweek else week
            for number, week in snapshot.gameweeks.items()
        }
        return replace(snapshot, gameweeks=weeks).as_of(now)

    def _captured(self, file: Path) -> Snapshot:
        try:
            snapshot = read_game(json.loads(gzip.decompress(file.read_bytes())), self.fixtures, _END_OF_TIME)
        except (OSError, EOFError, zlib.error, ValueError, KeyError, TypeError) as error:
            raise Problem(f"{file} is not a gzipped copy of FPL's bootstrap.") from error
        if snapshot.season != self.season:
            raise Problem(f"{file} is from {snapshot.season}, not {self.season}.")
        return snapshot

    def _rebuilt(self, gameweek: int) -> Snapshot:
        """There is no team news or transfer count, and prices and ownership are a gameweek old."""
        gameweeks = {number: Gameweek(number, deadline) for number, deadline in self._deadlines().items()}
        deadline = gameweeks[gameweek].deadline
        rows = self.archived.history.appearances
        # A newcomer's own first row gives his club and opening price, and nothing else.
        newcomers = rows[rows.gameweek == gameweek].drop_duplicates("code")
        listed = pd.concat([newcomers, rows[rows.kickoff < deadline]]).drop_duplicates("code", keep="last")
        if listed.empty:
            raise Problem(f"The archive lists no players for {self.season} yet. Give --predeadline a capture of them.")
        owners = self.history.before(deadline).appearances.groupby("code").selected.last()
        listed = listed.assign(selected=listed.code.map(owners).fillna(0))
        managers = max(int(listed.selected.sum() / SQUAD_SIZE), 1)
        named: Any = listed.merge(self.archived.players[["element", "name", "full_name"]]).sort_values("element")
        players = {
            row.element: Player(
                *(row.element, row.code, row.name, row.club, Position(row.position), int(row.value), row.full_name),
                ownership=round(100 * row.selected / managers, 1),
            )
            for row in named.itertuples()
        }
        clubs = {code: Club(code, f"Club {code}", str(code)) for code in self.archived.club_codes.values()}
        return Snapshot(self.season, deadline, players, clubs, gameweeks, self.fixtures, managers)

    def _deadlines(self) -> dict[int, datetime]:
        first = {f.gameweek: f.kickoff - _BEFORE_KICKOFF for f in reversed(self.fixtures) if f.kickoff}
        deadlines, following = {}, max(first.values()) + timedelta(days=LAST_GAMEWEEK)
        for number in range(LAST_GAMEWEEK, 0, -1):
            # A gameweek that was called off has no kick-off to go by.
            following = deadlines[number] = first.get(number, following - timedelta(days=1))
        return dict(sorted(deadlines.items()))


async def load_replay(settings: Settings, season: str, captures: Path | None = None) -> Replay:
    if captures and not await asyncio.to_thread(captures.is_dir):
        raise Problem(f"There is no folder at {captures}. It should hold <season>/gwNN.json.gz.")
    seasons = await read_seasons(settings, season)
    if season not in seasons:
        raise Problem(f"The archive has no season {season}. It has {min(seasons)} to {max(seasons)}.")
    async with Web() as web:
        fixtures = await Archive(web, settings.fpl_archive_url).fixtures(season, seasons[season].club_codes)
    if not fixtures:
        raise Problem(f"The archive has no fixture list for {season}. Choose a later season.")
    history = History.join(found.history for found in seasons.values())
    ordered = sorted(fixtures, key=lambda f: (f.kickoff is None, f.kickoff and f.kickoff.timestamp(), f.id))
    return Replay(season, history, seasons[season], tuple(ordered), captures)
