"""The race for the Golden Boot: goals so far, and where each player may finish."""

from typing import TYPE_CHECKING

from bot.charts.painter import label
from bot.charts.theme import BLUE, GREEN, INK, WIDTH
from game.outlook import SeasonGoals

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def draw_scorers(figure: "Figure", *players: tuple[str, SeasonGoals]) -> None:
    height = 0.85 + 0.24 * len(players)
    figure.set_layout_engine("none")  # Measuring every label would take as long as drawing them.
    figure.set_size_inches(WIDTH, height)
    axes = figure.add_axes((0.29, 0.3 / height, 0.68, 1 - 0.85 / height), ylim=(len(players) - 0.5, -0.5), yticks=[])
    rows, outlooks = range(len(players)), [goals for _, goals in players]
    for row, (name, _) in enumerate(players):
        axes.text(-0.02, row, label(name, 15), ha="right", va="center", size=9, transform=axes.get_yaxis_transform())
    if any(goals.scored for goals in outlooks):
        axes.hlines(rows, 0, [goals.scored for goals in outlooks], BLUE, linewidth=8, label="Scored")
    if any(goals.projected > goals.scored for goals in outlooks):
        lows, highs = [goals.low for goals in outlooks], [goals.high for goals in outlooks]
        axes.hlines(rows, lows, highs, GREEN, linewidth=2.5, label="80% range")
        axes.plot([goals.projected for goals in outlooks], rows, "o", color=INK, markersize=5, label="Projected")
    axes.set_xlim(0, max(max(goals.high, goals.projected) for goals in outlooks) + 1)
    axes.locator_params(axis="x", integer=True, nbins=6)
    axes.grid(axis="x")
    figure.text(0.02, 1 - 0.08 / height, "Goals by the end of the season", va="top", size=11, weight="bold")
    if axes.get_legend_handles_labels()[0]:
        figure.legend(ncols=3, loc="upper right", bbox_to_anchor=(1, 1 - 0.22 / height), fontsize=9, handlelength=1)
