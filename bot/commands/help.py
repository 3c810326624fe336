"""/help: what the commands do, from their own definitions."""

from typing import Annotated

from bot.cards import Card, Line, Section, Strong
from bot.command import Command, all_commands, command
from bot.context import Context
from bot.options import Option, Parameter
from bot.parsing import split_command
from bot.words import listing

# By the first words of a command's name. A command that is not named here is about players.
_TOPICS = {
    "Players and matches": (),
    "Your team": ("link", "unlink", "rate team", "transfers", "wildcard", "chips", "remind"),
    "Your league": ("league", "live", "news"),
    "For admins": ("setup",),
}


def commands_by_topic() -> dict[str, list[Command]]:
    topics: dict[str, list[Command]] = {topic: [] for topic in _TOPICS}
    for name, found in all_commands().items():
        topic = next((topic for topic, starts in _TOPICS.items() if name.startswith(starts)), next(iter(_TOPICS)))
        topics[topic].append(found)
    return topics


def explain(parameter: Parameter) -> str:
    description = parameter.option.description
    choices = f": {listing(parameter.choices, 'or')}" if parameter.choices else ""
    return description[0].upper() + description[1:] + choices + " (required)" * parameter.required


async def _command_names(_: Context, text: str) -> list[str]:
    return [name for name in all_commands() if text.strip("/ ").lower() in name]


@command("help", "What Touchline can do", private=True)
async def show_help(
    context: Context,
    command: Annotated[str | None, Option("A command to explain, with its options", suggest=_command_names)] = None,
) -> Card:
    if command:
        found, _ = split_command(command)
        options: list[Line] = [(Strong(name), f": {explain(option)}") for name, option in found.parameters.items()]
        data = {"command": found.name, "options": list(found.parameters)}
        return Card(f"/{found.name}", f"{found.description}.", [Section("Options", options)], data=data)
    sections = [
        Section(topic, [(Strong(f"/{found.name}"), f" {found.description}") for found in commands])
        for topic, commands in commands_by_topic().items()
    ]
    return Card(
        "Touchline",
        "Forecasts and advice for Fantasy Premier League. Start with /captain or /picks.",
        sections,
        ["Pts on a card means expected points. /help with a command's name lists its options."],
        data={"commands": list(all_commands())},
    )
