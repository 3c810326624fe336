"""/rate player: one player's rating, chances, role and fixtures."""

from dataclasses import asdict
from typing import Annotated

from bot.cards import Button, Card, Chart, Line, Section, Strong, Table
from bot.chances import CHANCES_NOTE, chances_table
from bot.charts.ratings import draw_ratings
from bot.command import command
from bot.context import Context
from bot.options import Option
from bot.words import count, full_label, money, news_of, opponents, opponents_in_words, percent, player_data
from game.errors import Problem
from game.outlook import Rating, Role, SeasonGoals
from game.points import Week
from game.records import Player, Status

FIXTURES_SHOWN = 5


def not_forecast_yet(player: Player) -> Problem:
    return Problem(f"{player.name} has only just joined the game. Try again in a few minutes.")


@command("rate player", "A player's predicted rating, expected points, role and next fixtures")
async def rate_player(context: Context, player: Annotated[Player, Option("the player's name")]) -> Card:
    snapshot, forecast, element = context.snapshot, context.forecast, player.element
    if element not in forecast.ratings:
        raise not_forecast_yet(player)
    rating, role, goals = forecast.ratings[element], forecast.roles[element], forecast.scorers[element]
    gone = player.status == Status.DEPARTED
    numbers = context.horizon[:FIXTURES_SHOWN] if snapshot.next_gameweek(context.now) and not gone else []
    weeks = {number: forecast.points.week(element, number) for number in numbers}
    if numbers and player.ruled_out and len(snapshot.fixtures_of(player.club, numbers[0])) < 2:
        weeks[numbers[0]] = Week()  # The flag may be newer than the forecast.
    week = weeks[numbers[0]] if numbers else Week()
    matches = snapshot.fixtures_of(player.club, numbers[0]) if numbers else []
    predicted = rating.in_match(matches[0].id) if matches else rating.predicted
    rows = [
        [str(number), opponents(snapshot, player.club, number), percent(later.p_play), f"{later.xp:.1f}"]
        for number, later in weeks.items()
    ]
    reasons = forecast.points.reasons.get(element, ()) if week.p_play else ()
    to_come = forecast.points.rest_of_season.get(element, 0) if numbers else 0
    data = player_data(player, snapshot, rating=predicted, **asdict(week), reasons=list(reasons))
    data |= {"role": role.name, "attacking_defender": role.attacking_defender, "season_goals": goals.projected}
    data["points_to_come"] = to_come
    return Card(
        f"{full_label(player, snapshot)}, {money(player.price)}",
        _verdict(context, player, predicted, week),
        [
            Section("Team news", [news_of(player)] * player.flagged),
            Section("Chances", chances_table(context, [player]) if week.p_play else []),
            Section("Why", [reason[0].upper() + reason[1:] + "." for reason in reasons]),
            Section("Fixtures", Table(["GW", "Match", "Plays", "Pts"], "><>>", rows)),
            Section("", _profile(player, role, goals, to_come)),
        ],
        [CHANCES_NOTE] * bool(week.p_play),
        _chart(context, player, rating, predicted if numbers else None),
        [Button("Similar players", f"/similar {full_label(player, snapshot)}")] * bool(numbers),
        data={"player": data, "recent_ratings": [match.rating for match in rating.recent]},
    )


def _verdict(context: Context, player: Player, rating: float, week: Week) -> Line:
    if player.status == Status.DEPARTED:
        return f"{player.name} has left the league, and will not play again this season."
    if context.snapshot.next_gameweek(context.now) is None:
        return f"The last deadline has passed. {player.name} has {count(player.totals.points, 'point')} this season."
    gameweek, rated = context.gameweek.number, Strong(f"{rating:.1f}")
    if not week.p_play:
        why = "is out of" if player.ruled_out else "has no match in"
        return f"{player.name} {why} gameweek {gameweek}. When he next starts, expect a rating near ", rated, "."
    fixture = opponents_in_words(context.snapshot, player.club, gameweek)
    points = Strong(f"{week.xp:.1f}"), f" expected points (range {week.low} to {week.high}) {fixture}."
    return "Rated ", rated, " out of 10 if he starts, with ", *points


def _profile(player: Player, role: Role, goals: SeasonGoals, points_to_come: float) -> list[Line]:
    guess = "" if role.known else ", going by his position and price"
    lines: list[Line] = [f"Role: {role.name}{guess}."]
    if role.attacking_defender:
        lines.append((Strong("Plays like an attacker"), ": a midfielder's chances, with a defender's points."))
    if points_to_come >= 1:
        lines.append(f"Points: about {points_to_come:.0f} more by the end of the season.")
    if goals.high > goals.scored:
        lines.append(f"Goals: {goals.scored} so far, heading for {goals.projected:.0f} ({goals.low} to {goals.high}).")
    return [*lines, f"Owned by {player.ownership:.1f}% of managers."]


def _chart(context: Context, player: Player, rating: Rating, predicted: float | None) -> Chart | None:
    names = {code: club.short_name for code, club in context.snapshot.clubs.items()}
    # FPL no longer names a club once it has gone down.
    past = tuple((f"{names.get(match.opponent, '–')}\n{match.minutes}'", match.rating) for match in rating.recent)
    description = f"His last ratings, oldest first: {', '.join(f'{match.rating:.1f}' for match in rating.recent)}"
    return Chart(draw_ratings, (player.name, past, predicted), description) if past else None
