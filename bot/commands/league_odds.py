"""/league odds: who will win the gameweek, and the season."""

import numpy as np

from bot.cards import Card, Chart, Line, Section, Strong, Table
from bot.charts.race import draw_race
from bot.command import command
from bot.context import Context
from bot.league.cards import (
    PageOption,
    chosen_week,
    league_card,
    odds_words,
    paged,
    row_data,
    simulator,
    stage_words,
    with_teams,
)
from bot.league.head_to_head import head_to_head_card
from bot.league.lookup import LeagueOption
from game.errors import Problem
from game.live import Stage, matches_left
from game.seasons import LAST_GAMEWEEK
from game.simulation import DRAWS
from pipeline.league_weeks import LeagueWeek
from strategy.league_odds import PODIUM, league_odds
from strategy.standings import Standing

PAGE, IN_THE_CHART = 15, 6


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
    odds = dict(zip(week.rows, await context.app.shared(simulator).run(league_odds, race), strict=True))
    ranked = sorted(odds, key=lambda row: (-odds[row].season, -odds[row].total))
    shown, favourite = paged(ranked, page, PAGE, "odds", week), max(ranked, key=lambda row: odds[row].week)
    columns = {f"GW{race.gameweek}": "week", "Top3": "podium", "Title": "season"}
    if len(ranked) <= PODIUM:
        del columns["Top3"]
    rows = [
        [row.member.name, str(row.total), *(odds_words(getattr(odds[row], name)) for name in columns.values())]
        for row in shown.items
    ]
    notes: list[Line] = [f"From {DRAWS:,} simulated seasons. Managers who own the same player share his luck."]
    notes += [f"Gameweek {race.gameweek} assumes each squad's best eleven, as moves are hidden."] * (not race.handed_in)
    if week.stage != Stage.FINAL:
        notes.append(stage_words(snapshot, week.gameweek, week.stage))
    managers = [
        row_data(row, p_gameweek=o.week, p_season=o.season, p_top_three=o.podium)
        | {"expected_points": round(o.points, 1), "expected_total": round(o.total)}
        for row in ranked
        for o in [odds[row]]
    ]
    return league_card(
        context,
        week,
        "odds",
        (
            *(Strong(ranked[0].member.name), f" is favourite for the title at {odds_words(odds[ranked[0]].season)}. "),
            *(Strong(favourite.member.name), f" is likeliest to win gameweek {race.gameweek}"),
            f", at {odds_words(odds[favourite].week)}.",
        ),
        [Section("", Table(["Team", "Tot", *columns], "<>" + ">" * len(columns), rows))],
        {"managers": managers, "gameweek": race.gameweek, "state": week.stage, "draws": DRAWS},
        [*notes, *shown.notes],
        _chart(week, {row: odds[row].season for row in ranked[:IN_THE_CHART]}),
        shown.buttons,
    )


def _chart(week: LeagueWeek, best: dict[Standing, float]) -> Chart:
    start = week.league.first_gameweek - 1
    totals = np.zeros((len(week.rows), week.gameweek - start + 1))
    for row, line in zip(week.rows, totals, strict=True):
        line[[result.gameweek - start for result in row.past]] = [r.points - r.hit_cost for r in row.past]
        line[:] = line.cumsum()
        line[-1] = row.total
    leads = np.rint(totals - totals[[row.scored for row in week.rows]].mean(axis=0)).astype(int)
    teams = [(row.member.name, odds_words(best[row]), tuple(leads[week.rows.index(row)].tolist())) for row in best]
    return Chart(draw_race, (start, *teams), "The favourites' points above the league's average, week by week")
