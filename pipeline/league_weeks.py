"""One gameweek of one league, read from FPL and scored."""

import asyncio
from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import Any, TypeVar

from game.errors import Problem, Unavailable
from game.leagues import League
from game.live import Live, Stage, latest_gameweek, points_so_far, stage_of
from game.managers import Picks
from game.points import PointsForecast
from pipeline.leagues import LeagueReader
from strategy.league_odds import Race
from strategy.league_story import Moves, net_moves
from strategy.standings import Standing, standings
from strategy.team_draws import NOT_STARTED

T = TypeVar("T")
_REMEMBERED = 32
_BROKEN_PAGES = 3  # One manager's, if FPL cannot serve them.


@dataclass(frozen=True, eq=False)
class LeagueWeek:
    reader: LeagueReader
    league: League
    gameweek: int  # 0 before the season's first teams are published.
    rows: list[Standing]
    live: Live | None  # None if matches have begun and FPL does not give their points.

    @property
    def stage(self) -> Stage:
        return stage_of(self.reader.snapshot, self.gameweek)

    @property
    def average(self) -> int:
        """What the odd team in a head-to-head league is up against: FPL's average, or else the league's own."""
        return self.reader.snapshot.gameweeks[self.gameweek].average or round(fmean(row.net for row in self.rows))

    @cached_property
    def teams(self) -> dict[Standing, Picks]:
        """Those that FPL shows, in the table's order."""
        return {row: row.picks for row in self.rows if row.picks}

    @cached_property
    def points(self) -> Counter[int]:
        return points_so_far(self.live or NOT_STARTED, self.reader.snapshot, self.gameweek)

    @property
    def mostly_read(self) -> bool:
        return self.reader.unread <= _BROKEN_PAGES + len(self.rows) // 50

    async def moves(self) -> list[Moves]:
        before = await self.reader.lasting_picks([row.member.entry for row in self.teams], self.gameweek - 1)
        if not self.mostly_read:
            raise Unavailable(self.reader.outage)
        return net_moves(self.rows, before)

    async def race(self, forecast: PointsForecast) -> Race:
        if self.live is None or not self.teams:
            raise Problem(f"FPL is not showing gameweek {self.gameweek}'s teams and points. Try again a little later.")
        squads = await self.reader.lasting_picks([row.member.entry for row in self.teams], self.gameweek)
        return Race(self.rows, squads, self.gameweek, self.live, forecast, self.reader.snapshot)


async def read_week(reader: LeagueReader, league: League, gameweek: int | None = None) -> LeagueWeek:
    """The latest gameweek, unless an earlier one is asked for."""
    snapshot, latest = reader.snapshot, latest_gameweek(reader.snapshot)
    if gameweek and gameweek > latest:
        raise Problem(f"FPL shows nobody's team for gameweek {gameweek} until a little after its deadline.")
    gameweek = gameweek or latest
    entries = [member.entry for member in league.members] if gameweek else []
    begun = any(match.started for match in snapshot.fixtures_in(gameweek))
    live = await reader.live(gameweek) if begun else NOT_STARTED
    picks = await reader.picks(dict.fromkeys(entries, gameweek))
    results = await reader.results(entries if gameweek > 1 else [])
    rows = await asyncio.to_thread(standings, league, snapshot, gameweek, picks, results, live)
    return LeagueWeek(reader, league, gameweek, rows, live)


class Simulator:
    """Runs one simulation at a time, as a big league's takes tens of megabytes, and remembers the latest results."""

    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        self._game: Hashable = None
        self._results: dict[Hashable, Any] = {}

    async def run(self, simulate: Callable[..., T], race: Race, *more: Hashable) -> T:
        game = (race.snapshot, race.forecast, race.live)
        table = tuple((row.member.entry, row.total, row.picks) for row in race.rows)
        question = (simulate, more, table, len(race.squads))
        if game != self._game or question not in self._results:
            async with self._lock:
                if game != self._game:
                    self._game, self._results = game, {}
                if question not in self._results:
                    latest = dict(list(self._results.items())[1 - _REMEMBERED :])
                    self._results = latest | {question: await asyncio.to_thread(simulate, race, *more)}
        result: T = self._results[question]
        return result
