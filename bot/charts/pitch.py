"""Players in rows on a pitch: one team with its bench, or two teams face to face."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from bot.charts.painter import label
from bot.charts.theme import AMBER, GROUND, INK, MUTED, PANEL, WIDTH

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_GRASS, _CHALK = "#1d5c3f", "#4b8a6b"
_ROW_INCHES, _TITLE_ROWS = 0.78, 0.45


@dataclass(frozen=True)
class Shirt:
    name: str
    number: str  # Such as his expected points or rating.
    caption: str = ""  # Such as his fixture.
    badge: str = ""  # "C", "V" or "!".
    colour: str = INK


Row = tuple[Shirt, ...]


def draw_pitch(figure: "Figure", title: str, rows: tuple[Row, ...], bench: Row = ()) -> None:
    """`rows` run from the top of the picture down."""
    depth = len(rows) + bool(bench)
    figure.set_layout_engine("none")
    figure.set_size_inches(WIDTH, _ROW_INCHES * (depth + _TITLE_ROWS))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, 1), ylim=(depth, -_TITLE_ROWS))
    axes.set_axis_off()
    axes.text(0.02, -_TITLE_ROWS / 2, label(title, 44), fontsize=11, fontweight="bold", va="center")
    axes.axhspan(0, len(rows), color=_GRASS)
    top, bottom = 0.04, len(rows) - 0.04
    axes.plot([0.01, 0.99, 0.99, 0.01, 0.01], [top, top, bottom, bottom, top], color=_CHALK, lw=1)
    axes.plot([0.27, 0.27, 0.73, 0.73], [top, 1, 1, top], color=_CHALK, lw=1)
    if bench:
        axes.axhspan(len(rows), depth, color=PANEL)
    else:
        axes.plot([0.01, 0.99], [depth / 2] * 2, color=_CHALK, lw=1)
        axes.plot([0.27, 0.27, 0.73, 0.73], [bottom, depth - 1, depth - 1, bottom], color=_CHALK, lw=1)
    for top, row in enumerate((*rows, bench)):
        _draw_row(axes, row, top)


def _draw_row(axes: "Axes", row: Row, top: float) -> None:
    slots = max(len(row), 4)
    places = [0.5 + (place - (len(row) - 1) / 2) * 0.98 / slots for place in range(len(row))]
    axes.scatter(places, [top + 0.32] * len(row), s=620, c=[shirt.colour for shirt in row], zorder=3, linewidths=0)
    for x, shirt in zip(places, row, strict=True):
        axes.text(x, top + 0.33, shirt.number, color=GROUND, fontsize=9.5, fontweight="bold", ha="center", va="center")
        axes.text(x, top + 0.69, label(shirt.name, 56 // slots), fontsize=9, ha="center", va="center")
        axes.text(x, top + 0.87, shirt.caption, color=MUTED, fontsize=7.5, ha="center", va="center")
        if shirt.badge:
            ring = {"boxstyle": "circle,pad=0.2", "facecolor": AMBER, "edgecolor": GROUND}
            axes.text(
                x + 0.04, top + 0.2, shirt.badge, color=GROUND, fontsize=8, fontweight="bold", bbox=ring, zorder=4
            )
