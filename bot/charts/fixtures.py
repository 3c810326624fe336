"""A heat map of clubs by gameweek. Every cell shows its number too."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from bot.charts.theme import GREEN, GROUND, INK, MUTED, PANEL, WIDTH

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Cell(NamedTuple):
    opponents: tuple[str, ...]  # In capitals at home. None in a blank.
    value: float


def draw_fixtures(
    figure: "Figure",
    noun: str,
    gameweeks: tuple[int, ...],
    clubs: tuple[tuple[str, tuple[Cell, ...]], ...],
    chances: bool,
) -> None:
    from matplotlib.colors import LinearSegmentedColormap

    figure.set_layout_engine("none")  # Laying out so much text would take longer than drawing it.
    figure.set_size_inches(WIDTH, WIDTH)  # Discord shrinks a picture that is any taller.
    axes = figure.add_axes((0.1, 0.005, 0.89, 0.87))
    values = np.array([[cell.value if cell.opponents else np.nan for cell in cells] for _, cells in clubs])
    low, high = np.nanquantile([*values.ravel(), np.nan_to_num(values).max()], [0.03, 0.95])
    heat = ((values - low) / (high - low + 1e-9)).clip(0, 1)
    colours = LinearSegmentedColormap.from_list("heat", [PANEL, GREEN])
    axes.pcolormesh(heat, cmap=colours, vmin=0, vmax=1, edgecolors=GROUND, linewidth=1)
    size = min(9, 51 / len(gameweeks))
    for row, (club, cells) in enumerate(clubs):
        figure.text(
            0, row + 0.53, f"{club} ", ha="right", va="center", size=8.5, weight="bold", transform=axes.transData
        )
        for column, (opponents, value) in enumerate(cells):
            number = f"{value:.0%}" if chances and len(opponents) == 1 else f"{value:.1f}"
            text = " ".join(["+".join(opponents), number]) if opponents else "blank"
            colour = GROUND if heat[row, column] > 0.6 else INK if opponents else MUTED
            style = {"size": size * min(1, 7.7 / len(text)), "color": colour}
            axes.text(column + 0.5, row + 0.53, text, style, ha="center", va="center")
    for column, gameweek in enumerate(gameweeks):
        axes.text(column + 0.5, -0.2, f"GW{gameweek}", color=MUTED, ha="center", size=size)
    figure.text(0.02, 0.985, f"Expected {noun}", va="top", size=11, weight="bold")
    figure.text(0.99, 0.98, "HOME, away", ha="right", va="top", size=9, color=MUTED)
    axes.invert_yaxis()
    axes.set_axis_off()
