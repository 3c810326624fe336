"""A card: what a command or post has to say, whatever screen it is shown on.

All strings are plain text. Each screen escapes them, so users' text can be put anywhere.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal


@dataclass(frozen=True)
class When:
    """A moment, shown in each reader's own time zone."""

    moment: datetime
    relative: bool = False


@dataclass(frozen=True)
class Mention:
    kind: Literal["channel", "role"]
    id: int


@dataclass(frozen=True)
class Strong:
    text: str


Piece = str | When | Mention | Strong
Line = Piece | tuple[Piece, ...]


@dataclass(frozen=True)
class Table:
    """Shown in monospace, at most 36 characters wide: the widest left-aligned column is cut to fit."""

    columns: Sequence[str]
    align: str  # "<" or ">" for each column.
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Section:
    title: str
    body: Table | Sequence[Line]  # A section with no rows or lines is not shown.


@dataclass(frozen=True)
class Chart:
    """Drawn on demand as `draw(figure, *data)`. Equal charts are drawn once, so `data` must be hashable."""

    draw: Callable[..., None]
    data: tuple[Hashable, ...]
    description: str  # For those who cannot see it.


@dataclass(frozen=True)
class Button:
    """Runs a command, and puts its answer in place of the card. It keeps working after a restart."""

    label: str
    command: str  # As typed, such as "/league table league:5 page:2". At most 100 characters.


@dataclass(frozen=True)
class Card:
    title: str
    headline: Line  # The answer, in a sentence.
    sections: Sequence[Section] = ()
    notes: Sequence[Line] = ()
    chart: Chart | None = None
    buttons: Sequence[Button] = ()
    data: dict[str, Any] = field(default_factory=dict)  # For --json, with the answer's subject first.
    # These three are filled in by `Context.stamp`.
    warnings: Sequence[Line] = ()
    as_of: datetime | None = None
    simulated: bool = False


def pieces(line: Line) -> tuple[Piece, ...]:
    return line if isinstance(line, tuple) else (line,)
