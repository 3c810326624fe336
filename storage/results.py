"""What players really did, read from the history table without pandas, for the serving process."""

from typing import NamedTuple

from storage.cache import Cache


class Result(NamedTuple):
    points: int
    minutes: int
    goals: int


async def gameweek_results(cache: Cache, season: str, gameweek: int, matches: int) -> dict[int, Result]:
    """By element, over both matches of a double. Empty until all of the gameweek's `matches` have been imported."""
    query = (
        "SELECT element, total(total_points), total(minutes), total(goals_scored) FROM appearances"
        " WHERE season = ? AND gameweek = ? GROUP BY element"
    )
    async with cache.connect() as database:
        held = await database.execute_fetchall(
            "SELECT 1 FROM matches WHERE season = ? AND gameweek = ?", (season, gameweek)
        )
        if len(list(held)) < matches:
            return {}
        rows = await database.execute_fetchall(query, (season, gameweek))
    return {element: Result(*map(int, totals)) for element, *totals in rows}
