"""/link and /unlink: which FPL team is yours."""

from typing import Annotated

from bot.cards import Button, Card, Strong
from bot.command import command
from bot.context import Context
from bot.league.lookup import suggest_members
from bot.options import Option
from bot.team.lookup import find_entry
from pipeline.teams import forget_team, team_record
from storage.records import Link


@command("link", "Tell Touchline which FPL team is yours. It never asks for a login", private=True)
async def link(
    context: Context,
    entry: Annotated[
        str, Option("Your team's id, its URL, or its name in this server's league", suggest=suggest_members)
    ],
) -> Card:
    app, season = context.app, context.snapshot.season
    number = await find_entry(context, entry)
    record, _ = await team_record(
        app.fpl, app.cache, context.snapshot, number, context.now, outage=app.refresher.outage
    )
    team, earlier = record.entry, await app.records.link(context.user)
    if not earlier or (earlier.season, earlier.entry) != (season, team.id):
        await app.records.save_link(Link(context.user, season, team.id, earlier.remind_hours if earlier else None))
        if earlier:
            await forget_team(app.cache, earlier.season, earlier.entry)
    standing = f", with {record.results[-1].total:,} points" if record.results else ""
    first = Button("Rate my team", "/rate team") if record.picks else Button("Draft a squad", "/wildcard")
    return Card(
        "Team linked",
        ("You are linked to ", Strong(team.name), f", managed by {team.manager}{standing}."),
        notes=[
            "Not yours? Use /link again. Touchline reads only FPL's public pages, and /unlink erases what it stores.",
            "Next: /rate team, /transfers, /chips, or /remind for a warning before the deadline.",
        ],
        buttons=[first],
        data={"entry": team.id, "name": team.name, "manager": team.manager, "season": season},
    )


@command("unlink", "Erase everything that Touchline stores about you", private=True)
async def unlink(context: Context) -> Card:
    app = context.app
    earlier = await app.records.link(context.user)
    await app.records.erase_user(context.user)
    if earlier is None:
        return Card("Unlinked", "No team was linked, and nothing is stored about you.", data={"unlinked": False})
    await forget_team(app.cache, earlier.season, earlier.entry)
    headline = "Your link, reminders, stated moves and the stored copy of your team are erased."
    return Card("Unlinked", headline, data={"unlinked": True})
