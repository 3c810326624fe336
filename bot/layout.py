"""Plain text made safe to show, and tables laid out for a phone."""

import re
import unicodedata

from rich.cells import cell_len, set_cell_size

from bot.cards import Table

TABLE_WIDTH = 36
_NARROWEST = 6
_LEFT_TO_RIGHT = "\u200e"
# Control characters and line breaks, and the marks that reorder the text around them.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_HIDDEN = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def clean(text: str) -> str:
    return _HIDDEN.sub("", _CONTROLS.sub(" ", text))


def fence_off(text: str) -> str:
    """Stops a right-to-left name from swapping places with the numbers after it."""
    backwards = not text.isascii() and any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text)
    return f"{_LEFT_TO_RIGHT}{text}{_LEFT_TO_RIGHT}" if backwards else text


def shorten(text: str, width: int) -> str:
    return text if cell_len(text) <= width else set_cell_size(text, width - 1).rstrip() + "…"


def table_lines(table: Table) -> list[str]:
    rows = [[clean(cell) for cell in row] for row in (table.columns, *table.rows) if any(row)]
    widths = [max(cell_len(row[column]) for row in rows) for column in range(len(table.align))]
    flexible = [column for column, side in enumerate(table.align) if side == "<"]
    for _ in range(sum(widths) + len(widths) - 1 - TABLE_WIDTH if flexible else 0):
        widest = max(flexible, key=widths.__getitem__)
        if widths[widest] <= _NARROWEST:
            break
        widths[widest] -= 1
    return [" ".join(map(_cell, row, widths, table.align)).rstrip() for row in rows]


def _cell(text: str, width: int, side: str) -> str:
    text = shorten(text, width)
    padding = " " * (width - cell_len(text))
    return fence_off(text) + padding if side == "<" else padding + fence_off(text)
