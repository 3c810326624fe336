"""The history tables in the cache."""

import numpy as np
import pandas as pd

from game.history import APPEARANCE_COLUMNS, MATCH_COLUMNS, History
from storage.cache import Cache

_TABLES = {"appearances": APPEARANCE_COLUMNS, "matches": MATCH_COLUMNS}


async def write_history(cache: Cache, history: History) -> None:
    """Add rows, or replace those with the same key, in one transaction."""
    async with cache.connect() as database:
        await database.execute("BEGIN IMMEDIATE")
        for (name, columns), table in zip(_TABLES.items(), (history.appearances, history.matches), strict=True):
            table = table.assign(kickoff=table.kickoff.astype("int64"))
            await database.executemany(
                f"INSERT OR REPLACE INTO {name} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})",
                zip(*(table[column].tolist() for column in columns), strict=True),
            )
        await database.commit()


async def read_history(cache: Cache, seasons: list[str]) -> History:
    tables = []
    async with cache.connect() as database:
        for name, columns in _TABLES.items():
            numbers = [column for column in columns if column != "season"]
            query = f"SELECT {', '.join(numbers)} FROM {name} WHERE season = ?"
            # A season at a time, as rows of Python objects take ten times the memory of a frame.
            parts = [
                pd.DataFrame(
                    np.array(await database.execute_fetchall(query, (season,)), float).reshape(-1, len(numbers)),
                    columns=numbers,
                ).assign(season=season)
                for season in seasons
            ]
            table = pd.concat(parts)
            tables.append(table.assign(kickoff=pd.to_datetime(table.kickoff.astype("int64"), unit="s", utc=True)))
    return History.of(*tables)
