"""The shape of the past: one table of player-matches and one of matches, whatever their source."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

import pandas as pd

from game.seasons import shift_season

# Under FPL's own names. A stat that was not measured at the time is NaN, never zero.
STATS = [
    "minutes", "starts", "goals_scored", "assists", "clean_sheets", "goals_conceded", "own_goals", "penalties_saved",
    "penalties_missed", "yellow_cards", "red_cards", "saves", "bonus", "bps", "influence", "creativity", "threat",
    "expected_goals", "expected_assists", "expected_goals_conceded", "clearances_blocks_interceptions", "recoveries",
    "tackles", "total_points",
]  # fmt: skip
# As of the row's own deadline or later: fit to train on, but a forecast takes them from its snapshot.
MARKET = ["value", "selected", "transfers_in", "transfers_out"]
# Closing prices where the feed has them, so they are known only once the match has been played.
ODDS = ["odds_home", "odds_draw", "odds_away", "odds_over", "odds_under"]

_WHEN = {"season": "str", "gameweek": "int64", "fixture": "int64", "kickoff": "datetime64[s, UTC]"}
APPEARANCE_COLUMNS = {
    **_WHEN,
    **dict.fromkeys(["code", "element", "position", "club", "opponent"], "int64"),
    "home": "bool",
    **dict.fromkeys(STATS + MARKET, "float32"),
}
MATCH_COLUMNS = {
    **_WHEN,
    **dict.fromkeys(["home", "away", "home_goals", "away_goals"], "int64"),
    **dict.fromkeys(ODDS, "float32"),
}
RECENT_SEASONS = 3


@dataclass(frozen=True)
class History:
    """Played matches only, in kick-off order. Players and clubs are identified by their lasting codes."""

    appearances: pd.DataFrame  # A row for each player in the game and match of his club, at zero minutes too.
    matches: pd.DataFrame

    @classmethod
    def of(cls, appearances: pd.DataFrame, matches: pd.DataFrame) -> "History":
        """Bring frames into the standard columns, types and order."""
        return cls(
            _conform(appearances, APPEARANCE_COLUMNS, ["kickoff", "fixture", "code"]),
            _conform(matches, MATCH_COLUMNS, ["kickoff", "fixture"]),
        )

    @classmethod
    def join(cls, parts: Iterable["History"]) -> "History":
        parts = list(parts)
        return cls.of(pd.concat(part.appearances for part in parts), pd.concat(part.matches for part in parts))

    def before(self, moment: datetime) -> "History":
        return History(*(table[table.kickoff < moment] for table in (self.appearances, self.matches)))

    def recent(self, season: str) -> "History":
        """The part that a forecast in `season` reads. Older seasons serve for training alone."""
        first = shift_season(season, -RECENT_SEASONS)
        tables = (self.appearances, self.matches)
        return History(*(table[table.season >= first].reset_index(drop=True) for table in tables))


def _conform(table: pd.DataFrame, columns: dict[str, str], order: list[str]) -> pd.DataFrame:
    return table.reindex(columns=list(columns)).astype(columns).sort_values(order, ignore_index=True)
