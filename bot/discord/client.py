"""The Discord client: its intents, its commands, and what it does on leaving a server."""

import asyncio
import json
import logging
from typing import Any

import discord
from discord import app_commands
from discord.ext.commands import CooldownMapping

from bot.app import App
from bot.context import TERMINAL
from bot.discord.render import problem_message
from bot.discord.replies import CommandButton
from bot.discord.slash import slash_commands
from pipeline.basis import digest

log = logging.getLogger(__name__)
COMMANDS_A_MINUTE = 30  # For each user.


class Touchline(discord.AutoShardedClient):
    def __init__(self, app: App, shard_count: int | None = None) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            guild_ready_timeout=0.3,  # Servers that arrive later are picked up when they do.
            shard_count=shard_count,
        )
        self.app = app
        self.turnstile = asyncio.Lock()
        self.cooldowns: CooldownMapping[Any] = CooldownMapping.from_cooldown(COMMANDS_A_MINUTE, 60, lambda i: i.user.id)
        self.tree = _Tree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
        )
        for command in slash_commands():
            self.tree.add_command(command)

    async def setup_hook(self) -> None:
        self.add_dynamic_items(CommandButton)
        # Discord caps syncs by the day, so it is told only when a definition has changed, here or there.
        definitions = json.dumps([command.to_dict(self.tree) for command in self.tree.get_commands()], sort_keys=True)
        current = digest(self.application_id, definitions)
        registered = {command.name for command in await self.tree.fetch_commands()}
        overwritten = registered != {command.name for command in self.tree.get_commands()}
        if overwritten or await self.app.records.note("commands") != current:
            await self.tree.sync()
            await self.app.records.save_note("commands", current)

    async def on_ready(self) -> None:
        log.info("Ready in %d servers.", len(self.guilds))
        records = self.app.records
        if not await records.note("application"):
            await records.save_note("application", str(self.application_id))
        # Another bot's token on the same data sees other servers, which says nothing about these.
        if await records.note("application") == str(self.application_id):
            for server in await records.servers():
                if server.guild != TERMINAL and not self.get_guild(server.guild):
                    await records.erase_server(server.guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.app.records.erase_server(guild.id)


class _Tree(app_commands.CommandTree[Touchline]):
    async def on_error(self, interaction: discord.Interaction[Touchline], error: app_commands.AppCommandError) -> None:
        log.error("A command failed outside its handler", exc_info=error)
        message = problem_message("Touchline could not run that command. Type it afresh, or tell its host.")
        if interaction.response.is_done():
            await interaction.followup.send(**message)
        elif interaction.type != discord.InteractionType.autocomplete:
            await interaction.response.send_message(**message)
