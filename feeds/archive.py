"""The public archive of past seasons (vaastav/Fantasy-Premier-League), from a URL or a folder."""

import ast
import asyncio
import io
from dataclasses import dataclass
from typing import Any

import pandas as pd

from feeds.appearances import mark_unmeasured, to_history
from feeds.bootstrap import read_fixture
from feeds.web import Web
from game.errors import Unavailable
from game.history import MARKET, STATS, History
from game.records import Fixture, Position
from game.seasons import LAST_GAMEWEEK

_SOURCE = "The FPL archive"
_ROW_COLUMNS = {
    "element", "fixture", "round", "kickoff_time", "opponent_team", "was_home", "team_h_score", "team_a_score",
    *STATS, *MARKET,
}  # fmt: skip
# After the 2020 lockdown, FPL numbered gameweeks 30-38 as 39-47.
_LOCKDOWN_SEASON, _LOCKDOWN_GAP = "2019-20", 9


@dataclass(frozen=True)
class ArchivedSeason:
    history: History
    # element, code, name, full_name, position and birth_date. The file's other columns are the season's end, and leak.
    players: pd.DataFrame
    club_codes: dict[int, int]  # By that season's club id.


class Archive:
    def __init__(self, web: Web, base: str) -> None:
        self._web, self._base = web, base

    async def season(self, season: str) -> ArchivedSeason | None:
        """All that the archive has of a season, which may be part of it or nothing."""
        listed = await self._get(season, "players_raw.csv")
        if listed is None:
            return None
        last = LAST_GAMEWEEK + _LOCKDOWN_GAP * (season == _LOCKDOWN_SEASON)
        files = await asyncio.gather(*(self._get(season, f"gws/gw{week}.csv") for week in range(1, last + 1)))
        try:
            return _read_season(season, listed, [file for file in files if file and file.strip()])
        except (KeyError, ValueError, AttributeError) as error:
            raise Unavailable(f"{_SOURCE}'s files for {season} cannot be read.") from error

    async def has_gameweek(self, season: str, gameweek: int) -> bool:
        return await self._get(season, f"gws/gw{gameweek}.csv") is not None

    async def fixtures(self, season: str, club_codes: dict[int, int]) -> list[Fixture]:
        """The season's final fixture list, unplayed matches included. Empty before 2018-19."""
        file = await self._get(season, "fixtures.csv")
        if file is None:
            return []
        table = pd.read_csv(io.BytesIO(file), converters={"stats": lambda text: ast.literal_eval(text or "[]")})
        table["event"] = _renumber(season, table.event)
        rows: list[Any] = table.convert_dtypes().to_dict("records")
        return [read_fixture(row, club_codes) for row in rows]

    async def _get(self, season: str, name: str) -> bytes | None:
        return await self._web.get(self._base, f"data/{season}/{name}", _SOURCE)


def _read_season(season: str, listed: bytes, gameweeks: list[bytes]) -> ArchivedSeason:
    everyone = pd.read_csv(io.BytesIO(listed), encoding_errors="replace")
    club_codes = dict(zip(everyone.team.tolist(), everyone.team_code.tolist(), strict=True))
    everyone = everyone[everyone.element_type <= max(Position)]
    players = pd.DataFrame(
        {
            "element": everyone.id,
            "code": everyone.code,
            "name": everyone.web_name,
            "full_name": everyone.first_name + " " + everyone.second_name,
            "position": everyone.element_type,
            "birth_date": everyone.get("birth_date"),
        }
    )
    # Early files are Latin-1 and later ones UTF-8, but they differ only in a column that is not read.
    tables = [pd.read_csv(io.BytesIO(f), encoding="latin-1", usecols=_ROW_COLUMNS.__contains__) for f in gameweeks]
    tables = [table for table in tables if len(table)]
    if not tables:
        return ArchivedSeason(History.of(pd.DataFrame(), pd.DataFrame()), players, club_codes)
    rows = pd.concat(tables).dropna(subset="team_h_score")
    history = to_history(rows, players[["element", "code", "position"]], _matches(season, rows, club_codes))
    return ArchivedSeason(mark_unmeasured(history), players, club_codes)


def _matches(season: str, rows: pd.DataFrame, club_codes: dict[int, int]) -> pd.DataFrame:
    """Early seasons have no fixture list, but each side's rows name the other side."""
    home, away = (rows[rows.was_home == side].groupby("fixture").last() for side in (True, False))
    matches = pd.DataFrame(
        {
            "season": season,
            "gameweek": _renumber(season, home["round"]),
            "kickoff": pd.to_datetime(home.kickoff_time, utc=True),
            "home": away.opponent_team.map(club_codes),
            "away": home.opponent_team.map(club_codes),
            "home_goals": home.team_h_score,
            "away_goals": home.team_a_score,
        }
    )
    return matches.dropna().reset_index()


def _renumber(season: str, gameweeks: "pd.Series[Any]") -> "pd.Series[Any]":
    return gameweeks - _LOCKDOWN_GAP * (gameweeks > LAST_GAMEWEEK) * (season == _LOCKDOWN_SEASON)
