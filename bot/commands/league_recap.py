"""/league recap: the story of a gameweek."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import TypeVar

from bot.cards import Button, Card, Line, Section, Strong, Table
from bot.command import command
from bot.commands.league_transfers import moves_in_words
from bot.context import Context
from bot.league.cards import (
    GameweekOption,
    element_data,
    in_points,
    league_card,
    manager_data,
    ordinal,
    player_name,
    row_data,
    stage_words,
    team_names,
    with_teams,
)
from bot.league.lookup import LeagueOption, chosen_league, reader_for
from game.errors import Problem, Unavailable
from game.live import Stage, latest_gameweek, matches_left
from game.records import Month
from game.seasons import LAST_GAMEWEEK
from game.snapshot import Snapshot
from pipeline.league_weeks import LeagueWeek, read_week
from strategy.league_story import Moves, expected_by
from strategy.standings import Standing, head_to_head_table

T = TypeVar("T")
LUCK_SHOWN = 8
_WORTH_REGRETTING = 5  # Points on the bench.


@command("league recap", "The story of the last gameweek: winners, movers, regrets and luck")
async def league_recap(context: Context, league: LeagueOption = None, gameweek: GameweekOption = None) -> Card:
    reader, latest = reader_for(context), latest_gameweek(context.snapshot)
    chosen = await chosen_league(context, reader, league)
    if not gameweek and latest > chosen.first_gameweek and matches_left(context.snapshot, latest):
        gameweek = latest - 1
    return await recap_card(context, with_teams(await read_week(reader, chosen, gameweek)))


async def recap_card(context: Context, week: LeagueWeek) -> Card:
    snapshot, league, gameweek, final = context.snapshot, week.league, week.gameweek, week.stage == Stage.FINAL
    if gameweek < league.first_gameweek:
        raise Problem(f"{league.name} scores from gameweek {league.first_gameweek}, so there is no recap yet.")
    if not week.points:
        raise Problem(f"FPL has no points for gameweek {gameweek} yet.")
    rows = [row for row in week.rows if row.picks or row.official]
    best, average = _most(rows, lambda row: row.net), sum(row.net for row in rows) / len(rows)
    month = next((month for month in snapshot.months if month.first <= gameweek <= month.last), None)
    in_month = {row: _since(row, month.first) for row in rows} if month else {}
    monthly = _most(in_month, in_month.__getitem__)
    moves, expected = await _ordinary_moves(week), await _expected(context, week)
    title = ("is manager" if len(best) == 1 else "share manager") + " of the week" + " so far" * (not final)
    story = [
        *await _top(week),
        *(_month(month, monthly, in_month[monthly[0]], over=final and gameweek == month.last) if month else []),
        *([] if league.head_to_head else _movers(rows)),
        *_bench(snapshot, week),
        *_transfers(snapshot, week, moves),
    ]
    data = {
        "managers": [
            row_data(row, last_rank=row.last_rank or None, expected=expected.get(row), bench=_benched(week, row))
            for row in sorted(rows, key=lambda row: -row.net)
        ],
        "state": week.stage,
        "manager_of_the_week": [manager_data(row.member, points=row.net) for row in best],
        "manager_of_the_month": [manager_data(row.member, points=in_month[row]) for row in monthly],
        "transfers": [
            manager_data(m.row.member, gain=m.gain(week.points), buy=[element_data(snapshot, e) for e in m.bought])
            for m in sorted(moves, key=lambda made: -made.gain(week.points))
        ],
    }
    notes = [stage_words(snapshot, gameweek, week.stage)] * (not final)
    if expected:
        notes.append("Exp: what the forecast at the deadline expected of each team, before hits.")
    elif not matches_left(snapshot, gameweek):
        notes.append("Luck is not measured this week, as this bot had no forecast frozen at its deadline.")
    return league_card(
        context,
        week,
        f"gameweek {gameweek} recap",
        (Strong(team_names(best, 2)), f" {title} with {in_points(best[0].net)}. The league averaged {average:.0f}."),
        [Section("", story), *_luck(expected)],
        data,
        notes,
        buttons=[Button(name.title(), f"/league {name} league:{league.id}") for name in ("table", "odds")],
    )


def _most(items: Iterable[T], key: Callable[[T], float]) -> list[T]:
    """All who share the highest value."""
    values = {item: key(item) for item in items}
    highest = max(values.values(), default=0)
    return [item for item, value in values.items() if value == highest]


def _since(row: Standing, first: int) -> int:
    return row.net + sum(week.points - week.hit_cost for week in row.past if week.gameweek >= first)


async def _top(week: LeagueWeek) -> list[Line]:
    snapshot, league, gameweek = week.reader.snapshot, week.league, week.gameweek
    if league.head_to_head:
        if gameweek < latest_gameweek(snapshot):
            return []
        pairings = await week.reader.pairings(league.id, gameweek)
        first = head_to_head_table(league, gameweek, week.rows, pairings, week.average)[0]
        return [(Strong("Top"), f": {first.row.member.name}, on {in_points(first.league_points)}.")]
    leaders = [row for row in week.rows if row.rank == 1]
    label = "New leader" if leaders[0].last_rank > 1 else "Top"
    if gameweek == LAST_GAMEWEEK and week.stage == Stage.FINAL:
        label = "Champion"
    lead = ""
    if chaser := next((row for row in week.rows if row.rank > 1 and row.scored), None):
        gap = leaders[0].total - chaser.total
        lead = f", {gap} clear of {chaser.member.name}" if gap else f", with fewer transfers than {chaser.member.name}"
    return [(Strong(label), f": {team_names(leaders, 2)} on {leaders[0].total}{lead}.")]


def _month(month: Month, best: Sequence[Standing], points: int, *, over: bool) -> list[Line]:
    label = f"Manager of {month.name}" if over else f"Best in {month.name} so far"
    return [(Strong(label), f": {team_names(best, 2)}, with {in_points(points)}.")]


def _movers(rows: Sequence[Standing]) -> list[Line]:
    climbs = {row: row.last_rank - row.rank for row in rows if row.last_rank}
    lines: list[Line] = []
    for label, word, sign in (("Biggest climb", "up", 1), ("Biggest slide", "down", -1)):
        places = {row: sign * climb for row, climb in climbs.items() if sign * climb > 0}
        if movers := _most(places, places.__getitem__):
            arrival = f" to {ordinal(movers[0].rank)}" if len(movers) == 1 else ""
            lines.append((Strong(label), f": {team_names(movers, 2)}, {word} {places[movers[0]]}{arrival}."))
    return lines


def _benched(week: LeagueWeek, row: Standing) -> int:
    return sum(week.points[element] for element, count in row.counts.items() if not count)


def _bench(snapshot: Snapshot, week: LeagueWeek) -> list[Line]:
    row = max(week.teams, key=lambda row: _benched(week, row))
    if (points := _benched(week, row)) < _WORTH_REGRETTING:
        return []
    star = max((element for element, count in row.counts.items() if not count), key=week.points.__getitem__)
    sat = f"{player_name(snapshot, star)} had {week.points[star]} of them"
    return [(Strong("Bench regret"), f": {row.member.name} left {in_points(points)} there. {sat}.")]


async def _ordinary_moves(week: LeagueWeek) -> list[Moves]:
    """Wildcards and Free Hits would always be the best and the worst. In an outage the recap does without."""
    with suppress(Unavailable):
        return [made for made in await week.moves() if not made.unlimited]
    return []


def _transfers(snapshot: Snapshot, week: LeagueWeek, moves: Sequence[Moves]) -> list[Line]:
    ranked = sorted(moves, key=lambda made: made.gain(week.points))
    ends = [("Best transfer", made) for made in ranked[-1:] if made.gain(week.points) > 0]
    ends += [("Worst transfer", made) for made in ranked[:1] if made.gain(week.points) < 0]
    return [
        (Strong(label), f": {made.row.member.name}{moves_in_words(snapshot, made, 3)} ({made.gain(week.points):+}).")
        for label, made in ends
    ]


async def _expected(context: Context, week: LeagueWeek) -> dict[Standing, float]:
    frozen = await context.app.records.frozen(context.snapshot.season, week.gameweek)
    if not frozen or matches_left(context.snapshot, week.gameweek):
        return {}
    points = await asyncio.to_thread(expected_by, frozen, list(week.teams.values()), context.snapshot)
    return {row: round(expected, 1) for row, expected in zip(week.teams, points, strict=True)}


def _luck(expected: dict[Standing, float]) -> list[Section]:
    if not expected:
        return []
    ranked = sorted(expected, key=lambda row: expected[row] - row.points)
    rows = [[r.member.name, f"{expected[r]:.1f}", str(r.points), f"{r.points - expected[r]:+.1f}"] for r in ranked]
    if len(rows) > LUCK_SHOWN:
        rows[LUCK_SHOWN // 2 : -LUCK_SHOWN // 2] = [["…", "", "", ""]]
    wisest = max(expected, key=lambda row: expected[row] - row.hit_cost)
    verdict = f"Best on paper: {wisest.member.name}, expected to score {expected[wisest]:.1f}, got {wisest.points}."
    return [
        Section("Luck against judgement", Table(["Team", "Exp", "Got", "Luck"], "<>>>", rows)),
        Section("", [verdict]),
    ]
