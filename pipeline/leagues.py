"""Reading a league, its managers' teams and the live points, for one answer or post."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import partial
from typing import Any, TypeVar

from feeds.fpl import Fpl
from feeds.leagues import fetch_league, fetch_pairings
from feeds.live import fetch_live
from feeds.managers import fetch_picks, fetch_results
from game.errors import Problem, Unavailable
from game.leagues import PAGE_SIZE, League, Pairing
from game.live import Live, latest_gameweek
from game.managers import GameweekResult, Picks
from game.records import Chip
from game.snapshot import Snapshot
from pipeline.fetcher import Fetcher, Want

T = TypeVar("T")
_PER_PAGE = timedelta(minutes=2)  # How long standings last: the more pages they have, the longer.
_FOR_POSTS = timedelta(hours=6)
_IF_MISSING = timedelta(minutes=5)  # Just after a deadline, a page may be missing only for now.
_HOUR = timedelta(hours=1)


@dataclass
class LeagueReader:
    """Where FPL fails it gives the last copies, and notes that. If it has none of them it raises Unavailable."""

    fetcher: Fetcher
    fpl: Fpl
    snapshot: Snapshot
    progress: Callable[[str], None]
    background: bool = False  # For a post: commands go first.
    outage: str = ""
    old_copies: list[datetime] = field(default_factory=list)  # When each was fetched.
    unread: int = 0  # Pages of which there is no copy at all.

    async def league(self, league: int) -> League:
        found = await self._one(self._league(league))
        if found is None:
            raise Problem(f"FPL has no league {league} in {self.snapshot.season}. Leagues get new ids each season.")
        return found

    async def league_at_hand(self, league: int) -> League | None:
        """The last copy, without asking FPL."""
        copies = await self.fetcher.copies([self._league(league)])
        return next((copy.value for copy in copies.values()), None)

    async def pairings(self, league: int, gameweek: int) -> tuple[Pairing, ...]:
        fetch = partial(fetch_pairings, self.fpl, league, gameweek)
        name = self._name("pairings", league, gameweek)
        return await self._one(Want(name, self._state, tuple[Pairing, ...], fetch, lambda _: _HOUR))

    async def live(self, gameweek: int) -> Live | None:
        """Fetched once for each poll of the game, until the gameweek is final."""
        final = self.snapshot.gameweeks[gameweek].final

        async def fetch() -> Live | None:
            new = await fetch_live(self.fpl, gameweek)
            last: Live | None = next((copy.value for copy in (await self.fetcher.copies([want])).values()), None)
            stale = last and (new is None or (not final and new.minutes_played < last.minutes_played))
            return last if stale else new

        # The first copy of a final gameweek may come from just before FPL's last corrections.
        lasts = _HOUR if gameweek == latest_gameweek(self.snapshot) else timedelta.max
        state = "final" if final else self.snapshot.taken_at.isoformat()
        want: Want[Live | None] = Want(
            self._name("live", gameweek), state, Live | None, fetch, lambda live: lasts if live else _IF_MISSING
        )
        return await self._one(want)

    async def picks(self, gameweeks: Mapping[int, int]) -> dict[int, Picks]:
        """By entry, each for its own gameweek. Those who had no team then are left out."""
        kind, season = Picks | None, self.snapshot.season
        lasts = {n: _lasts if week.final else _lasts_if_found for n, week in self.snapshot.gameweeks.items()}
        wants = {
            entry: Want(f"{season}/picks/{entry}/{n}", "", kind, partial(fetch_picks, self.fpl, entry, n), lasts[n])
            for entry, n in gameweeks.items()
            if n
        }
        return await self._many(wants, "Reading the teams")

    async def lasting_picks(self, entries: Iterable[int], gameweek: int) -> dict[int, Picks]:
        """The squads that managers carry out of a gameweek: after a Free Hit, the one from the week before."""
        picks = await self.picks(dict.fromkeys(entries, gameweek))
        return picks | await self.picks({e: gameweek - 1 for e, team in picks.items() if team.chip == Chip.FREE_HIT})

    async def results(self, entries: Iterable[int]) -> dict[int, tuple[GameweekResult, ...]]:
        """By entry. Fetched once a gameweek, so the latest gameweek's points are not to be used."""
        latest, kind = latest_gameweek(self.snapshot), tuple[GameweekResult, ...] | None
        state = f"{latest}/{min(self.snapshot.last_final, latest - 1)}"
        wants = {
            entry: Want(self._name("results", entry), state, kind, partial(fetch_results, self.fpl, entry))
            for entry in entries
        }
        return await self._many(wants, "Reading the season so far")

    def _league(self, league: int) -> Want[League | None]:
        def lasts(found: League | None) -> timedelta:
            return _FOR_POSTS if self.background else _PER_PAGE * (1 + len(found.members if found else ()) // PAGE_SIZE)

        fetch = partial(fetch_league, self.fpl, league)
        return Want(self._name("league", league), self._state, League | None, fetch, lasts)

    @property
    def _state(self) -> str:
        return f"{latest_gameweek(self.snapshot)}/{self.snapshot.last_final}"

    def _name(self, *parts: object) -> str:
        return "/".join(map(str, (self.snapshot.season, *parts)))

    async def _one(self, want: Want[T]) -> T:
        value: T = (await self._get([want], ""))[want.name]
        return value

    async def _many(self, wants: Mapping[int, Want[T | None]], doing: str) -> dict[int, T]:
        values = await self._get(list(wants.values()), doing)
        return {entry: value for entry, want in wants.items() if (value := values.get(want.name)) is not None}

    async def _get(self, wants: list[Want[Any]], doing: str) -> dict[str, Any]:
        def report(share: float) -> None:
            self.progress(f"{doing} from FPL: {share:.0%} of {len(wants):,}. This is needed once a gameweek.")

        copies, failures = await self.fetcher.get(wants, report, background=self.background)
        for name, failure in failures.items():
            self.outage = str(failure)
            if name in copies:
                self.old_copies.append(copies[name].fetched_at)
            else:
                self.unread += 1
        if failures and not copies:
            raise Unavailable(self.outage)
        return {name: copy.value for name, copy in copies.items()}


def _lasts(picks: Picks | None) -> timedelta:
    return timedelta.max if picks else _FOR_POSTS


def _lasts_if_found(picks: Picks | None) -> timedelta:
    return timedelta.max if picks else _IF_MISSING
