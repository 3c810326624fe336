"""Which team a command is about, and how that team stands."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from datetime import timedelta
from typing import Annotated, Any

from pydantic import TypeAdapter, ValidationError

from bot.context import Context
from bot.league.lookup import find_member, server_members, suggest_members
from bot.options import Option
from bot.words import duration
from game.errors import Problem
from game.managers import Entry, Picks
from game.records import Player
from game.stated import Stated
from game.teams import Team, rebuild
from pipeline.teams import FRESH_FOR, is_behind, last_published, team_record
from storage.records import Link

_LONGEST_ID = 9
_IN_A_URL_OR_LABEL = re.compile(r"(?:^|/)entry/(\d+)|\) #(\d+)$", re.IGNORECASE | re.ASCII)
_AN_ID = re.compile(r"(?:id\W*|#\s*)?(\d[\d, ]*)", re.IGNORECASE | re.ASCII)
_HOW_TO_FIND = "the id or address of its Points page on the FPL website"


@dataclass(frozen=True)
class ManagedTeam:
    entry: Entry
    published: Team  # As FPL shows it, with a Free Hit undone. It has no players before its first deadline.
    last_picks: Picks | None
    stated: Stated
    team: Team  # After the stated moves.
    squad: list[Player]
    link: Link | None  # If it is the asker's own.
    warnings: list[str]  # For the card, if FPL's pages are old.

    @property
    def data(self) -> dict[str, Any]:
        return {"entry": self.entry.id, "name": self.entry.name}


EntryOption = Annotated[
    str | None, Option("A team's id, URL or name in the league, in place of your linked one", suggest=suggest_members)
]


async def find_entry(context: Context, text: str) -> int:
    """From an id, a team's URL, or the name of a team or manager in the server's league."""
    found = _IN_A_URL_OR_LABEL.search(text) or _AN_ID.fullmatch(text.strip("<> "))
    if found:
        digits = re.sub(r"\D", "", found[found.lastindex or 0])
        if len(digits) > _LONGEST_ID or not int(digits):
            raise Problem(f"{digits} is not an FPL team id. Give {_HOW_TO_FIND}.")
        return int(digits)
    if "premierleague.com" in text.lower() or "://" in text:
        raise Problem(
            "That address has no team id in it. Open the team's Points page, whose address has /entry/ in it."
        )
    if members := await server_members(context, fetch=False) or await server_members(context):
        return find_member(members, text).entry
    raise Problem(
        f"'{text}' is not a team id or URL. Give {_HOW_TO_FIND}. Names work in a server once it has used /setup league."
    )


async def own_link(context: Context) -> Link | None:
    """The asker's link, unless it is from another season, when its id was somebody else's."""
    link = await context.app.records.link(context.user)
    return link if link and link.season == context.snapshot.season else None


async def required_link(context: Context, otherwise: str = "") -> Link:
    link = await context.app.records.link(context.user)
    if link is None:
        raise Problem(f"Link your team first with /link{otherwise}.")
    if link.season != context.snapshot.season:
        raise Problem(f"Your link is from {link.season}, and FPL issues new ids each season. Use /link again.")
    return link


async def entry_meant(context: Context, entry: str | None) -> int:
    """The team in an `EntryOption`, or else the asker's own."""
    return await find_entry(context, entry) if entry else (await required_link(context, ", or give entry:")).entry


async def load_team(context: Context, entry: int, fresh_for: timedelta = FRESH_FOR) -> ManagedTeam:
    """The team as it comes to the next deadline, with what its manager has stated if that is who asks."""
    app, snapshot, gameweek = context.app, context.snapshot, context.gameweek.number
    record, outage = await team_record(
        app.fpl, app.cache, snapshot, entry, context.now, fresh_for, app.refresher.outage
    )
    if record.picks and any(element not in snapshot.players for element in record.picks.elements):
        raise Problem("That squad has a player whom Touchline has yet to hear of. Try again in a few minutes.")
    warnings = []
    if outage:
        cause = "" if app.refresher.outage else f"{outage} "  # Otherwise the card names it already.
        warnings.append(f"{cause}The team is as it was {duration(context.now - record.fetched_at)} ago.")
    if record.picks and is_behind(record, gameweek - 1):
        warnings.append(f"The team is from gameweek {last_published(record)}: later moves could not be read yet.")
    link = await own_link(context)
    link = link if link and link.entry == entry else None
    published, stated = rebuild(record, snapshot.season, snapshot.players, gameweek), _read_stated(link, gameweek)
    team = stated.apply(published, snapshot.players)
    squad = [snapshot.players[element] for element in team.paid]
    return ManagedTeam(record.entry, published, record.picks, stated, team, squad, link, warnings)


async def state(
    context: Context,
    managed: ManagedTeam,
    sold: Sequence[Player],
    bought: Sequence[Player],
    bank: float | None,
    free_transfers: int | None,
    reset: bool,
) -> ManagedTeam:
    """The team with what has just been said about it. For the asker's own, that is remembered until the deadline."""
    players, published = context.snapshot.players, managed.published
    earlier = Stated(managed.stated.gameweek) if reset else managed.stated
    tenths = None if bank is None else round(bank * 10)
    stated = earlier.extended(published, players, sold, bought, tenths, free_transfers)
    if managed.link and stated != managed.stated:
        await context.app.records.save_link(replace(managed.link, stated=json.dumps(asdict(stated)) if stated else ""))
    team = stated.apply(published, players)
    return replace(managed, stated=stated, team=team, squad=[players[element] for element in team.paid])


def _read_stated(link: Link | None, gameweek: int) -> Stated:
    with suppress(ValidationError):
        if link and link.stated and (stated := TypeAdapter(Stated).validate_json(link.stated)).gameweek == gameweek:
            return stated
    return Stated(gameweek)
