"""Reconciling posts: for each server and each user with reminders, send what is due and is not in the ledger."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from typing import Any

import aiohttp
import discord

from bot.cards import Card
from bot.context import TERMINAL, Context
from bot.discord.client import Touchline
from bot.discord.courier import Courier
from bot.discord.permissions import obstacle_to_posting
from bot.post import Memos, Post, direct_kinds, post_kinds
from game.errors import Problem
from storage.backup import RESTORED
from storage.database import DiskTrouble
from storage.records import Link, Sent, Server

log = logging.getLogger(__name__)
_REMEMBERED = timedelta(days=60)
_AFTER_REFUSAL = timedelta(hours=1)  # Refusals count against the host's address, so they are not repeated quickly.
_REFUSED = "Discord refused a post"
_STARTED_AT_A_TIME = 25
_TRANSIENT = (discord.HTTPException, aiohttp.ClientError, OSError)  # TimeoutError is an OSError.

Source = Callable[[Memos], Awaitable[list[Post]]]


class Poster:
    """Only one process may run one at a time. Each audience has its own task, so that none can delay another."""

    def __init__(self, client: Touchline) -> None:
        self._client, self._app = client, client.app
        self._courier = Courier(client, client.app.clock)
        self._busy: dict[int, asyncio.Task[None]] = {}
        # By audience: a channel whose every post the ledger is known to have, and the restore as of which that holds.
        self._trusted: dict[int, tuple[int, str]] = {}
        self._refused_at: dict[int, datetime] = {}
        self._stopping = False

    async def reconcile(self) -> None:
        """Start on everyone who is not still busy from last time."""
        await self._client.wait_until_ready()
        records, now = self._app.records, self._app.clock()
        if not self._app.refresher.has_asked_lately:
            return
        with suppress(DiskTrouble):
            await records.forget_sent_before(now - _REMEMBERED)
        self._refused_at = {who: at for who, at in self._refused_at.items() if now - at < _AFTER_REFUSAL}
        work: dict[int, Callable[[], Coroutine[Any, Any, None]]] = {}
        work |= {s.guild: partial(self._serve, s.guild) for s in await records.servers() if s.channel}
        work |= {link.user: partial(self._remind, link) for link in await records.links_with_reminders()}
        work.pop(TERMINAL, None)  # Nobody in Discord has that id.
        self._trusted = {audience: trust for audience, trust in self._trusted.items() if audience in work}
        for started, (audience, job) in enumerate(work.items(), 1):
            if audience not in self._busy and audience not in self._refused_at and not self._stopping:
                self._busy[audience] = asyncio.create_task(self._guard(audience, job))
            if started % _STARTED_AT_A_TIME == 0:
                await asyncio.sleep(0.005)

    async def settle(self) -> None:
        if self._busy:
            await asyncio.wait(self._busy.values())

    async def drain(self, seconds: float) -> None:
        """Let sends that have begun finish. What is cut short is found in its channel, or sent, after the restart."""
        self._stopping = True
        with suppress(TimeoutError):
            await asyncio.wait_for(self.settle(), seconds)
        for task in self._busy.values():
            task.cancel()
        await self.settle()

    async def _guard(self, audience: int, job: Callable[[], Coroutine[Any, Any, None]]) -> None:
        try:
            await job()
        except (*_TRANSIENT, Problem) as error:
            log.warning("Posting for %d will be tried again: %s", audience, str(error) or "no answer in time")
        except Exception:
            log.exception("Posting for %d failed", audience)
        finally:
            del self._busy[audience]

    async def _serve(self, guild_id: int) -> None:
        guild, server = self._client.get_guild(guild_id), await self._app.records.server(guild_id)
        if guild is None or guild.unavailable or server.channel is None:
            return
        if obstacle := obstacle_to_posting(guild, server.channel):
            await self._pause(guild, server, obstacle)
            return
        context = Context(self._app, guild=guild_id)
        sources = [partial(kind.due, context, server) for kind in post_kinds() if kind.is_on(server)]
        try:
            posted = await self._post(context, guild_id, server.channel, sources)
        except (discord.Forbidden, discord.NotFound) as error:
            self._refused_at[guild_id] = context.now
            reason = f"{_REFUSED} ({error.text}). Check Touchline's permissions there, then run /setup channel."
            await self._pause(guild, server, reason)
            return
        # A refusal that the permissions do not explain is over only once a post has gone through.
        if server.paused and (posted or not server.paused.startswith(_REFUSED)):
            await self._app.records.note_pause(guild_id, "")

    async def _remind(self, link: Link) -> None:
        context = Context(self._app, user=link.user, guild=None)
        sources = [partial(kind.due, context, link) for kind in direct_kinds()]
        # A direct channel is opened only when there is something to say.
        if await _due(sources, await self._app.records.sent(link.user)):
            try:
                await self._post(context, link.user, await self._courier.direct_channel(link.user), sources)
            except (discord.Forbidden, discord.NotFound):
                self._refused_at[link.user] = context.now

    async def _post(self, context: Context, audience: int, channel: int, sources: Iterable[Source]) -> bool:
        """Whether anything went out. The ledger is trusted next time only if every step succeeds."""
        sent = await self._app.records.sent(audience)
        trust = (channel, await self._app.records.note(RESTORED))  # Read second, so that no restore slips between.
        saved, posted = [], False
        if self._trusted.pop(audience, None) != trust:
            found = await self._courier.find_posts(channel)
            saved += [await self._record(audience, entry, sent) for entry in found if entry != sent.get(entry.key)]
        for post in await _due(sources, sent):
            earlier = sent.get(post.key)
            if self._stopping or (earlier and earlier.memo == post.memo):
                continue
            if entry := await self._courier.deliver(channel, replace(post, card=context.stamp(post.card)), earlier):
                saved.append(await self._record(audience, entry, sent))
                posted = True
        if all(saved):
            self._trusted[audience] = trust
        return posted

    async def _record(self, audience: int, entry: Sent, sent: dict[str, Sent]) -> bool:
        """On a full disk posts still go out: the channel is then their only record."""
        sent[entry.key] = entry
        try:
            await self._app.records.record_sent(audience, entry, self._app.clock())
        except DiskTrouble as error:
            log.warning("%s", error)
            return False
        return True

    async def _pause(self, guild: discord.Guild, server: Server, reason: str) -> None:
        if reason != server.paused:
            await self._app.records.note_pause(guild.id, reason)
        if not server.paused and (admin := server.admin or guild.owner_id):
            log.warning("Posts for %d are paused: %s", guild.id, reason)
            await self._courier.tell(
                admin, Card("Posts are paused", f"Touchline cannot post in {guild.name}. {reason}")
            )


async def _due(sources: Iterable[Source], sent: dict[str, Sent]) -> list[Post]:
    """One kind of post that cannot be made does not hold up the others."""
    posts, memos = [], {key: entry.memo for key, entry in sent.items()}
    for source in sources:
        try:
            posts += await source(memos)
        except Problem as problem:
            log.debug("A post has to wait: %s", problem)
        except Exception:
            log.exception("A post could not be made")
    return posts
