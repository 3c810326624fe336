"""/similar: who plays the same role, and for less."""

import math
from typing import Annotated

from bot.cards import Card, Chart, Line, Section, Strong, Table
from bot.charts.similar import draw_similar
from bot.command import command
from bot.commands.rate_player import not_forecast_yet
from bot.context import Context
from bot.options import Option
from bot.rankings import PriceOption, matching
from bot.words import count, flag_notes, full_label, marked_name, money, player_data
from game.errors import Problem
from game.records import Player

SHOWN, FEWEST_SHOWN, GAMEWEEKS = 10, 5, 5
LEAST_CHANCE_OF_A_START = 0.35


@command("similar", "Players with the same role as one you name, with price and expected points")
async def similar(
    context: Context,
    player: Annotated[Player, Option("the player to replace")],
    price: PriceOption = None,
) -> Card:
    snapshot, roles, weeks = context.snapshot, context.forecast.roles, context.horizon[:GAMEWEEKS]
    if player.element not in roles:
        raise not_forecast_yet(player)
    role, nearest = roles[player.element], _nearest(context, player, price, weeks)
    same = [other for other in nearest if roles[other.element].name == role.name][:SHOWN]
    others = [other for other in nearest if other not in same][: max(FEWEST_SHOWN - len(same), 0)]
    shown = same + others
    points, span = context.forecast.points, count(len(weeks), "gameweek")
    xp = {p: points.week(p.element, weeks[0]).xp for p in (player, *shown)}
    totals = {p: points.total(p.element, weeks) for p in xp}

    def table(players: list[Player]) -> Table:
        rows = [
            [
                marked_name(p),
                snapshot.clubs[p.club].short_name,
                f"{p.price / 10:.1f}",
                f"{xp[p]:.1f}",
                f"{totals[p]:.1f}",
            ]
            for p in players
        ]
        return Table(["Player", "", "£", f"GW{weeks[0]}", f"{len(weeks)}GW"], "<<>>>", rows)

    notes = ["The most alike come first, by their stats per 90 minutes. The last two columns are expected points."]
    notes += [f"{player.name} has hardly played, so his role is a guess from position and price."] * (not role.known)
    data = {p: player_data(p, snapshot, role=roles[p.element].name, xp=xp[p], xp_horizon=totals[p]) for p in xp}
    bars = ((p.name, p.price, totals[p]) for p in xp)
    return Card(
        f"Players like {full_label(player, snapshot)}, {money(player.price)}",
        _verdict(player, shown, totals, span),
        [Section(f"Same role: {role.name}", table(same)), Section("Nearest in other roles", table(others))],
        [*notes, *flag_notes(xp)],
        Chart(draw_similar, (f"Expected points, next {span}", *bars), "Each player's expected points and price"),
        data={"player": data[player], "players": [data[p] for p in shown], "gameweeks": weeks},
    )


def _nearest(context: Context, player: Player, price: float | None, weeks: list[int]) -> list[Player]:
    """Those who could take his place in a squad and are likely enough to start, the most alike first."""
    roles, points = context.forecast.roles, context.forecast.points
    candidates = [
        other
        for other in matching(context, player.position, price=price)
        if other != player
        and not other.ruled_out
        and max(points.week(other.element, week).p_start for week in weeks) >= LEAST_CHANCE_OF_A_START
    ]
    if not candidates:
        budget = f" for £{price:g}m or less. Try a higher price" if price else ""
        raise Problem(f"No other {player.position.name} is fit and likely to start{budget}.")
    style = roles[player.element].style
    return sorted(candidates, key=lambda p: (not roles[p.element].known, math.dist(style, roles[p.element].style)))


def _verdict(player: Player, shown: list[Player], totals: dict[Player, float], span: str) -> Line:
    cheaper = [other for other in shown if other.price < player.price]
    best = max(cheaper or shown, key=totals.__getitem__)
    case = f"{totals[best]:.1f} expected points over {span}, to {player.name}'s {totals[player]:.1f}."
    if cheaper:
        return Strong(
            best.name
        ), f" is the best of them for less: {money(player.price - best.price)} cheaper, with {case}"
    return "None of them costs less. ", Strong(best.name), f" is the best, with {case}"
