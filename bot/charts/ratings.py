"""A player's last ten ratings, and the one predicted for his next match."""

from typing import TYPE_CHECKING

from bot.charts.painter import label
from bot.charts.theme import BLUE, GREEN

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def draw_ratings(figure: "Figure", name: str, past: tuple[tuple[str, float], ...], coming: tuple[str, float]) -> None:
    """Each match is its label and its rating."""
    axes = figure.add_subplot()
    labels, ratings = zip(*past, coming, strict=True)
    last = len(past)
    axes.plot(ratings[:last], color=BLUE, marker="o")
    axes.plot([last - 1, last], ratings[-2:], color=GREEN, linestyle=":")
    axes.plot(last, ratings[last], color=GREEN, marker="D", markersize=8)
    for place, rating in enumerate(ratings):
        axes.annotate(f"{rating:.1f}", (place, rating), xytext=(0, 7), textcoords="offset points", ha="center", size=9)
    axes.set_xticks(range(last + 1), labels, fontsize=8)
    axes.set(title=f"{label(name, 20)}: match ratings", ylim=(min(5.5, min(ratings) - 0.3), max(8, max(ratings) + 0.6)))
    axes.yaxis.set_visible(False)
    axes.spines["left"].set_visible(False)
