"""/predict: results, scores and clean sheets for a gameweek's matches."""

from dataclasses import asdict
from typing import Annotated

from bot.cards import Card, Section, Strong, Table
from bot.command import command
from bot.context import Context
from bot.options import Option
from bot.words import percent
from game.errors import Problem
from game.scorelines import clean_sheet_chance, likeliest_scores
from game.seasons import LAST_GAMEWEEK

SCORES_SHOWN = 3


@command("predict", "Win, draw and loss chances, likeliest scores and clean sheets for a gameweek")
async def predict(
    context: Context,
    gameweek: Annotated[int | None, Option("The coming gameweek, unless you name another", 1, LAST_GAMEWEEK)] = None,
) -> Card:
    snapshot, forecasts, clubs = context.snapshot, context.forecast.points.matches, context.snapshot.clubs
    gameweek = gameweek or context.gameweek.number
    listed = snapshot.fixtures_in(gameweek)
    fixtures = [fixture for fixture in listed if not fixture.started and fixture.id in forecasts]
    if not fixtures:
        raise Problem(f"Gameweek {gameweek} has no matches still to kick off. Name a later one.")
    results, scores, data, favourites = [], [], [], []
    for fixture in fixtures:
        match, home, away = forecasts[fixture.id], clubs[fixture.home], clubs[fixture.away]
        label = f"{home.short_name}-{away.short_name}"
        likeliest = likeliest_scores(match.home_goals, match.away_goals, SCORES_SHOWN)
        sheets = [clean_sheet_chance(match.away_goals), clean_sheet_chance(match.home_goals)]
        both = " ".join(f"{percent(chance):>3}" for chance in sheets)
        results.append([label, *map(percent, (match.p_home, match.p_draw, match.p_away)), both])
        scores.append([label, *(f"{ours}-{theirs} {percent(chance):>3}" for ours, theirs, chance in likeliest)])
        favourites += [
            (match.p_home, home.name, f"at home to {away.name}"),
            (match.p_away, away.name, f"at {home.name}"),
        ]
        data.append(
            asdict(match)
            | {"home": home.short_name, "away": away.short_name, "kickoff": fixture.kickoff}
            | {"home_clean_sheet": sheets[0], "away_clean_sheet": sheets[1]}
            | {"scores": [dict(zip(("home", "away", "chance"), score, strict=True)) for score in likeliest]}
        )
    chance, favourite, where = max(favourites)
    return Card(
        f"Predictions for gameweek {gameweek}",
        (Strong(favourite), f" are the surest winners: {percent(chance)} {where}."),
        [
            Section("", Table(["Match", "Home", "Draw", "Away", "Clean"], "<>>>>", results)),
            Section("Likeliest scores", Table(["Match", "1st", "2nd", "3rd"], "<>>>", scores)),
        ],
        ["Clean is each side's chance of a clean sheet, home side first."]
        + ["Matches that have kicked off are left out."] * any(fixture.started for fixture in listed),
        data={"matches": data, "gameweek": gameweek},
    )
