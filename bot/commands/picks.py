"""/picks: the players with the most expected points, or the most for the money."""

from typing import Annotated, Literal

from bot.cards import Card, Section, Strong, Table
from bot.chances import HorizonOption, span
from bot.command import command
from bot.context import Context
from bot.options import Option
from bot.rankings import ClubOption, PositionOption, PriceOption, matching, top
from bot.words import flag_notes, marked_name, money, opponents, opponents_in_words, player_data

SHOWN = 15


@command("picks", "The players with the most expected points, or the best value")
async def picks(
    context: Context,
    position: PositionOption = None,
    club: ClubOption = None,
    price: PriceOption = None,
    ownership: Annotated[float | None, Option("The highest ownership, in per cent", 0, 100)] = None,
    horizon: HorizonOption = 1,
    rank: Annotated[Literal["points", "value"], Option("By expected points, or by points per million")] = "points",
) -> Card:
    snapshot, points, gameweeks = context.snapshot, context.forecast.points, context.horizon[:horizon]
    fit = [player for player in matching(context, position, club, price, ownership) if not player.ruled_out]
    xp = {player.element: points.total(player.element, gameweeks) for player in fit}
    value = {player.element: 10 * xp[player.element] / player.price for player in fit}
    merit = value if rank == "value" else xp
    players = top(sorted((p for p in fit if xp[p.element] > 0), key=lambda p: -merit[p.element]), SHOWN)
    columns = {"Player": [marked_name(p) for p in players]}
    if len(gameweeks) == 1:
        columns["Match"] = [opponents(snapshot, p.club, gameweeks[0]) for p in players]
    else:
        columns["Club"] = [snapshot.clubs[p.club].short_name for p in players]
    columns["£"] = [f"{p.price / 10:.1f}" for p in players]
    if rank == "points":
        columns["Own"] = [f"{p.ownership:.0f}%" for p in players]
    columns["Pts"] = [f"{xp[p.element]:.1f}" for p in players]
    if rank == "value":
        columns["/£m"] = [f"{value[p.element]:.2f}" for p in players]
    best = players[0]
    case = f"{xp[best.element]:.1f} expected points" + f" for {money(best.price)}" * (rank == "value")
    if len(gameweeks) == 1:
        case += f", {opponents_in_words(snapshot, best.club, gameweeks[0])}"
    return Card(
        f"{'Value picks' if rank == 'value' else 'Picks'} for {span(gameweeks)}",
        (Strong(best.name), f" leads with {case}."),
        [Section("", Table(list(columns), "<<>>>", list(zip(*columns.values(), strict=True))))],
        flag_notes(players),
        data={
            "players": [player_data(p, snapshot, xp=xp[p.element], value=round(value[p.element], 3)) for p in players],
            "gameweek": gameweeks[0],
            "gameweeks": gameweeks,
        },
    )
