"""Discord's slash commands, built from the commands' own definitions."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands

from bot.command import ADMIN_GROUP, GROUPS, Command, all_commands
from bot.discord.replies import Interaction, context_of, reply
from bot.options import LONGEST_VALUE, ChannelId, Parameter, RoleId
from game.errors import Problem

_MOST_CHOICES, _LONGEST_CHOICE = 25, 100
_SHARE = "Show the answer to everyone here"


def slash_commands() -> list[app_commands.Command[Any, ..., None] | app_commands.Group]:
    groups = {name: app_commands.Group(name=name, description=description) for name, description in GROUPS.items()}
    # Discord ignores default permissions on subcommands, which is why admins have a group of their own.
    admin = groups[ADMIN_GROUP]
    admin.default_permissions = discord.Permissions(manage_guild=True)
    admin.allowed_contexts = app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False)
    admin.allowed_installs = app_commands.AppInstallationType(guild=True, user=False)
    alone = []
    for command in all_commands().values():
        group, _, name = command.name.rpartition(" ")
        slash = _slash_command(name, command)
        if group:
            groups[group].add_command(slash)
        else:
            alone.append(slash)
    return [*alone, *(group for group in groups.values() if group.commands)]


def _slash_command(name: str, command: Command) -> app_commands.Command[Any, ..., None]:
    async def callback(interaction: Interaction, **values: Any) -> None:
        shared = values.pop("share", None)
        texts = {option: str(getattr(value, "id", value)) for option, value in values.items() if value is not None}
        await reply(
            interaction, command, texts, private=not shared and await command.is_private(context_of(interaction))
        )

    options = {p.name: (_discord_type(p), p.required, p.option.description) for p in command.parameters.values()}
    if command.shareable:
        options["share"] = (bool, False, _SHARE)
    # discord.py reads a command's options from its callback's signature.
    declared = [
        inspect.Parameter(
            option,
            inspect.Parameter.KEYWORD_ONLY,
            annotation=kind,
            default=inspect.Parameter.empty if required else None,
        )
        for option, (kind, required, _) in options.items()
    ]
    first = inspect.Parameter("interaction", inspect.Parameter.POSITIONAL_OR_KEYWORD)
    vars(callback).update(__signature__=inspect.Signature([first, *declared]))
    app_commands.describe(**{option: text[0].upper() + text[1:] for option, (_, _, text) in options.items()})(callback)
    for option, parameter in command.parameters.items():
        if parameter.choices:
            app_commands.choices(**{option: _choices(parameter.choices)})(callback)
        elif parameter.completes:
            app_commands.autocomplete(**{option: _completer(parameter)})(callback)
    return app_commands.Command(name=name, description=command.description, callback=callback)


def _discord_type(parameter: Parameter) -> Any:
    native: dict[Any, Any] = {bool: bool, ChannelId: discord.TextChannel, RoleId: discord.Role}
    ranged: Any = app_commands.Range
    least, most = parameter.option.least, parameter.option.most
    if parameter.kind in (int, float):
        return parameter.kind if least is None and most is None else ranged[parameter.kind, least, most]
    return native.get(parameter.kind) or (str if parameter.choices else ranged[str, 1, LONGEST_VALUE])


def _completer(parameter: Parameter) -> Callable[..., Any]:
    async def complete(interaction: Interaction, text: str) -> list[app_commands.Choice[str]]:
        with suppress(Problem):
            return _choices(await parameter.suggest(context_of(interaction), text))
        return []

    return complete


def _choices(labels: list[str]) -> list[app_commands.Choice[str]]:
    fitting = [label for label in labels if 0 < len(label) <= _LONGEST_CHOICE][:_MOST_CHOICES]
    return [app_commands.Choice(name=label, value=label) for label in fitting]
