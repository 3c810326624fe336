"""How each of a few players' points may fall."""

from typing import TYPE_CHECKING

import numpy as np

from bot.charts.painter import label
from bot.charts.theme import MUTED, SERIES, WIDTH

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_TAIL = 0.005  # Of the chances, left off each end.
_TALLEST = 0.4  # A player who is sure to score nothing must not flatten the rest.


def draw_spreads(
    figure: "Figure", when: str, least: int, players: tuple[tuple[str, float, tuple[float, ...]], ...]
) -> None:
    """Each player is his name, his expected points and his chance of each score from `least` up."""
    figure.set_size_inches(WIDTH, 0.9 + 0.8 * len(players))
    axes = figure.add_subplot()
    tallest = min(max(max(chances) for *_, chances in players), _TALLEST)
    ends = [least + np.searchsorted(np.cumsum(chances), [_TAIL, 1 - _TAIL]) for *_, chances in players]
    for row, ((name, xp, chances), colour) in enumerate(zip(players, SERIES, strict=False)):
        heights = 0.85 * np.minimum(np.array(chances) / tallest, 1)
        axes.vlines(least + np.arange(len(chances)), -row, heights - row, colour, linewidth=200 / (np.ptp(ends) + 4))
        axes.axhline(-row, color=MUTED, linewidth=0.5)
        text = f"{label(name, 20)}\n{xp:.1f} expected"
        axes.text(1, 0.85 - row, text, color=colour, ha="right", va="top", transform=axes.get_yaxis_transform())
    axes.set(title=f"Chance of each score, {when}", xlabel="Points", yticks=[], ylim=(1 - len(players), 0.95))
    axes.set_xlim(int(np.min(ends)) - 1, int(np.max(ends)) + 3)
    axes.locator_params(axis="x", integer=True)
    axes.spines["left"].set_visible(False)
