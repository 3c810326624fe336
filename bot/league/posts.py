"""What the posts about a league have in common."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Coroutine, Hashable
from datetime import timedelta
from functools import wraps
from typing import Any, TypeVar

from bot.app import App
from bot.cards import Card
from bot.context import Context
from bot.league.lookup import league_of, reader_for
from bot.post import Memos, Post
from game.leagues import Member
from game.live import latest_gameweek
from game.managers import Picks
from pipeline.journal import Diary, Journal
from pipeline.league_weeks import LeagueWeek, read_week
from storage.records import Server

T = TypeVar("T")
_SHARED_SECONDS = 30
Due = Callable[[Context, Server, Memos], Awaitable[list[Post]]]


class _SharedWork:
    def __init__(self, app: App) -> None:
        self._moment: Hashable = None
        self._jobs: dict[Hashable, asyncio.Task[Any]] = {}
        app.closing.push_async_callback(self._close)

    def job(self, context: Context, work: Callable[..., Coroutine[Any, Any, T]], *given: Hashable) -> asyncio.Task[T]:
        if (moment := (context.snapshot, context.now.timestamp() // _SHARED_SECONDS)) != self._moment:
            self._moment, self._jobs = moment, {key: job for key, job in self._jobs.items() if not job.done()}
        if (work, given) not in self._jobs:
            self._jobs[work, given] = job = asyncio.create_task(work(context, *given))
            job.add_done_callback(lambda done: done.cancelled() or done.exception())  # All may have stopped waiting.
        return self._jobs[work, given]

    async def _close(self) -> None:
        for job in self._jobs.values():
            job.cancel()
        await asyncio.gather(*self._jobs.values(), return_exceptions=True)


def once_for_all(work: Callable[..., Coroutine[Any, Any, T]]) -> Callable[..., Coroutine[Any, Any, T]]:
    """Servers that ask the same thing at about the same time share one answer. Its context may be any of theirs."""

    @wraps(work)
    async def shared(context: Context, *given: Hashable) -> T:
        return await asyncio.shield(context.app.shared(_SharedWork).job(context, work, *given))

    return shared


def about_the_league(due: Callable[[Context, int, Memos], Awaitable[list[Post]]]) -> Due:
    """For a kind of post that needs a league. When a new season begins, any such kind asks once for its league."""

    async def for_server(context: Context, server: Server, sent: Memos) -> list[Post]:
        if league := league_of(context, server):
            return await due(context, league, sent)
        season = context.snapshot.season
        if not server.league or (server.league_season or "") > season:
            return []
        if (key := f"{season}/new-league") in sent:
            # The ledger forgets in time, so the old league goes too. An admin may just have replaced it.
            if (await context.server()).league_season != season:
                await context.app.records.update_server(server.guild, league=None)
            return []
        card = Card(
            f"FPL has opened {season}",
            "Leagues get new ids each season. Once yours is renewed, an admin can follow it here with /setup league.",
        )
        return [Post(key, card, context.now + timedelta(hours=1))]

    return for_server


async def week_for_a_post(context: Context, league: int, gameweek: int) -> LeagueWeek:
    reader = reader_for(context, background=True)
    return await read_week(reader, await reader.league(league), gameweek)


def fit_to_post(week: LeagueWeek, *, overdue: bool) -> bool:
    """These posts are never corrected, so they wait for FPL. But one broken page does not stop them for good."""
    reader = week.reader
    return not reader.outage or (overdue and week.mostly_read and len(reader.old_copies) <= reader.unread)


@once_for_all
async def teams_in(context: Context, league: int, gameweek: int) -> dict[Member, Picks | None]:
    """None for a team that has been scored, but that FPL does not show."""
    reader = reader_for(context, background=True)
    members = (await reader.league(league)).members
    picks = await reader.picks({member.entry: gameweek for member in members})
    return {member: picks.get(member.entry) for member in members if member.rank or member.entry in picks}


@once_for_all
async def owners_in(context: Context, league: int) -> dict[int, list[str]]:
    """By element: the teams that will have him at the next deadline, as far as FPL shows."""
    reader = reader_for(context, background=True)
    names = {member.entry: member.name for member in (await reader.league(league)).members}
    owners = defaultdict(list)
    for entry, squad in (await reader.lasting_picks(names, latest_gameweek(context.snapshot))).items():
        for element in squad.elements:
            owners[element].append(names[entry])
    return dict(owners)


async def diary_of(context: Context) -> Diary:
    return await context.app.shared(_journal).up_to(context.snapshot)


def _journal(app: App) -> Journal:
    return Journal(app.cache)
