"""An hour before the deadline: a last call, which may ping a role."""

import asyncio
from contextlib import suppress
from datetime import timedelta

from bot.cards import Card, Line, Section, Strong
from bot.commands.captain import captain_case, captain_picks
from bot.commands.deadline import blanks_and_doubles, deadline_line
from bot.context import Context
from bot.league.cards import some_of
from bot.league.lookup import league_of
from bot.league.posts import owners_in
from bot.post import Memos, Post, PostKind
from bot.words import news_of
from game.errors import Problem
from game.records import Gameweek
from storage.records import Server

BEFORE = timedelta(hours=1)
FLAGS_SHOWN = 6
_PATIENCE_SECONDS = 10


async def _due(context: Context, server: Server, sent: Memos) -> list[Post]:
    coming = context.snapshot.next_gameweek(context.now)
    if coming is None:
        return []
    key, memo = f"{context.snapshot.season}/{coming.number}/last-call", str(int(coming.deadline.timestamp()))
    if sent.get(key) == memo or (key not in sent and context.now < coming.deadline - BEFORE):
        return []
    return [Post(key, await _card(context, server, coming), coming.deadline, memo, server.ping_role)]


async def _card(context: Context, server: Server, coming: Gameweek) -> Card:
    """The call goes out even without a forecast or the league."""
    snapshot = context.snapshot
    advice: list[Line] = []
    owners: dict[int, list[str]] = {}
    with suppress(Problem):
        best = captain_picks(context)[0][0]
        advice.append(("Best captain: ", Strong(best.name), f", {captain_case(context, best)}."))
    if league := league_of(context, server):
        with suppress(Problem, TimeoutError):
            owners = await asyncio.wait_for(owners_in(context, league), _PATIENCE_SECONDS)
    flagged = [player for player in snapshot.players.values() if player.flagged and player.element in owners]
    flagged.sort(key=lambda player: -len(owners[player.element]))
    flags: list[Line] = [
        (Strong(player.name), f": {news_of(player)}. Owned by {some_of(owners[player.element], 3)}.")
        for player in flagged[:FLAGS_SHOWN]
    ]
    return Card(
        "Last call",
        deadline_line(coming),
        [Section("", [*advice, *blanks_and_doubles(snapshot, coming.number)]), Section("Flagged in the league", flags)],
        ["Owners are as of the last deadline, as FPL hides moves since."] * bool(flags),
    )


KIND = PostKind("last_call", "a last call, an hour before the deadline", _due)
