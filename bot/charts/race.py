"""The race for a league's title, week by week."""

from typing import TYPE_CHECKING

import numpy as np

from bot.charts.painter import label
from bot.charts.theme import GRID, SERIES, WIDTH

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_LABEL_GAP = 0.085  # Of the chart's height.


def draw_race(figure: "Figure", first: int, *teams: tuple[str, str, tuple[int, ...]]) -> None:
    """Each team is its name, its chance of the title, and its points above the league's average from week `first`."""
    figure.set_size_inches(WIDTH, 3)
    axes = figure.add_subplot()
    weeks = first + np.arange(len(teams[0][2]))
    axes.axhline(0, color=GRID, linewidth=1)
    for order, ((_, _, leads), colour) in enumerate(zip(teams, SERIES, strict=False)):
        axes.plot(weeks, leads, color=colour, marker="o", markevery=[-1], markersize=4, zorder=9 - order)
    low, high = axes.get_ylim()
    heights = np.array([(leads[-1] - low) / (high - low) for *_, leads in teams])
    downwards = np.argsort(-heights, kind="stable")
    steps = _LABEL_GAP * np.arange(len(teams))
    heights[downwards] = np.maximum(np.minimum.accumulate(heights[downwards] + steps), steps[-1]) - steps
    for (name, chance, leads), colour, height in zip(teams, SERIES, heights, strict=False):
        axes.annotate(
            f"{chance} {label(name, 14)}",
            (weeks[-1], leads[-1]),
            (1.06, height),
            textcoords="axes fraction",
            color=colour,
            va="center",
            arrowprops={"arrowstyle": "-", "color": colour, "linewidth": 0.6, "linestyle": ":", "relpos": (0, 0.5)},
        )
    axes.set(title="The race, and title chances", xlabel="Gameweek", ylabel="Points above the average")
    axes.locator_params(integer=True, nbins=6)
