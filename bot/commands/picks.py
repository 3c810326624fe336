"""/picks: the players with the most expected points."""

from typing import Annotated

from bot.cards import Card, Section, Table
from bot.command import command
from bot.context import Context
from bot.options import Option
from bot.rankings import ClubOption, PositionOption, PriceOption, by_points, matching, top
from bot.words import flag_notes, marked_name, opponents, opponents_in_words, player_data

SHOWN = 15


@command("picks", "The players with the most expected points")
async def picks(
    context: Context,
    position: PositionOption = None,
    club: ClubOption = None,
    price: PriceOption = None,
    ownership: Annotated[float | None, Option("The highest ownership, in per cent", 0, 100)] = None,
) -> Card:
    snapshot, gameweek = context.snapshot, context.gameweek.number
    players = top(by_points(context, matching(context, position, club, price, ownership)), SHOWN)
    xp = {player: context.forecast.points.week(player.element, gameweek).xp for player in players}
    rows = [
        [
            marked_name(p),
            opponents(snapshot, p.club, gameweek),
            f"{p.price / 10:.1f}",
            f"{p.ownership:.0f}%",
            f"{xp[p]:.1f}",
        ]
        for p in players
    ]
    best = players[0]
    return Card(
        f"Picks for gameweek {gameweek}",
        f"{best.name} leads with {xp[best]:.1f} expected points, {opponents_in_words(snapshot, best.club, gameweek)}.",
        [Section("", Table(["Player", "Match", "£", "Own", "Pts"], "<<>>>", rows))],
        flag_notes(players),
        data={"players": [player_data(player, snapshot, xp=xp[player]) for player in players], "gameweek": gameweek},
    )
