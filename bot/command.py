"""A command is defined once, as a function from typed options to a card. Discord and the terminal both run it."""

import inspect
import logging
import pkgutil
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import TypeVar

from bot.cards import Card
from bot.context import Context
from bot.options import Parameter
from game.errors import Problem

log = logging.getLogger(__name__)
T = TypeVar("T")
Handler = Callable[..., Awaitable[Card]]

ADMIN_GROUP = "setup"
GROUPS = {
    "rate": "Ratings for players, matches and your team",
    "league": "Your mini-league",
    ADMIN_GROUP: "Set Touchline up for this server",
}


@dataclass(frozen=True)
class Command:
    name: str  # Such as "picks", or "rate player" within one of GROUPS.
    description: str
    handler: Handler
    parameters: dict[str, Parameter]
    private: bool  # Only the asker sees the answer.
    shareable: bool  # Private, unless the asker sets Discord's `share` option.
    only_if_linked: bool  # It is private only for those with a linked team, as for others it is not personal.

    @property
    def admin(self) -> bool:
        return self.name.split()[0] == ADMIN_GROUP

    async def is_private(self, context: Context) -> bool:
        return self.private and (not self.only_if_linked or await context.app.records.link(context.user) is not None)

    async def run(self, context: Context, texts: Mapping[str, str]) -> Card:
        """Answer, or raise a Problem that is fit to show."""
        try:
            return context.stamp(await self.handler(context, **self._read(context, texts)))
        except Problem:
            raise
        except Exception as error:
            log.exception("/%s failed", self.name)
            raise Problem("Something went wrong inside Touchline. Its host can find the cause in the log.") from error

    def _read(self, context: Context, texts: Mapping[str, str]) -> dict[str, object]:
        if self.admin and context.guild is None:
            raise Problem(f"/{self.name} works only in a server that has added Touchline.")
        if self.admin and not context.manages_server:
            raise Problem(f"/{self.name} needs the Manage Server permission. Ask an admin to run it.")
        values = {}
        for name, parameter in self.parameters.items():
            if text := texts.get(name, "").strip():
                values[name] = parameter.read(context, text)
            elif parameter.required:
                raise Problem(f"/{self.name} needs {name}: {parameter.option.description}.")
        return values


def command(
    name: str, description: str, *, private: bool = False, shareable: bool = False, only_if_linked: bool = False
) -> Callable[[Handler], Command]:
    """Declare a command in any module of bot.commands. After `context`, each parameter is an annotated `Option`."""

    def declare(handler: Handler) -> Command:
        _, *options = inspect.signature(handler, eval_str=True).parameters.values()
        parameters = {option.name: Parameter.of(option) for option in options}
        return Command(name, description, handler, parameters, private or shareable, shareable, only_if_linked)

    return declare


@cache
def all_commands() -> dict[str, Command]:
    return dict(sorted({found.name: found for found in declared_in("bot.commands", Command)}.items()))


def declared_in(package: str, kind: type[T]) -> list[T]:
    """Every top-level object of a kind in a package's modules, so that adding one touches one file."""
    names = [module.name for module in pkgutil.iter_modules(import_module(package).__path__, f"{package}.")]
    return [found for name in names for found in vars(import_module(name)).values() if isinstance(found, kind)]
