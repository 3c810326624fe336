"""/fixtures: whose coming matches are best for attackers, or for defenders."""

from typing import Annotated, Literal

from bot.cards import Card, Chart, Section, Strong, Table
from bot.chances import HorizonOption, span
from bot.charts.fixtures import Cell, draw_fixtures
from bot.command import command
from bot.context import Context
from bot.options import Option
from bot.words import listing, opponents
from game.scorelines import clean_sheet_chance

SHOWN = 8
_KINDS = {"attack": ("goals", "Goals"), "defence": ("clean sheets", "Sheets")}


@command("fixtures", "A heat map of the coming gameweeks, for attack or defence")
async def fixtures(
    context: Context,
    view: Annotated[Literal["attack", "defence"], Option("Expected goals, or expected clean sheets")] = "attack",
    horizon: HorizonOption = 6,
) -> Card:
    snapshot, gameweeks, (noun, heading) = context.snapshot, context.horizon[:horizon], _KINDS[view]
    cells = {
        club: tuple(_cell(context, club.code, week, view) for week in gameweeks) for club in snapshot.clubs.values()
    }
    totals = {club: sum(cell.value for cell in row) for club, row in cells.items()}
    clubs = sorted(cells, key=lambda club: -totals[club])
    rows = [[c.name, opponents(snapshot, c.code, gameweeks[0]), f"{totals[c]:.1f}"] for c in clubs[:SHOWN]]
    unusual = [
        f"{kind} in gameweek {week}: {listing(names)}."
        for place, week in enumerate(gameweeks)
        for kind, counts in (("Blank", (0,)), ("Double", (2, 3)))
        if (names := sorted(club.short_name for club in clubs if len(cells[club][place].opponents) in counts))
    ]
    grid = tuple((club.short_name, cells[club]) for club in clubs)
    return Card(
        f"Fixtures for {view}, {span(gameweeks)}",
        (Strong(clubs[0].name), f" have the best outlook, with {totals[clubs[0]]:.1f} expected {noun}."),
        [Section("", Table(["Club", "Next", heading], "<<>", rows)), Section("Blanks and doubles", unusual)],
        ["Each figure allows for the club's own strength as well as its opponents'."],
        Chart(
            draw_fixtures, (noun, tuple(gameweeks), grid, view == "defence"), f"Every club's expected {noun} by week"
        ),
        data={
            "clubs": [
                {"club": club.short_name, "name": club.name, "total": round(totals[club], 3)}
                | {"weeks": [{"gameweek": n, **cell._asdict()} for n, cell in zip(gameweeks, cells[club], strict=True)]}
                for club in clubs
            ],
            "view": view,
            "gameweeks": gameweeks,
        },
    )


def _cell(context: Context, club: int, gameweek: int, view: str) -> Cell:
    names, value = [], 0.0
    for fixture in context.snapshot.fixtures_of(club, gameweek):
        name, home = context.snapshot.clubs[fixture.opponent_of(club)].short_name, fixture.home == club
        names.append(name.upper() if home else name.lower())
        if match := context.forecast.points.matches.get(fixture.id):
            scored, conceded = (match.home_goals, match.away_goals) if home else (match.away_goals, match.home_goals)
            value += scored if view == "attack" else clean_sheet_chance(conceded)
    return Cell(tuple(names), round(value, 3))
