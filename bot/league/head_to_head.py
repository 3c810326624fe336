"""A head-to-head league's card: its table, and the week's pairings with their odds."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from bot.cards import Card, Line, Section, Strong, Table
from bot.context import Context
from bot.league.cards import in_points, league_card, manager_data, paged, row_data, simulator, stage_words
from bot.words import percent
from game.errors import Problem
from game.leagues import Pairing
from game.live import Stage, latest_gameweek
from game.seasons import LAST_GAMEWEEK
from pipeline.league_weeks import LeagueWeek
from strategy.league_odds import pairing_odds
from strategy.standings import Record, head_to_head_table, ranks

PAGE = 16
AVERAGE = "FPL's average"
Chances = tuple[float, float, float]


async def head_to_head_card(context: Context, week: LeagueWeek, page: int) -> Card:
    snapshot, league = context.snapshot, week.league
    if week.gameweek != latest_gameweek(snapshot):
        raise Problem("FPL gives a head-to-head table only as it stands now. Leave out gameweek.")
    average = week.average
    pairings = await _pairings(week, week.gameweek)
    records = head_to_head_table(league, week.gameweek, week.rows, pairings, average)
    places = ranks([(-record.league_points, -record.scored) for record in records])
    shown = paged(list(zip(places, records, strict=True)), page, PAGE, "table", week)
    on_page = {record.row.member.entry for _, record in shown.items}
    coming, odds = await _odds(context, week)
    names: dict[int | None, str] = {None: AVERAGE} | {member.entry: member.name for member in league.members}
    net: dict[int | None, int] = {None: average} | {row.member.entry: row.net for row in week.rows}

    def lines(some: Sequence[Pairing], *, scores: bool, chances: bool) -> list[Line]:
        return [
            (Strong(names[p.first]), f" {net[p.first]}–{net[p.second]} " if scores else " v ", Strong(names[p.second]))
            + ((_in_words(odds[p]),) if chances and p in odds else ())
            for p in some
            if {p.first, p.second} & on_page
        ]

    rows = [
        [str(place), r.row.member.name, f"{r.won}-{r.drawn}-{r.lost}", str(r.scored), str(r.league_points)]
        for place, r in shown.items
    ]
    this_week = coming == week.gameweek
    notes: list[Line] = ["Chances are for the first team to win, a draw, and the second to win."] if odds else []
    notes += ["The table counts this week's matches as they stand."] * (week.stage != Stage.FINAL)
    return league_card(
        context,
        week,
        f"gameweek {week.gameweek}",
        (
            Strong(records[0].row.member.name),
            f" is top with {in_points(records[0].league_points)}. {stage_words(snapshot, week.gameweek, week.stage)}",
        ),
        [
            Section("", Table(["#", "Team", "W-D-L", "Score", "Pts"], "><>>>", rows)),
            Section(f"Gameweek {week.gameweek}", lines(pairings, scores=True, chances=this_week)),
            Section(f"Gameweek {coming}", [] if this_week else lines(list(odds), scores=False, chances=True)),
        ],
        {
            "managers": [_data(record, place) for place, record in zip(places, records, strict=True)],
            "state": week.stage,
            "pairings": [_pairing_data(week, coming, pairing, chances) for pairing, chances in odds.items()],
        },
        [*notes, *shown.notes],
        buttons=shown.buttons,
    )


async def _pairings(week: LeagueWeek, gameweek: int) -> list[Pairing]:
    followed = {None, *(member.entry for member in week.league.members)}
    return [p for p in await week.reader.pairings(week.league.id, gameweek) if {p.first, p.second} <= followed]


async def _odds(context: Context, week: LeagueWeek) -> tuple[int, dict[Pairing, Chances]]:
    """The gameweek at stake, and its pairings. The table does not wait for a forecast."""
    with suppress(Problem):
        if not context.snapshot.gameweeks[LAST_GAMEWEEK].final:
            race = await week.race(context.forecast.points)
            pairings = await _pairings(week, race.gameweek)
            chances = await context.app.shared(simulator).run(pairing_odds, race, tuple(pairings))
            return race.gameweek, dict(zip(pairings, chances, strict=True))
    return week.gameweek, {}


def _in_words(chances: Chances) -> str:
    return ": " + " / ".join(map(percent, chances))


def _data(record: Record, place: int) -> dict[str, Any]:
    results = {"won": record.won, "drawn": record.drawn, "lost": record.lost, "points_for": record.scored}
    return row_data(record.row, rank=place, total=record.league_points, **results)


def _pairing_data(week: LeagueWeek, gameweek: int, pairing: Pairing, chances: Chances) -> dict[str, Any]:
    first, second = (
        next((manager_data(m) for m in week.league.members if m.entry == entry), None)
        for entry in (pairing.first, pairing.second)
    )
    named = dict(zip(("p_first", "p_draw", "p_second"), chances, strict=True))
    return {"gameweek": gameweek, "first": first, "second": second, **named}
