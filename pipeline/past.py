"""Whole seasons straight from the archive, for jobs that leave the cache alone: backtests and studies."""

from dataclasses import replace

from feeds.archive import Archive, ArchivedSeason
from feeds.odds import with_odds
from feeds.web import Web
from game.errors import Problem
from game.history import History
from game.seasons import seasons_through
from pipeline.settings import Settings


async def read_season(web: Web, settings: Settings, season: str) -> ArchivedSeason | None:
    found = await Archive(web, settings.fpl_archive_url).season(season)
    if found is None:
        return None
    matches = await with_odds(web, settings.odds_url, season, found.history.matches)
    return replace(found, history=History(found.history.appearances, matches))


async def read_seasons(settings: Settings, last: str) -> dict[str, ArchivedSeason]:
    """Every season that the archive has, up to and including `last`."""
    async with Web() as web:
        seasons = {name: found for name in seasons_through(last) if (found := await read_season(web, settings, name))}
    if not seasons:
        raise Problem(f"There are no seasons at {settings.fpl_archive_url}. Check FPL_ARCHIVE_URL.")
    return seasons
