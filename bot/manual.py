"""The list of commands in the manual, from their definitions: python -m bot.manual > docs/commands.md"""

from bot.command import Command
from bot.commands.help import commands_by_topic, explain

_INTRODUCTION = """# Commands

<!-- Written by `python -m bot.manual > docs/commands.md`. -->

Each command works in Discord, in `touchline chat` and as `touchline ask "/picks position:MID"`. Outside Discord, the
first option needs no name: `/rate player Saka`. Names can be typed in any case, without accents, shortened, as initials
or slightly misspelt. Only the asker sees a private answer, and `share:true` shows a personal one to the channel.
"""


def commands_page() -> str:
    parts = [_INTRODUCTION]
    for topic, commands in commands_by_topic().items():
        parts += [f"## {topic}\n", *map(_entry, commands)]
    return "\n".join(parts)


def _entry(command: Command) -> str:
    audience = " Personal." if command.shareable else " Private." if command.private else ""
    options = "".join(f"- `{name}`: {explain(parameter)}\n" for name, parameter in command.parameters.items())
    return f"### /{command.name}\n\n{command.description}.{audience}\n" + f"\n{options}" * bool(options)


if __name__ == "__main__":
    print(commands_page(), end="")
