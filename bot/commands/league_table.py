"""/league table: the mini-league as it stands."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from bot.cards import Card, Line, Section, Strong, Table
from bot.command import command
from bot.context import Context
from bot.league.cards import (
    GameweekOption,
    PageOption,
    chosen_week,
    element_data,
    in_points,
    league_card,
    ordinal,
    paged,
    player_name,
    row_data,
    stage_words,
    team_names,
)
from bot.league.head_to_head import head_to_head_card
from bot.league.lookup import LeagueOption
from bot.words import count
from game.errors import Problem
from game.live import matches_left
from game.records import Chip
from game.snapshot import Snapshot
from pipeline.league_weeks import LeagueWeek
from strategy.league_odds import projected_points
from strategy.standings import Standing, ranks

PAGE = 20
Projections = dict[Standing, tuple[float, int]]  # Points after hits, and place, once the gameweek is over.


@command("league table", "The mini-league's live table")
async def league_table(
    context: Context, league: LeagueOption = None, gameweek: GameweekOption = None, page: PageOption = 1
) -> Card:
    week = await chosen_week(context, league, gameweek)
    if week.gameweek < week.league.first_gameweek or not week.rows:
        return _not_started(context, week, page)
    if week.league.head_to_head:
        return await head_to_head_card(context, week, page)
    snapshot, shown = context.snapshot, paged(week.rows, page, PAGE, "table", week)
    projected = await _projections(context, week)
    if matches_left(snapshot, week.gameweek):
        rows = [[*_cells(row), _left(row), ordinal(projected[row][1]) if projected else "-"] for row in shown.items]
        table = Table(["#", "Team", "GW", "Tot", "Left", "Proj"], "><>>>>", rows)
        notes = ["Left: players yet to finish. Proj: projected place after this gameweek. Bonus and subs may change."]
    else:
        rows = [[*_cells(row), _captain(snapshot, row)] for row in shown.items]
        table, notes = Table(["#", "Team", "GW", "Tot", "Captain"], "><>><", rows), []
    return league_card(
        context,
        week,
        f"gameweek {week.gameweek}",
        (*_lead(week.rows), " ", stage_words(snapshot, week.gameweek, week.stage)),
        [Section("", table), Section("", _remarks(shown.items))],
        {"managers": [_data(snapshot, row, projected) for row in week.rows], "state": week.stage},
        [*notes, *shown.notes],
        buttons=shown.buttons,
    )


async def _projections(context: Context, week: LeagueWeek) -> Projections:
    """None without a forecast: the table does not wait for one."""
    with suppress(Problem):
        if matches_left(context.snapshot, week.gameweek):
            points = await asyncio.to_thread(projected_points, await week.race(context.forecast.points))
            places = ranks([(not row.scored, -row.before - net) for row, net in zip(week.rows, points, strict=True)])
            return dict(zip(week.rows, zip(points, places, strict=True), strict=True))
    return {}


def _not_started(context: Context, week: LeagueWeek, page: int) -> Card:
    shown, first = paged(week.rows, page, PAGE, "table", week), week.league.first_gameweek
    return league_card(
        context,
        week,
        "members",
        f"{count(len(week.rows), 'team')} so far. The league scores from gameweek {first}.",
        [Section("", Table(["Team", "Manager"], "<<", [[r.member.name, r.member.manager] for r in shown.items]))],
        {"managers": [row_data(row, points=0, hit_cost=0, rank=None) for row in week.rows], "state": "not started"},
        shown.notes,
        buttons=shown.buttons,
    )


def _lead(rows: Sequence[Standing]) -> tuple[Strong, str]:
    level = [row for row in rows if row.total == rows[0].total]
    if len(level) > 1:
        return Strong(team_names(level, 2)), f" are level on {rows[0].total}."
    margin = f" by {in_points(rows[0].total - rows[1].total)}" if len(rows) > 1 else ""
    return Strong(rows[0].member.name), f" is top{margin}."


def _cells(row: Standing) -> list[str]:
    if not row.scored:
        return ["", row.member.name, "-", "-"]
    arrow = " " if row.last_rank in (0, row.rank) else "↑" if row.rank < row.last_rank else "↓"
    points = f"{row.points}{f'-{row.hit_cost}' if row.hit_cost else ''}"
    return [f"{row.rank}{arrow}", row.member.name, points, str(row.total)]


def _left(row: Standing) -> str:
    return str(row.left) if row.counts else "-"


def _captain(snapshot: Snapshot, row: Standing) -> str:
    return player_name(snapshot, row.armband) if row.armband else "-"


def _remarks(rows: Sequence[Standing]) -> list[Line]:
    groups = {chip.label: [row for row in rows if row.picks and row.picks.chip == chip] for chip in Chip} | {
        "Automatic subs": [row for row in rows if row.substitutes],
        "Vice-captain steps in": [r for r in rows if r.picks and r.armband == r.picks.vice_captain],
        "FPL's own figure, which lags the matches": [row for row in rows if row.official],
        "Not scored yet": [row for row in rows if not row.scored],
    }
    return [f"{label}: {team_names(group)}." for label, group in groups.items() if group]


def _data(snapshot: Snapshot, row: Standing, projected: Projections) -> dict[str, Any]:
    net, place = projected.get(row, (None, None))
    return row_data(
        row,
        last_rank=row.last_rank or None,
        captain=row.armband and element_data(snapshot, row.armband),
        substitutes=[element_data(snapshot, element) for element in row.substitutes],
        left_to_play=row.left if row.counts else None,
        projected_points=None if net is None else round(net + row.hit_cost, 1),
        projected_total=None if net is None else round(row.before + net, 1),
        projected_rank=place,
    )
