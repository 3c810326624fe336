"""What the cards about a league have in common: their gameweek, their pages and their words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Annotated, Any, Generic, TypeVar

from bot.app import App
from bot.cards import Button, Card, Chart, Line, Section
from bot.context import Context
from bot.league.lookup import caveats, chosen_league, reader_for
from bot.options import Option
from bot.words import count, listing, percent
from game.errors import Problem
from game.leagues import MOST_MEMBERS, Member
from game.live import Stage, latest_gameweek, matches_left
from game.seasons import LAST_GAMEWEEK
from game.simulation import DRAWS
from game.snapshot import Snapshot
from pipeline.league_weeks import LeagueWeek, Simulator, read_week
from strategy.standings import Standing

T = TypeVar("T")
GameweekOption = Annotated[int | None, Option("An earlier gameweek", 1, LAST_GAMEWEEK)]
PageOption = Annotated[int, Option("Which page", 1, MOST_MEMBERS)]
NAMED = 4  # Teams in one sentence.


async def chosen_week(context: Context, league: str | None, gameweek: int | None = None) -> LeagueWeek:
    reader = reader_for(context)
    return await read_week(reader, await chosen_league(context, reader, league), gameweek)


def simulator(_: App) -> Simulator:
    return Simulator()


def with_teams(week: LeagueWeek) -> LeagueWeek:
    """For the answers that need somebody's team."""
    if not week.gameweek:
        raise Problem("FPL hides everyone's team until the first deadline. /league table shows who has joined.")
    if not week.teams:
        raise Problem(f"FPL shows no team in {week.league.name} for gameweek {week.gameweek}.")
    return week


def league_card(
    context: Context,
    week: LeagueWeek,
    title: str,
    headline: Line,
    sections: Sequence[Section],
    data: dict[str, Any],
    notes: Sequence[Line] = (),
    chart: Chart | None = None,
    buttons: Sequence[Button] = (),
) -> Card:
    league, snapshot = week.league, context.snapshot
    warnings = caveats(context, week.reader, league)
    closed = snapshot.current_gameweek(context.now)
    if closed and closed.number > latest_gameweek(snapshot):
        warnings.append(f"The gameweek {closed.number} deadline has passed, but FPL has yet to show those teams.")
    about = {"league": {"id": league.id, "name": league.name}, "gameweek": week.gameweek or None}
    data |= {key: value for key, value in about.items() if key not in data}
    return Card(f"{league.name}: {title}", headline, sections, notes, chart, buttons, data, warnings)


@dataclass(frozen=True)
class Page(Generic[T]):
    items: Sequence[T]
    buttons: list[Button]
    notes: list[Line]


def paged(items: Sequence[T], page: int, size: int, command: str, week: LeagueWeek) -> Page[T]:
    """A page past the end gives the last, as an old button may ask for one that is gone."""
    pages = max(1, ceil(len(items) / size))
    page = min(page, pages)
    line = f"/league {command} league:{week.league.id}"
    if week.gameweek < latest_gameweek(week.reader.snapshot):
        line += f" gameweek:{week.gameweek}"
    turns = [("Previous", page - 1), ("Next", page + 1)]
    buttons = [Button(label, f"{line} page:{number}") for label, number in turns if 1 <= number <= pages]
    if week.gameweek and week.stage != Stage.FINAL:
        buttons.append(Button("Refresh", f"{line} page:{page}"))
    return Page(items[(page - 1) * size : page * size], buttons, [f"Page {page} of {pages}."] if pages > 1 else [])


def stage_words(snapshot: Snapshot, gameweek: int, stage: Stage) -> str:
    left = matches_left(snapshot, gameweek)
    playing = sum(match.started for match in left)
    if stage == Stage.FINAL:
        return "Final."
    if stage == Stage.LIVE:
        return f"Live: {_matches(playing)} in play" + f", {len(left) - playing} to come" * (len(left) > playing) + "."
    return f"Provisional: {_matches(len(left))} to come." if left else "Provisional: FPL has yet to confirm the points."


def manager_data(member: Member, **more: Any) -> dict[str, Any]:
    """A manager as --json shows him."""
    return {"entry": member.entry, "name": member.name, "manager": member.manager, **more}


def row_data(row: Standing, **more: Any) -> dict[str, Any]:
    figures = {"rank": row.rank, "points": row.points, "hit_cost": row.hit_cost, "total": row.total}
    return manager_data(row.member, **figures | {"chip": row.picks and row.picks.chip} | more)


def some_of(names: Sequence[str], most: int = NAMED) -> str:
    """As in a sentence: a, b, c and 9 more."""
    return listing(names if len(names) <= most + 1 else [*names[:most], f"{len(names) - most} more"])


def team_names(rows: Iterable[Standing], most: int = NAMED) -> str:
    return some_of([row.member.name for row in rows], most)


def player_name(snapshot: Snapshot, element: int) -> str:
    return snapshot.players[element].name if element in snapshot.players else "A new player"


def element_data(snapshot: Snapshot, element: int, **more: Any) -> dict[str, Any]:
    return {"element": element, "name": player_name(snapshot, element), **more}


def odds_words(chance: float) -> str:
    """What happened in every draw, or in none, is still not certain."""
    return percent(min(max(chance, 1 / DRAWS), 1 - 1 / DRAWS))


def ordinal(number: int) -> str:
    return f"{number}{'th' if number % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def in_points(number: int) -> str:
    return count(number, "point")


def _matches(number: int) -> str:
    return f"{number} match{'es' * (number != 1)}"
