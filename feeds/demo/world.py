"""The simulated league over the years: what FPL's API and the archive would hold at any moment."""

import csv
import io
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from random import Random
from typing import Any

from feeds.demo import leagues, pages
from feeds.demo.calendar import UPDATING
from feeds.demo.managers import FIRST_ENTRY, Manager
from feeds.demo.people import invent_players
from feeds.demo.season import Season
from game.seasons import LAST_GAMEWEEK

GAME_UPDATING = "The game is being updated."
YEAR = 2030  # The demo's season. It lies in the future so that nobody takes it for a real one.
GAMEWEEK = 12
_RELAUNCH_DAY = 15  # The API is down from the first of July until this day.


class World:
    def __init__(self, seed: int = 1, past_seasons: int = 2, managers: int = 12) -> None:
        self._seed, self._first_year, self._league_size = seed, YEAR - past_seasons, managers
        self._players = invent_players(Random(seed))
        self._seasons: dict[int, Season] = {}
        self._managers: dict[int, dict[int, Manager]] = {}

    @property
    def demo_time(self) -> datetime:
        """Twenty hours before a deadline in the autumn."""
        return self.season().calendar.deadline(GAMEWEEK) - timedelta(hours=20)

    def season(self, year: int = YEAR) -> Season:
        if year not in self._seasons:
            self._seasons[year] = Season(year, self._players, self._seed)
        return self._seasons[year]

    def managers(self, year: int = YEAR) -> dict[int, Manager]:
        if year not in self._managers:
            entries = range(FIRST_ENTRY, FIRST_ENTRY + self._league_size)
            self._managers[year] = {entry: Manager(self.season(year), entry) for entry in entries}
        return self._managers[year]

    def api(self, path: str, query: Mapping[str, str], now: datetime) -> Any:
        """The JSON at an API path, or None if there is none."""
        year = now.year - (now.month < 7)
        season, managers = self.season(year), self.managers(year)
        current = season.calendar.current(now)
        just_closed = current and now < season.calendar.deadline(current) + UPDATING
        if just_closed or (now.month == 7 and now.day < _RELAUNCH_DAY):
            return GAME_UPDATING
        match [int(part) if part.isdigit() else part for part in path.strip("/").split("/")]:
            case ["bootstrap-static"]:
                return pages.bootstrap(season, now, None if current else self.season(year - 1))
            case ["fixtures"]:
                return pages.fixtures(season, now)
            case ["element-summary", int(element)] if element in season.players:
                return pages.summary(season, element, now)
            case ["event", int(gameweek), "live"]:
                return pages.live(season, gameweek, now)
            case ["entry", int(entry), *page] if entry in managers:
                return _entry_page(managers[entry], page, now)
            case ["leagues-classic", int(league), "standings"] if league in leagues.CLASSIC_STARTS:
                return leagues.classic_standings(league, list(managers.values()), now, query)
            case ["leagues-h2h", leagues.HEAD_TO_HEAD_LEAGUE, "standings"]:
                return leagues.head_to_head_standings(list(managers.values()), season.calendar, now, query)
            case ["leagues-h2h-matches", "league", leagues.HEAD_TO_HEAD_LEAGUE]:
                return leagues.head_to_head_matches(list(managers.values()), query)
        return None

    def archive(self, season_name: str, file: str, now: datetime) -> str | None:
        """One of the archive's CSV files. It holds the seasons that have ended."""
        year = int(season_name[:4])
        if year < self._first_year or now < datetime(year + 1, 6, 1, tzinfo=UTC):
            return None
        season = self.season(year)
        end = season.calendar.final_at(LAST_GAMEWEEK)
        if file == "players_raw.csv":
            return _csv(pages.bootstrap(season, end)["elements"])
        if file == "fixtures.csv":
            return _csv(pages.fixtures(season, end))
        if file.startswith("gws/gw") and int(file[6:-4]) <= LAST_GAMEWEEK:
            lines, blank = season.lines(int(file[6:-4]), end), pages.blank_line(season)
            return _csv([season.row(player, booking, blank) for player, played in lines.items() for booking in played])
        return None


def _entry_page(manager: Manager, page: list[int | str], now: datetime) -> Any:
    match page:
        case []:
            return manager.profile()
        case ["history"]:
            return manager.history(now)
        case ["transfers"]:
            return manager.transfers(now)
        case ["event", int(gameweek), "picks"]:
            return manager.picks(gameweek, now)
    return None


def _csv(rows: list[dict[str, Any]]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()
