"""Touchline's error and FPL's, week by week."""

from typing import TYPE_CHECKING

from bot.charts.theme import AMBER, GREEN

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def draw_accuracy(figure: "Figure", *weeks: tuple[int, float, float]) -> None:
    """Each week is its number, Touchline's error and FPL's."""
    axes = figure.add_subplot()
    gameweeks, ours, theirs = zip(*weeks, strict=True)
    axes.plot(gameweeks, ours, color=GREEN, marker="o", markersize=4, label="Touchline")
    axes.plot(gameweeks, theirs, color=AMBER, marker="s", markersize=4, linestyle="--", label="FPL's own")
    axes.set(
        title="Error in points: lower is better", xlabel="Gameweek", xlim=(gameweeks[0] - 0.7, gameweeks[-1] + 0.7)
    )
    axes.locator_params(axis="x", integer=True, min_n_ticks=1)
    axes.margins(y=0.3)
    axes.grid(axis="y")
    axes.legend(ncols=2, loc="upper left")
