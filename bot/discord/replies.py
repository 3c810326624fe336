"""Answering an interaction in time: at once if the answer is quick, and after an acknowledgement if not."""

import asyncio
import logging
import math
import re
from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, Self, TypeAlias

import discord

from bot.cards import Card
from bot.command import Command
from bot.context import Context
from bot.discord.permissions import obstacle_to_posting
from bot.discord.render import escape, problem_message, to_embed, to_files
from bot.parsing import parse
from game.errors import Problem

if TYPE_CHECKING:
    pass

if TYPE_CHECKING:
    from bot.discord.client import Touchline

log = logging.getLogger(__name__)
Interaction: TypeAlias = "discord.Interaction[Touchline]"
_QUICK_SECONDS = 0.8  # Discord allows three, the journey there and back included.
_PROGRESS_SECONDS = 2
_LONGEST_SECONDS = 14 * 60  # An interaction's token lasts 15 minutes.


def context_of(interaction: Interaction) -> Context:
    guild = interaction.client.get_guild(interaction.guild_id or 0)
    return Context(
        interaction.client.app,
        user=interaction.user.id,
        guild=guild.id if guild else None,
        channel=interaction.channel_id or 0,
        manages_server=interaction.permissions.manage_guild,
        obstacle_to_posting=partial(obstacle_to_posting, guild),
    )


async def reply(
    interaction: Interaction, command: Command, texts: Mapping[str, str], *, private: bool, in_place: bool = False
) -> None:
    """`in_place` puts the answer in the message whose button was pressed. A failure is always private."""
    context, progress = context_of(interaction), [""]
    context.progress = partial(progress.__setitem__, 0)
    work = asyncio.create_task(_prepare(interaction, command, context, texts))
    try:
        await asyncio.wait([work], timeout=_QUICK_SECONDS)
        if not work.done():
            await interaction.response.defer(ephemeral=private, thinking=not in_place)
            await _show_progress(interaction, work, progress)
        try:
            await _answer(interaction, *work.result(), private=private, in_place=in_place)
        except Problem as problem:
            await _refuse(interaction, str(problem), private=private, in_place=in_place)
    except discord.HTTPException as error:
        log.warning("The answer to /%s could not be delivered: %s", command.name, error)
    finally:
        work.cancel()


async def _prepare(
    interaction: Interaction, command: Command, context: Context, texts: Mapping[str, str]
) -> tuple[Card, list[discord.File]]:
    if wait := interaction.client.cooldowns.update_rate_limit(interaction):
        raise Problem(f"That is a lot of commands in a minute. Try again in {math.ceil(wait)} seconds.")
    # One command starts for each turn of the event loop, so that a burst cannot hold up acknowledgements.
    async with interaction.client.turnstile:
        await asyncio.sleep(0)
    try:
        async with asyncio.timeout(_LONGEST_SECONDS):
            card = await command.run(context, texts)
    except TimeoutError:
        raise Problem("That took too long. Try again in a few minutes.") from None
    return card, await to_files(card)


async def _show_progress(interaction: Interaction, work: asyncio.Task[Any], progress: list[str]) -> None:
    shown = ""
    while not (await asyncio.wait([work], timeout=_PROGRESS_SECONDS))[0]:
        if progress[0] != shown:
            shown = progress[0]
            await interaction.edit_original_response(content=escape(shown))


async def _answer(
    interaction: Interaction, card: Card, files: list[discord.File], *, private: bool, in_place: bool
) -> None:
    embed, view = to_embed(card), to_view(card)
    if interaction.response.is_done():
        await interaction.edit_original_response(content=None, embed=embed, attachments=files, view=view)
    elif in_place:
        await interaction.response.edit_message(embed=embed, attachments=files, view=view)
    else:
        await interaction.response.send_message(embed=embed, files=files, view=view, ephemeral=private)


async def _refuse(interaction: Interaction, sentence: str, *, private: bool, in_place: bool) -> None:
    message = problem_message(sentence)
    if not interaction.response.is_done():
        await interaction.response.send_message(**message)
    elif in_place:
        await interaction.followup.send(**message)
    elif private:
        await interaction.edit_original_response(content=message["content"])
    else:
        # A public "thinking" cannot be made private, and until it is ended a follow-up would only take its place.
        await interaction.edit_original_response(content="That did not work.")
        await interaction.followup.send(**message)
        await interaction.delete_original_response()


class CommandButton(discord.ui.DynamicItem[discord.ui.Button[discord.ui.View]], template="(?s)/.*"):
    """Its id is the command that it runs, so it needs no memory and outlives a restart."""

    def __init__(self, label: str, line: str) -> None:
        super().__init__(discord.ui.Button(label=label[:80], custom_id=line))

    @classmethod
    async def from_custom_id(cls, interaction: discord.Interaction[Any], item: Any, match: re.Match[str], /) -> Self:
        return cls(item.label, match[0])

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        try:
            command, texts = parse(self.custom_id)
        except Problem as problem:
            await interaction.response.send_message(**problem_message(str(problem)))
            return
        # Automatic posts, and personal answers that were shared, are not for others to replace.
        message = interaction.message
        replaceable = message and message.interaction_metadata and (message.flags.ephemeral or not command.private)
        await reply(interaction, command, texts, private=True, in_place=bool(replaceable))


def to_view(card: Card) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for line, label in {button.command: button.label for button in card.buttons}.items():
        view.add_item(CommandButton(label, line))
    return view
