"""Putting posts in a channel, and finding them there again.

Three things keep a post from going out twice. The ledger remembers it. Its nonce lets Discord drop a repeat for a
few minutes. And its title's link carries its key, so the channel itself is a record that no crash can lose.
"""

import asyncio
import time
from contextlib import suppress
from urllib.parse import parse_qsl, urlencode

import discord

from bot.cards import Card
from bot.discord.render import to_embed, to_files
from bot.discord.replies import to_view
from bot.post import LONGEST_WINDOW, Post
from pipeline.basis import digest
from pipeline.clock import Clock
from storage.records import Sent

REQUESTS_A_SECOND = 48  # Discord allows 50, and discord.py slows down only after being refused.
_TAG = "https://fantasy.premierleague.com/#"
_LONGEST_SECONDS = 60
_JOURNEY_SECONDS = 5  # A message sent later than this before it expires might arrive after.
_PAGE = 100
_UNKNOWN_MESSAGE = 10008  # For a send: its nonce belongs to a message that was posted and then deleted.


class Courier:
    def __init__(self, client: discord.Client, clock: Clock) -> None:
        self._client, self._clock = client, clock
        self._free_at = 0.0

    async def find_posts(self, channel: int) -> list[Sent]:
        """The bot's posts in a channel that could still be due."""
        found: list[Sent] = []
        oldest, before = discord.utils.utcnow() - LONGEST_WINDOW, None
        while True:
            await self._take_turn()
            async with asyncio.timeout(_LONGEST_SECONDS):
                page = [message async for message in self._channel(channel).history(limit=_PAGE, before=before)]
            for message in page:
                if message.created_at < oldest:
                    return found
                if message.author == self._client.user and (tag := _tag_of(message)):
                    found.append(Sent(tag["post"], channel, message.id, tag.get("memo", "")))
            if len(page) < _PAGE:
                return found
            before = page[-1]

    async def deliver(self, channel: int, post: Post, earlier: Sent | None) -> Sent | None:
        """Send a post, or edit the earlier one. None if it expired first."""
        embed, files, view = to_embed(post.card), await to_files(post.card), to_view(post.card)
        embed.url = _TAG + urlencode({"post": post.key, "memo": post.memo})
        await self._take_turn()
        seconds_left = (post.expires - self._clock()).total_seconds() - _JOURNEY_SECONDS
        if seconds_left <= 0:
            return None
        # The limit also ends discord.py's own retries, which could otherwise land after a deadline.
        async with asyncio.timeout(min(seconds_left, _LONGEST_SECONDS)):
            if earlier:
                with suppress(discord.NotFound, discord.Forbidden):  # It was deleted, or its channel closed.
                    message = self._channel(earlier.channel).get_partial_message(earlier.message)
                    await message.edit(embed=embed, attachments=files, view=view)
                return Sent(post.key, earlier.channel, earlier.message, post.memo)
            roles = [discord.Object(post.ping_role)] if post.ping_role else []
            try:
                sent = await self._channel(channel).send(
                    f"<@&{post.ping_role}>" if roles else None,
                    embed=embed,
                    files=files,
                    view=view,
                    nonce=digest(channel, post.key),
                    allowed_mentions=discord.AllowedMentions(everyone=False, users=False, roles=roles),
                )
            except discord.NotFound as error:
                if error.code != _UNKNOWN_MESSAGE:
                    raise
                return Sent(post.key, channel, 0, post.memo)
        return Sent(post.key, channel, sent.id, post.memo)

    async def direct_channel(self, user: int) -> int:
        await self._take_turn()
        async with asyncio.timeout(_LONGEST_SECONDS):
            return (await self._client.create_dm(discord.Object(user))).id

    async def tell(self, user: int, card: Card) -> None:
        """A direct message, if the user takes them."""
        with suppress(discord.Forbidden, discord.NotFound):
            channel = await self.direct_channel(user)
            await self._take_turn()
            async with asyncio.timeout(_LONGEST_SECONDS):
                await self._channel(channel).send(embed=to_embed(card), nonce=digest(user, str(card.headline)))

    def _channel(self, channel: int) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(channel)

    async def _take_turn(self) -> None:
        now = time.monotonic()
        turn = max(now, self._free_at)
        self._free_at = turn + 1 / REQUESTS_A_SECOND
        await asyncio.sleep(turn - now)


def _tag_of(message: discord.Message) -> dict[str, str]:
    url = message.embeds[0].url if message.embeds else None
    tag = dict(parse_qsl(url.removeprefix(_TAG))) if url and url.startswith(_TAG) else {}
    return tag if "post" in tag else {}
