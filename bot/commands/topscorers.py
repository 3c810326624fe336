"""/topscorers: who will score the most goals."""

from typing import Annotated, Literal

from bot.cards import Card, Section, Table
from bot.command import command
from bot.context import Context
from bot.options import Option
from bot.rankings import ClubOption, PositionOption, by_chance_of_scoring, by_season_goals, matching, top
from bot.words import flag_notes, marked_name, percent, player_data
from game.records import Player

SHOWN = 15


def scorers_table(context: Context, players: list[Player]) -> Table:
    """Goals so far, the projected total and the chance of scoring in the coming gameweek."""
    scorers = context.forecast.scorers
    rows = [
        [marked_name(p), context.snapshot.clubs[p.club].short_name, str(goals.scored), f"{goals.projected:.1f}", chance]
        for p in players
        for goals, chance in [(scorers[p.element], percent(_chance(context, p)))]
    ]
    return Table(["Player", "", "Now", "Final", "GW"], "<<>>>", rows)


@command("topscorers", "The projected top scorers of the season or the coming gameweek")
async def topscorers(
    context: Context,
    period: Annotated[Literal["season", "gameweek"], Option("What to rank by (default: season)")] = "season",
    position: PositionOption = None,
    club: ClubOption = None,
) -> Card:
    scorers, rank = context.forecast.scorers, by_season_goals if period == "season" else by_chance_of_scoring
    players = top(rank(context, matching(context, position, club)), SHOWN)
    best = players[0]
    if period == "season":
        title = f"Top scorers of {context.snapshot.season}"
        headline = f"{best.name} is projected to finish on {scorers[best.element].projected:.0f} goals."
    else:
        title = f"Top scorers for gameweek {context.gameweek.number}"
        headline = f"{best.name} is likeliest to score, at {percent(_chance(context, best))}."
    data = [
        player_data(p, context.snapshot, goals=g.scored, season_goals=g.projected, p_goal=_chance(context, p))
        for p in players
        for g in [scorers[p.element]]
    ]
    notes = ["Now: goals so far. Final: projected total. GW: chance of scoring this gameweek.", *flag_notes(players)]
    return Card(title, headline, [Section("", scorers_table(context, players))], notes, data={"players": data})


def _chance(context: Context, player: Player) -> float:
    coming = context.snapshot.next_gameweek(context.now)
    return context.forecast.points.week(player.element, coming.number).p_goal if coming else 0
