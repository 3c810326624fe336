"""/league odds: who will win the gameweek, and the season."""

import asyncio
from collections.abc import Sequence

import numpy as np

from bot.app import App
from bot.cards import Card, Chart, Line, Section, Strong, Table
from bot.charts.race import draw_race
from bot.command import command
from bot.context import Context
from bot.head_to_head import head_to_head_card
from bot.league_cards import PageOption, chosen_week, league_card, odds_words, paged, row_data, stage_words, with_teams
from bot.leagues import LeagueOption
from game.errors import Problem
from game.live import Stage, matches_left
from game.seasons import LAST_GAMEWEEK
from game.simulation import DRAWS
from pipeline.league_weeks import LeagueWeek
from strategy.league_odds import Odds, league_odds

PAGE, IN_THE_CHART = 15, 6


def _one_at_a_time(_: App) -> asyncio.Lock:
    """A big league's draws take tens of megabytes."""
    return asyncio.Lock()


@command("league odds", "Each manager's chance of winning the gameweek and the season")
async def show_odds(context: Context, league: LeagueOption = None, page: PageOption = 1) -> Card:
    week = with_teams(await chosen_week(context, league))
    snapshot, first = context.snapshot, week.league.first_gameweek
    if week.gameweek < first:
        raise Problem(f"{week.league.name} scores from gameweek {first}. Its odds begin after that deadline.")
    if week.league.head_to_head:
        return await head_to_head_card(context, week, page)
    if week.gameweek == LAST_GAMEWEEK and not matches_left(snapshot, LAST_GAMEWEEK):
        raise Problem("Every match of the season has been played. /league table shows who won.")
    race = await week.race(context.forecast.points)
    if not race.handed_in and race.gameweek not in race.forecast.weeks:
        raise Problem(f"There is no forecast for gameweek {race.gameweek} yet. Try again in a few minutes.")
    async with context.app.shared(_one_at_a_time):
        odds = sorted(await asyncio.to_thread(league_odds, race), key=lambda team: (-team.season, -team.total))
    shown, favourite = paged(odds, page, PAGE, "odds", week), max(odds, key=lambda team: team.week)
    rows = [[o.row.member.name, str(o.row.total), *map(odds_words, (o.week, o.podium, o.season))] for o in shown.items]
    notes: list[Line] = [f"From {DRAWS:,} simulated seasons. Managers who own the same player share his luck."]
    notes += [f"Gameweek {race.gameweek} assumes each squad's best eleven, as moves are hidden."] * (not race.handed_in)
    if week.stage != Stage.FINAL:
        notes.append(stage_words(snapshot, week.gameweek, week.stage))
    managers = [
        row_data(o.row, p_gameweek=o.week, p_season=o.season, p_top_three=o.podium)
        | {"expected_points": round(o.points, 1), "expected_total": round(o.total)}
        for o in odds
    ]
    return league_card(
        context,
        week,
        "odds",
        (
            *(Strong(odds[0].row.member.name), f" is favourite for the title at {odds_words(odds[0].season)}. "),
            *(Strong(favourite.row.member.name), f" is likeliest to win gameweek {race.gameweek}"),
            f", at {odds_words(favourite.week)}.",
        ),
        [Section("", Table(["Team", "Tot", f"GW{race.gameweek}", "Top3", "Title"], "<>>>>", rows))],
        {"managers": managers, "gameweek": race.gameweek, "state": week.stage, "draws": DRAWS},
        [*notes, *shown.notes],
        _chart(week, odds[:IN_THE_CHART]),
        shown.buttons,
    )


def _chart(week: LeagueWeek, best: Sequence[Odds]) -> Chart:
    start = week.league.first_gameweek - 1
    totals = np.zeros((len(week.rows), week.gameweek - start + 1))
    for row, line in zip(week.rows, totals, strict=True):
        line[[result.gameweek - start for result in row.past]] = [r.points - r.hit_cost for r in row.past]
        line[:] = line.cumsum()
        line[-1] = row.total
    leads = np.rint(totals - totals[[row.scored for row in week.rows]].mean(axis=0)).astype(int)
    teams = [(o.row.member.name, odds_words(o.season), tuple(leads[week.rows.index(o.row)].tolist())) for o in best]
    return Chart(draw_race, (start, *teams), "The favourites' points above the league's average, week by week")
