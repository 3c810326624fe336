"""/rate player: one player's rating, expected points and fixtures."""

from typing import Annotated

from bot.cards import Card, Chart, Section, Table
from bot.charts.ratings import draw_ratings
from bot.command import command
from bot.context import Context
from bot.options import Option
from bot.words import full_label, money, news_of, opponents, percent, player_data
from game.errors import Problem
from game.records import Player

FIXTURES_SHOWN = 5


@command("rate player", "A player's predicted rating, expected points and next fixtures")
async def rate_player(context: Context, player: Annotated[Player, Option("the player's name")]) -> Card:
    snapshot, points, gameweek = context.snapshot, context.forecast.points, context.gameweek.number
    rating, week = context.forecast.ratings.get(player.element), points.week(player.element, gameweek)
    if rating is None:
        raise Problem(f"{player.name} has only just joined the game. Try again in a few minutes.")
    rows = [
        [str(number), opponents(snapshot, player.club, number), percent(later.p_play), f"{later.xp:.1f}"]
        for number in context.horizon[:FIXTURES_SHOWN]
        for later in [points.week(player.element, number)]
    ]
    past = tuple(
        (snapshot.clubs[match.opponent].short_name if match.opponent in snapshot.clubs else "", match.rating)
        for match in rating.recent
    )
    return Card(
        f"{full_label(player, snapshot)}, {money(player.price)}",
        f"Rated {rating.predicted:.1f} for his next match, with {week.xp:.1f} expected points.",
        [
            Section("Team news", [news_of(player)] * player.flagged),
            Section("", Table(["GW", "Match", "Plays", "Pts"], "><>>", rows)),
        ],
        chart=Chart(draw_ratings, (player.name, past, ("Next", rating.predicted)), "Recent ratings") if past else None,
        data={"player": player_data(player, snapshot, rating=rating.predicted, xp=week.xp, p_play=week.p_play)},
    )
