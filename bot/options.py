"""A command's options: how each is declared, read from text and completed."""

import inspect
import math
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from types import NoneType, UnionType
from typing import Any, Literal, NewType, Union, get_args, get_origin

from bot.context import Context
from bot.names import clubs_of, players_of, simplify
from bot.words import listing
from game.errors import Problem
from game.records import Club, Player, Position

ChannelId = NewType("ChannelId", int)
RoleId = NewType("RoleId", int)
LONGEST_VALUE = 300
_POSITION_WORDS = {
    Position.GKP: ["gk", "goalkeeper", "keeper"],
    Position.DEF: ["defender", "defence"],
    Position.MID: ["midfielder", "midfield"],
    Position.FWD: ["forward", "striker", "attacker"],
}
_YES_OR_NO = dict.fromkeys(["true", "yes", "on"], True) | dict.fromkeys(["false", "no", "off"], False)


@dataclass(frozen=True)
class Option:
    """Goes in a parameter's `Annotated` type.

    The type may be str, int, float, bool, a Literal of strings, Position, Player, Club, list[Player] (typed with
    commas), ChannelId or RoleId. A parameter with a default is optional.
    """

    description: str
    least: float | None = None
    most: float | None = None
    suggest: Callable[[Context, str], Awaitable[list[str]]] | None = None  # Completes a str. It must not wait on FPL.


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: Any
    option: Option
    required: bool

    @classmethod
    def of(cls, declared: inspect.Parameter) -> "Parameter":
        kind, option = get_args(declared.annotation)
        if get_origin(kind) in (Union, UnionType):
            (kind,) = (member for member in get_args(kind) if member is not NoneType)
        return cls(declared.name, kind, option, declared.default is inspect.Parameter.empty)

    @property
    def choices(self) -> list[str]:
        if self.kind is Position:
            return [position.name for position in Position]
        return list(get_args(self.kind)) if get_origin(self.kind) is Literal else []

    @property
    def completes(self) -> bool:
        return bool(self.option.suggest) or self.kind in (Player, Club, list[Player])

    def read(self, context: Context, text: str) -> Any:
        if len(text) > LONGEST_VALUE:
            raise Problem(f"{self.name} is too long: the limit is {LONGEST_VALUE} characters.")
        if self.kind is Player:
            return players_of(context.snapshot).find(text)
        if self.kind == list[Player]:
            return list(dict.fromkeys(players_of(context.snapshot).find(name) for name in _split(text) if name))
        if self.kind is Club:
            return clubs_of(context.snapshot).find(text)
        if self.kind in (int, float, ChannelId, RoleId):
            return self._number(text)
        return text if self.kind is str else self._choice(text)

    async def suggest(self, context: Context, text: str) -> list[str]:
        text = text[:LONGEST_VALUE]
        if self.option.suggest:
            return await self.option.suggest(context, text)
        if self.kind == list[Player]:
            *earlier, last = _split(text)
            return [", ".join([*earlier, label]) for label in players_of(context.snapshot).suggest(last)]
        if self.completes:
            return (players_of if self.kind is Player else clubs_of)(context.snapshot).suggest(text)
        choices = ["true", "false"] if self.kind is bool else self.choices
        return [choice for choice in choices if choice.lower().startswith(text.lower())]

    def _choice(self, text: str) -> Any:
        meanings: dict[str, Any] = {simplify(choice): choice for choice in self.choices}
        if self.kind is bool:
            meanings = _YES_OR_NO
        elif self.kind is Position:
            meanings = {
                w + s: p for p, more in _POSITION_WORDS.items() for w in (p.name.lower(), *more) for s in ("", "s")
            }
        if simplify(text) not in meanings:
            raise Problem(f"{self.name} must be {listing(self.choices or ['true', 'false'], 'or')}, not '{text}'.")
        return meanings[simplify(text)]

    def _number(self, text: str) -> float:
        # As prices and ownership are written: £7.5m, 7,5 or 10%.
        digits = re.sub(r",(?=\d\d?$)", ".", text.lower().strip("£m% "))
        try:
            number = float(digits) if self.kind is float else int(digits.removeprefix("gw"))
        except ValueError:
            number = math.nan
        least, most = self.option.least, self.option.most
        if not (-1e19 if least is None else least) <= number <= (1e19 if most is None else most):
            noun = "a number" if self.kind is float else "a whole number"
            limits = f" from {least:g}" if least is not None else ""
            limits += f" up to {most:g}" if most is not None else ""
            raise Problem(f"{self.name} must be {noun}{limits}, not '{text}'.")
        return number


def _split(text: str) -> list[str]:
    return [name.strip() for name in re.split("[,;]", text)]
