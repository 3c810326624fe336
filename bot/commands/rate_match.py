"""/rate match: both likely elevens, with their predicted ratings, on a pitch."""

import re
from collections import Counter
from statistics import fmean
from typing import Annotated

from bot.cards import Card, Chart, Section, Strong, Table, When
from bot.charts.pitch import Row, Shirt, draw_pitch
from bot.charts.theme import BLUE, INK
from bot.command import command
from bot.context import Context
from bot.names import clubs_of
from bot.options import Option
from bot.rankings import matching
from bot.words import FLAG, flag_notes, marked_name, percent, player_data
from game.errors import Problem
from game.points import Rates
from game.records import Fixture, Player, Position
from game.squads import FEWEST_STARTERS, STARTERS

WIDEST_ROW = 5


async def _suggest(context: Context, text: str) -> list[str]:
    return clubs_of(context.snapshot).suggest(text)


@command("rate match", "Both likely elevens for a club's next match, with predicted ratings")
async def rate_match(
    context: Context,
    club: Annotated[
        str, Option("A club, or two as in 'Arsenal v Chelsea' (default: the next match)", suggest=_suggest)
    ] = "",
) -> Card:
    snapshot, match = context.snapshot, _find_match(context, club)
    rates = context.forecast.points.rates[match.id]
    home, away = (_likely_eleven(context, side, rates) for side in (match.home, match.away))
    ratings = {player: context.forecast.ratings[player.element].in_match(match.id) for player in home + away}
    sides = {snapshot.clubs[match.home].name: home, snapshot.clubs[match.away].name: away}
    title, best = " v ".join(sides), max(ratings, key=ratings.__getitem__)
    means = ", ".join(f"{name} {fmean(map(ratings.__getitem__, eleven)):.1f}" for name, eleven in sides.items())

    def table(eleven: list[Player]) -> Table:
        rows = [
            [marked_name(p), p.position.name, percent(rates[p.element].p_start), f"{ratings[p]:.1f}"] for p in eleven
        ]
        return Table(["Player", "", "Starts", "Rating"], "<<>>", rows)

    def shirts(eleven: list[Player], colour: str) -> list[Row]:
        return [
            tuple(Shirt(p.name, f"{ratings[p]:.1f}", badge=FLAG * p.flagged, colour=colour) for p in row)
            for row in _formation(eleven)
        ]

    pitch = (*shirts(home, INK), *reversed(shirts(away, BLUE)))
    return Card(
        title,
        (Strong(best.name), f" should stand out, rated {ratings[best]:.1f}. On average: {means}."),
        [
            Section("", [("Kick-off: ", When(match.kickoff))] if match.kickoff else []),
            *(Section(name, table(eleven)) for name, eleven in sides.items()),
        ],
        ["The elevens are a forecast, not the team sheets. The home side is at the top.", *flag_notes(ratings)],
        Chart(draw_pitch, (title, pitch), "Both likely elevens on a pitch, with their predicted ratings"),
        data={
            "fixture": match.id,
            "gameweek": match.gameweek,
            **{
                name: [player_data(p, snapshot, rating=ratings[p], p_start=rates[p.element].p_start) for p in eleven]
                for name, eleven in (("home", home), ("away", away))
            },
        },
    )


def _find_match(context: Context, text: str) -> Fixture:
    names = re.split(r"\s+(?:vs?\.?|versus|[-–@])\s+", text, maxsplit=1, flags=re.IGNORECASE)
    clubs = [clubs_of(context.snapshot).find(name) for name in names if name]
    for match in context.snapshot.fixtures:
        coming = match.kickoff and match.kickoff > context.now and match.id in context.forecast.points.rates
        if coming and Counter(club.code for club in clubs) <= Counter([match.home, match.away]):
            return match
    whose = f" for {' v '.join(club.name for club in clubs)}" if clubs else ""
    raise Problem(f"There is no match{whose} in the coming gameweeks.")


def _likely_eleven(context: Context, club: int, rates: dict[int, Rates]) -> list[Player]:
    """The likeliest starters, from back to front, with as many in each position as the club is expected to field."""
    squad = [p for p in matching(context, club=context.snapshot.clubs[club]) if p.element in rates and not p.ruled_out]
    squad.sort(key=lambda player: -rates[player.element].p_start)
    lines = {position: [p for p in squad if p.position == position] for position in Position}
    defenders, forwards = (
        round(sum(rates[p.element].p_start for p in lines[at])) for at in (Position.DEF, Position.FWD)
    )
    defenders = min(max(defenders, FEWEST_STARTERS[Position.DEF]), WIDEST_ROW)
    chosen = lines[Position.GKP][:1] + lines[Position.DEF][:defenders] + lines[Position.FWD][:forwards]
    spare = [p for p in squad if p.position != Position.GKP]  # For a club that has run out of midfielders.
    eleven = list(dict.fromkeys(chosen + lines[Position.MID] + spare))[:STARTERS]
    return sorted(eleven, key=lambda player: (player.position, _adventure(player, rates[player.element])))


def _adventure(player: Player, rates: Rates) -> float:
    """Stands in for how far up or out he plays. Centre-backs score from corners, so a defender's goals say nothing."""
    return (rates.assists + rates.goals * (player.position != Position.DEF)) / max(rates.p_play, 0.01)


def _formation(eleven: list[Player]) -> list[list[Player]]:
    """Four rows. FPL lists wingers as midfielders, so the most attacking of a crowded midfield join the front."""
    back = [[p for p in eleven if p.position == position] for position in (Position.GKP, Position.DEF)]
    rest = [p for p in eleven if p.position > Position.DEF]
    middle = min(sum(p.position == Position.MID for p in rest), WIDEST_ROW, len(rest) - 1)
    # The least adventurous go in the centre of their row, except up front.
    return [row[1::2][::-1] + row[::2] for row in (*back, rest[:middle], rest[middle:][::-1])]
