"""A player's last ten ratings, and the one predicted for his next match."""

from typing import TYPE_CHECKING

from bot.charts.painter import label
from bot.charts.theme import BLUE, GREEN, GROUND

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def draw_ratings(figure: "Figure", name: str, past: tuple[tuple[str, float], ...], predicted: float | None) -> None:
    """Each past match is its label and its rating."""
    figure.set_layout_engine("none")
    axes = figure.add_axes((0.02, 0.17, 0.96, 0.71))
    labels, ratings = zip(*past, *[("Next", predicted)] * (predicted is not None), strict=True)
    last = len(past)
    axes.plot(ratings[:last], color=BLUE, marker="o")
    if predicted is not None:
        axes.plot([last - 1, last], ratings[-2:], color=GREEN, linestyle=":")
        axes.plot(last, predicted, color=GREEN, marker="D", markersize=8)
    backing = {"facecolor": GROUND, "edgecolor": "none", "pad": 0.5}
    for place, rating in enumerate(ratings):
        lift = (
            -15 if rating < min(ratings[max(place - 1, 0) : place + 2]) + 1e-9 else 8
        )  # Under a dip, clear of the line.
        axes.annotate(
            f"{rating:.1f}", (place, rating), (0, lift), textcoords="offset points", ha="center", bbox=backing
        )
    axes.set_xticks(range(len(labels)), labels, fontsize=8)
    axes.set(
        title=f"{label(name, 20)}: match ratings", ylim=(min(ratings) - 0.7, max(8, max(ratings) + 0.6)), yticks=[]
    )
    axes.spines["left"].set_visible(False)
