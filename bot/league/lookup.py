"""Which league is meant, and who is in it."""

import re
from functools import lru_cache
from typing import Annotated

from bot.app import App
from bot.cards import Line
from bot.context import Context
from bot.names import simplify
from bot.options import Option
from bot.words import duration, listing
from game.errors import Problem
from game.leagues import MOST_MEMBERS, League, Member
from pipeline.fetcher import Fetcher
from pipeline.leagues import LeagueReader
from storage.records import Server

LeagueOption = Annotated[str | None, Option("A league's id or address (default: this server's)")]
_ID = re.compile(r"#?(\d{1,10})|.*\bleagues(?:-classic|-h2h)?/(\d{1,10})\b.*", re.IGNORECASE | re.ASCII)
_OFFERED = 6


def reader_for(context: Context, *, background: bool = False) -> LeagueReader:
    return LeagueReader(context.app.shared(_fetcher), context.app.fpl, context.snapshot, context.progress, background)


def league_id(text: str) -> int:
    """From an id, or the address of any of the league's pages."""
    if found := _ID.fullmatch(text.strip("<> ")):
        return int(found[1] or found[2])
    what = "an invitation, which does not hold the league's id" if "join" in text.lower() else "not a league's id"
    raise Problem(
        f"'{text}' is {what}. Open the league's table on fantasy.premierleague.com and paste that page's address."
    )


def league_of(context: Context, server: Server) -> int | None:
    return server.league if server.league_season == context.snapshot.season else None


async def chosen_league(context: Context, reader: LeagueReader, text: str | None) -> League:
    """The league that was typed, or else the server's."""
    if text:
        return await reader.league(league_id(text))
    server, season = await context.server(), context.snapshot.season
    if league := league_of(context, server):
        return await reader.league(league)
    if server.league_season:
        raise Problem(
            f"This server's league was for {server.league_season}, and leagues get new ids each season."
            f" An admin can give the one for {season} with /setup league."
        )
    if context.guild is None:
        raise Problem("Say which league with league: and its id or address.")
    raise Problem("This server has no league yet. An admin can set one with /setup league, or add league: and its id.")


async def server_members(context: Context, *, fetch: bool = True) -> tuple[Member, ...]:
    """Nobody, if the server has no league this season. Without `fetch` it never waits on FPL, as autocomplete needs."""
    reader, number = reader_for(context), league_of(context, await context.server())
    league = await (reader.league if fetch else reader.league_at_hand)(number) if number else None
    return league.members if league else ()


def member_label(member: Member) -> str:
    """For autocomplete. `find_member` takes it, whatever the names hold."""
    return f"{member.name[:40]} ({member.manager[:40]}) #{member.entry}"


async def suggest_members(context: Context, text: str) -> list[str]:
    return [member_label(member) for member in _matching(await server_members(context, fetch=False), text)]


def find_member(members: tuple[Member, ...], text: str) -> Member:
    """By the team's name, the manager's, the id, or a label."""
    typed, simple, entry = text.casefold(), simplify(text), text.rpartition("#")[2]
    matches = (
        [member for member in members if str(member.entry) == entry]
        or [member for member in members if typed in (member.name.casefold(), member.manager.casefold())]
        or [member for member, names in _names(members) if simple and simple in names]
        or _matching(members, text) * bool(simple)
    )
    if len(matches) == 1:
        return matches[0]
    if not matches:
        raise Problem(f"No team or manager in the league is called '{text}'. /league table lists them.")
    others = [f"one of {len(matches) - _OFFERED} more"] * (len(matches) > _OFFERED)
    raise Problem(f"'{text}' could be {listing([*map(member_label, matches[:_OFFERED]), *others], 'or')}. Which one?")


def caveats(context: Context, reader: LeagueReader, league: League | None = None) -> list[Line]:
    """For a card's warnings: what is old or left out."""
    lines: list[Line] = []
    if reader.outage:
        parts = [reader.outage] * (not context.app.refresher.outage)
        if reader.old_copies:
            parts.append(f"The league's figures are from {duration(context.now - min(reader.old_copies))} ago.")
        lines.append(" ".join(parts + ["Some teams could not be read."] * bool(reader.unread)))
    if league and league.cut_short:
        lines.append(f"This league is larger than {MOST_MEMBERS:,}, so only its top {MOST_MEMBERS:,} are followed.")
    return lines


def _matching(members: tuple[Member, ...], text: str) -> list[Member]:
    starts = [f" {word}" for word in simplify(text).split()]
    return [member for member, names in _names(members) if all(start in f" {' '.join(names)}" for start in starts)]


@lru_cache(maxsize=8)
def _names(members: tuple[Member, ...]) -> list[tuple[Member, tuple[str, str]]]:
    return [(member, (simplify(member.name), simplify(member.manager))) for member in members]


def _fetcher(app: App) -> Fetcher:
    fetcher = Fetcher(app.cache, app.clock, lambda: app.refresher.outage)
    app.closing.push_async_callback(fetcher.close)
    return fetcher
