"""The FPL archive, as the studies read it."""

import asyncio
from dataclasses import dataclass

import pandas as pd

from game.errors import Problem
from game.history import History
from game.seasons import LAST_GAMEWEEK, season_starting
from pipeline.clock import start_clock
from pipeline.past import read_seasons
from pipeline.settings import Settings


@dataclass(frozen=True)
class Past:
    history: History
    players: pd.DataFrame  # Name and birth date, by season and code.

    def whole_seasons(self, at_least: int) -> list[str]:
        last = self.history.matches.groupby("season").gameweek.max()
        whole = last.index[last == LAST_GAMEWEEK].tolist()
        if len(whole) < at_least:
            raise Problem(f"This study needs {at_least} whole seasons, and the archive has {len(whole)}.")
        return whole


def read_past(settings: Settings) -> Past:
    now = start_clock(settings.touchline_now)()
    seasons = asyncio.run(read_seasons(settings, season_starting(now.year)))
    players = pd.concat(found.players.assign(season=name) for name, found in seasons.items())
    history = History.join(found.history for found in seasons.values()).before(now)
    return Past(history, players.drop_duplicates(["season", "code"]).set_index(["season", "code"]))
