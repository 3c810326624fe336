"""A player and his possible replacements, by price and expected points."""

from typing import TYPE_CHECKING

from bot.charts.painter import label
from bot.charts.theme import AMBER, BLUE, GREEN, MUTED, WIDTH
from bot.words import money

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def draw_similar(figure: "Figure", title: str, *players: tuple[str, int, float]) -> None:
    """Each player is his name, price and expected points. The first is the one to replace."""
    height = 0.55 + 0.26 * len(players)
    figure.set_layout_engine("none")
    figure.set_size_inches(WIDTH, height)
    axes = figure.add_axes((0.29, 0.1 / height, 0.7, 1 - 0.5 / height), ylim=(len(players) - 0.5, -0.5))
    _, his_price, _ = players[0]
    longest = max(1, *(xp for *_, xp in players))
    for row, (name, price, xp) in enumerate(sorted(players, key=lambda player: -player[2])):
        subject = (name, price, xp) == players[0]
        axes.hlines(row, 0, xp, AMBER if subject else GREEN if price < his_price else BLUE, linewidth=11)
        axes.text(
            -0.02 * longest,
            row,
            label(name, 14),
            ha="right",
            va="center",
            size=9,
            weight="bold" if subject else "normal",
        )
        axes.text(xp, row, f" {xp:.1f}", va="center", size=9)
        gap = (
            money(price)
            if subject
            else "same"
            if price == his_price
            else f"{'−+'[price > his_price]}{money(abs(price - his_price))}"
        )
        axes.text(1.5 * longest, row, gap, ha="right", va="center", size=9, color=MUTED)
    axes.set_xlim(0, 1.52 * longest)
    axes.set_axis_off()
    figure.text(0.02, 1 - 0.1 / height, title, va="top", size=11, weight="bold")
