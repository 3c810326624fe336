"""/setup channel, status and preview: the automatic posts of one server."""

from datetime import timedelta
from typing import Annotated

from bot.cards import Card, Line, Mention, Section, When
from bot.command import command
from bot.context import TERMINAL, Context
from bot.options import ChannelId, Option
from bot.post import post_kinds
from bot.posts.preview import KIND, preview_card, preview_key
from bot.words import count
from game.errors import Problem
from storage.records import Server

MOST_HOURS = 168


@command("setup channel", "Choose where and when the automatic posts go", private=True)
async def setup_channel(
    context: Context,
    channel: Annotated[ChannelId | None, Option("Where to post (default: the one chosen before, or this one)")] = None,
    hours: Annotated[int | None, Option("Hours before each deadline (24 at first)", 1, MOST_HOURS)] = None,
) -> Card:
    if context.guild is None or context.guild == TERMINAL:
        raise Problem("Posts go to a Discord channel, so run /setup channel there. /setup preview shows one here.")
    records = context.app.records
    before = await records.server(context.guild)
    chosen = channel or before.channel or context.channel
    if obstacle := context.obstacle_to_posting(chosen):
        raise Problem(f"{obstacle} Nothing was changed.")
    await records.update_server(
        context.guild, channel=chosen, hours=hours or before.hours, admin=context.user, paused=""
    )
    return await _status(context, await records.server(context.guild))


@command("setup status", "What is set up here, and which post is due next", private=True)
async def setup_status(context: Context) -> Card:
    return await _status(context, await context.server())


@command("setup preview", "See the pre-gameweek post as it would go out now", private=True)
async def setup_preview(context: Context) -> Card:
    return preview_card(context)


async def _status(context: Context, server: Server) -> Card:
    due = await _next_preview(context, server)
    headline: Line = "No channel is chosen, so nothing is posted. Choose one with /setup channel."
    if server.channel:
        headline = ("Posts go to ", Mention("channel", server.channel), ".")
    if server.paused:
        headline = f"Posts are paused. {server.paused}"
    posts = {kind.name: kind.is_on(server) for kind in post_kinds()}
    league = f"League {server.league} ({server.league_season})" if server.league else "None yet: use /setup league."
    return Card(
        "Set-up",
        headline,
        [
            Section("Due next", [due] if server.channel else []),
            Section("Posts", [f"{'On' if posts[kind.name] else 'Off'}: {kind.description}" for kind in post_kinds()]),
            Section("League", [league]),
        ],
        data={"channel": server.channel, "hours": server.hours, "paused": server.paused, "posts": posts},
    )


async def _next_preview(context: Context, server: Server) -> Line:
    snapshot, sent = context.app.refresher.snapshot, await context.app.records.sent(server.guild)
    if not KIND.is_on(server):
        return "The pre-gameweek post is off."
    if snapshot is None:
        return "The first pre-gameweek post, once FPL has been read."
    waiting = (n for n in snapshot.horizon(context.now) if preview_key(snapshot.season, n) not in sent)
    if (number := next(waiting, None)) is None:
        return "Nothing until FPL opens the next season."
    due = snapshot.gameweeks[number].deadline - timedelta(hours=server.hours)
    lead = f"The gameweek {number} post, {count(server.hours, 'hour')} before its deadline: "
    return lead + "it is due now." if due <= context.now else (lead, When(due), ".")
