"""/setup league: the mini-league that a server follows."""

from typing import Annotated

from bot.cards import Card, Line, Strong
from bot.command import command
from bot.context import TERMINAL, Context
from bot.league.cards import manager_data, some_of
from bot.league.lookup import caveats, league_id, reader_for
from bot.options import Option
from bot.words import count

NO_LEAGUE = ("none", "off")


@command("setup league", "Choose the mini-league that this server follows", private=True)
async def setup_league(
    context: Context, league: Annotated[str, Option("The league's id or the address of its table, or 'none'")]
) -> Card:
    server, records = await context.server(), context.app.records
    if league.lower() in NO_LEAGUE:
        await records.update_server(server.guild, league=None, league_season=None)
        return Card("League", "This server no longer follows a league.", data={"league": None})
    reader = reader_for(context)
    found = await reader.league(league_id(league))
    await records.update_server(server.guild, league=found.id, league_season=context.snapshot.season)
    kind = "head-to-head" if found.head_to_head else "classic"
    notes: list[Line] = [f"With {some_of([member.name for member in found.members])}."] if found.members else []
    notes += [f"It scores from gameweek {found.first_gameweek}."] * (found.first_gameweek > 1)
    notes.append("Try /league table and /league odds. /setup posts chooses what is posted.")
    notes += ["Nothing is posted until /setup channel is run."] * (not server.channel and server.guild != TERMINAL)
    return Card(
        "League",
        ("This server now follows ", Strong(found.name), f", a {kind} league of {count(len(found.members), 'team')}."),
        notes=notes,
        data={"league": {"id": found.id, "name": found.name}, "managers": [manager_data(m) for m in found.members]},
        warnings=caveats(context, reader, found),
    )
