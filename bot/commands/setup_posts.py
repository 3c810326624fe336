"""/setup posts: which automatic posts a server gets."""

from typing import Annotated

from bot.cards import Card, Line, Mention, Section, Strong
from bot.command import command
from bot.context import TERMINAL, Context
from bot.league.lookup import league_of
from bot.options import Option, RoleId
from bot.post import post_kinds
from game.errors import Problem


@command("setup posts", "Switch each automatic post on or off", private=True)
async def setup_posts(
    context: Context,
    preview: Annotated[bool | None, Option("The pre-gameweek post")] = None,
    last_call: Annotated[bool | None, Option("A last call, an hour before the deadline")] = None,
    captains: Annotated[bool | None, Option("The league's captains, chips and transfers, after the deadline")] = None,
    goals: Annotated[bool | None, Option("Goals, assists and red cards as they happen")] = None,
    news: Annotated[bool | None, Option("Team news for players owned in the league")] = None,
    prices: Annotated[bool | None, Option("Price changes for players owned in the league")] = None,
    recap: Annotated[bool | None, Option("The league's recap, once the gameweek is final")] = None,
    role: Annotated[RoleId | None, Option("A role for the last call to ping. This also turns it on")] = None,
    ping: Annotated[bool | None, Option("False stops the last call from pinging")] = None,
) -> Card:
    records, before = context.app.records, await context.server()
    if role is not None and not 0 < role < 2**63:
        raise Problem(f"{role} is not a role.")
    if role == before.guild:
        raise Problem("Touchline never pings everyone. Make a role for those who want the last call, and choose that.")
    if ping and not (role or before.ping_role):
        raise Problem("Say which role to ping, with role.")
    if role or ping is False:
        await records.update_server(before.guild, ping_role=None if ping is False else role)
    asked = {"preview": preview, "last_call": True if role and last_call is None else last_call, "captains": captains}
    asked |= {"goals": goals, "news": news, "prices": prices, "recap": recap}
    if switches := {name: on for name, on in asked.items() if on is not None}:
        await records.switch_posts(before.guild, switches)
    server = await context.server()
    posts = {kind.name: kind.is_on(server) for kind in post_kinds()}
    lines: list[Line] = [
        (Strong("On" if posts[kind.name] else "Off"), f" {kind.name}: {kind.description}") for kind in post_kinds()
    ]
    notes: list[Line] = []
    if server.ping_role:
        lines.append(("The last call pings ", Mention("role", server.ping_role), "."))
        notes.append("The ping reaches people only if the role's settings let anyone mention it.")
    if not server.channel and server.guild != TERMINAL:
        notes.append("Nothing is posted until /setup channel is run.")
    if not (context.app.refresher.snapshot and league_of(context, server)):
        notes.append("Posts about the league need /setup league.")
    headline = f"{sum(posts.values())} of {len(posts)} kinds of post are on."
    return Card("Posts", headline, [Section("", lines)], notes, data={"posts": posts, "role": server.ping_role})
