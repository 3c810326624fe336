"""The simulated managers' mini-leagues, as pages in FPL's format."""

from collections import Counter
from collections.abc import Mapping
from datetime import datetime

from feeds.demo.calendar import Calendar, round_robin
from feeds.demo.managers import Manager
from feeds.demo.pages import AVERAGE_SCORE, Page
from game.leagues import DRAW, PAGE_SIZE, WIN

CLASSIC_LEAGUE, HEAD_TO_HEAD_LEAGUE, LATE_LEAGUE = 1, 2, 3
CLASSIC_STARTS = {CLASSIC_LEAGUE: 1, LATE_LEAGUE: 6}
_NAMES = {CLASSIC_LEAGUE: "Simulated League", HEAD_TO_HEAD_LEAGUE: "Simulated Duels", LATE_LEAGUE: "Simulated Autumn"}
_AVERAGE = 0  # In place of an entry.
Query = Mapping[str, str]


def classic_standings(league: int, managers: list[Manager], now: datetime, query: Query) -> Page:
    start, rows = CLASSIC_STARTS[league], []
    for manager in managers:
        if weeks := [week for week in manager.history(now)["current"] if week["event"] >= start]:
            rows.append(_row(manager) | {"event_total": weeks[-1]["points"], "total": sum(map(_net, weeks))})
    return _standings(league, start, managers, sorted(rows, key=lambda row: -row["total"]), query)


def head_to_head_standings(managers: list[Manager], calendar: Calendar, now: datetime, query: Query) -> Page:
    """The table takes a gameweek in once it is final."""
    net = {m.entry: {week["event"]: _net(week) for week in m.history(now)["current"]} for m in _founders(managers)}
    net[_AVERAGE] = dict.fromkeys(calendar.gameweeks, AVERAGE_SCORE)
    records = {entry: Counter[str](matches_won=0, matches_drawn=0, matches_lost=0, points_for=0) for entry in net}
    for week in range(1, calendar.last_final(now) + 1):
        for pair in _pairs(managers, week):
            for entry, other in (pair, pair[::-1]):
                margin = net[entry][week] - net[other][week]
                records[entry]["matches_won" if margin > 0 else "matches_lost" if margin else "matches_drawn"] += 1
                records[entry]["points_for"] += net[entry][week]
    rows = [
        _row(manager) | record | {"total": WIN * record["matches_won"] + DRAW * record["matches_drawn"]}
        for manager in _founders(managers)
        for record in [records[manager.entry]]
    ]
    rows.sort(key=lambda row: (-row["total"], -row["points_for"]))
    return _standings(HEAD_TO_HEAD_LEAGUE, 1, _founders(managers), rows if calendar.current(now) else [], query)


def head_to_head_matches(managers: list[Manager], query: Query) -> Page:
    week = int(query["event"])
    rows: list[Page] = [
        {"event": week, "entry_1_entry": first or None, "entry_2_entry": second or None, "is_knockout": False}
        for first, second in _pairs(managers, week)
    ]
    return _page(rows, query.get("page"))


def _founders(managers: list[Manager]) -> list[Manager]:
    """Nobody can join a head-to-head league once it has begun."""
    return [manager for manager in managers if manager.first_gameweek == 1]


def _pairs(managers: list[Manager], gameweek: int) -> list[tuple[int, int]]:
    entries = [manager.entry for manager in _founders(managers)]
    return round_robin(entries + [_AVERAGE] * (len(entries) % 2), gameweek)


def _net(week: Page) -> int:
    return int(week["points"] - week["event_transfers_cost"])


def _row(manager: Manager) -> Page:
    return {"entry": manager.entry, "entry_name": manager.name, "player_name": f"Manager {manager.entry}"}


def _standings(league: int, start: int, managers: list[Manager], rows: list[Page], query: Query) -> Page:
    scored = {row["entry"] for row in rows}
    unscored = [m.profile() | {"entry": m.entry, "entry_name": m.name} for m in managers if m.entry not in scored]
    return {
        "league": {"id": league, "name": _NAMES[league], "start_event": start},
        "standings": _page([row | {"rank": rank} for rank, row in enumerate(rows, 1)], query.get("page_standings")),
        "new_entries": _page(unscored, query.get("page_new_entries")),
    }


def _page(rows: list[Page], number: str | None) -> Page:
    page = int(number or 1)
    end = page * PAGE_SIZE
    return {"page": page, "has_next": len(rows) > end, "results": rows[end - PAGE_SIZE : end]}
