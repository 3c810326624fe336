"""Slash commands as one line of text, as typed in a terminal or kept in a button."""

import re

from rapidfuzz import fuzz, process

from bot.cards import Card
from bot.command import Command, all_commands
from bot.context import Context
from bot.words import listing
from game.errors import Problem

LONGEST_LINE = 2000
# A word and a colon start an option, unless they start a URL.
_OPTION = re.compile(r"(?:^|(?<=\s))([A-Za-z_-]+)\s*:(?!//)")


async def answer_line(context: Context, line: str) -> Card:
    command, texts = parse(line)
    return await command.run(context, texts)


def parse(line: str) -> tuple[Command, dict[str, str]]:
    if len(line) > LONGEST_LINE:
        raise Problem(f"That command is too long: the limit is {LONGEST_LINE} characters.")
    command, rest = split_command(line)
    return command, {name: text.strip().strip('"“”') for name, text in split_options(command, rest).items()}


def split_command(line: str) -> tuple[Command, str]:
    commands, words = all_commands(), line.strip().removeprefix("/").split()
    for length in (2, 1):
        if command := commands.get(" ".join(words[:length]).lower()):
            return command, " ".join(words[length:])
    first = words[0].lower() if words else ""
    if group := [f"/{name}" for name in commands if name.startswith(f"{first} ")]:
        raise Problem(f"Say which one: {listing(group, 'or')}.")
    close = process.extractOne(first, list(commands), scorer=fuzz.ratio, score_cutoff=70)
    raise Problem(f"There is no /{first} command. " + (f"Did you mean /{close[0]}?" if close else "Try /help."))


def split_options(command: Command, text: str) -> dict[str, str]:
    """Each option's text, in the order typed. Text before any option's name belongs to the first option."""
    bare, *named = _OPTION.split(text)
    if bare.strip() and not command.parameters:
        raise Problem(f"/{command.name} takes no options.")
    texts = {next(iter(command.parameters)): bare} if bare.strip() else {}
    for typed, value in zip(named[::2], named[1::2], strict=True):
        name = typed.lower().replace("-", "_")
        if name in texts:
            raise Problem(f"{name} is given twice.")
        if name not in command.parameters and not (name == "share" and command.shareable):
            known = f"It takes {listing(list(command.parameters))}." if command.parameters else "It takes none."
            raise Problem(f"/{command.name} has no option called '{typed}'. {known}")
        texts[name] = value
    return texts
