"""The simulated managers' mini-league, as pages in FPL's format."""

from datetime import datetime

from feeds.demo.managers import Manager
from feeds.demo.pages import Page

CLASSIC_LEAGUE = 1
PAGE_SIZE = 50


def classic_standings(managers: list[Manager], now: datetime, page: int, new_page: int) -> Page:
    weeks = {manager: manager.history(now)["current"] for manager in managers}
    scored = sorted((manager for manager in managers if weeks[manager]), key=lambda m: -weeks[m][-1]["total_points"])
    standings = [
        {
            "entry": manager.entry,
            "entry_name": manager.name,
            "player_name": f"Manager {manager.entry}",
            "rank": rank,
            "last_rank": 0,
            "event_total": weeks[manager][-1]["points"],
            "total": weeks[manager][-1]["total_points"],
        }
        for rank, manager in enumerate(scored, 1)
    ]
    unscored = [m.profile() | {"entry": m.entry, "entry_name": m.name} for m in managers if not weeks[m]]
    return {
        "league": {"id": CLASSIC_LEAGUE, "name": "Simulated League", "scoring": "c", "start_event": 1},
        "standings": _page(standings, page),
        "new_entries": _page(unscored, new_page),
    }


def _page(rows: list[Page], page: int) -> Page:
    end = page * PAGE_SIZE
    return {"page": page, "has_next": len(rows) > end, "results": rows[end - PAGE_SIZE : end]}
