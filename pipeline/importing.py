"""Filling the history tables from the archive and from FPL. Each step is saved, so an import resumes."""

import asyncio
import logging
from dataclasses import replace

import pandas as pd

from feeds.appearances import mark_unmeasured, to_history
from feeds.archive import Archive
from feeds.fpl import Fpl
from feeds.odds import with_odds
from feeds.web import Web
from game.errors import Problem, Unavailable
from game.history import History
from game.seasons import LAST_GAMEWEEK, seasons_through, shift_season
from game.snapshot import Snapshot
from pipeline.basis import player_stamps
from pipeline.past import read_season
from pipeline.progress import track
from pipeline.settings import Settings
from storage.cache import Cache
from storage.history import read_history, write_history

log = logging.getLogger(__name__)
PLAYERS_AT_A_TIME = 60
ARCHIVED = "archived/"  # By season: the last gameweek that was imported.
_FIRST_PASS_DONE = "archive-read"
_FETCHED = "fetched/"  # By season and element: the stamp of the rows that were imported.


async def import_archive(web: Web, settings: Settings, cache: Cache, running_season: str) -> None:
    """Import the past seasons that are missing, or that the archive has added to. Only the first pass must succeed."""
    done, archive = await cache.get_all(ARCHIVED, int), Archive(web, settings.fpl_archive_url)
    first_pass = not await cache.get(_FIRST_PASS_DONE, bool)
    seasons = [name for name in seasons_through(shift_season(running_season, -1)) if name >= min(done, default="")]
    wanted = [season for season in seasons if done.get(season, 0) < LAST_GAMEWEEK]
    for season in track(wanted, "Importing past seasons", quiet=not first_pass):
        try:
            if season in done and not await archive.has_gameweek(season, done[season] + 1):
                continue
            found = await read_season(web, settings, season)
        except Unavailable as error:
            if first_pass:
                raise Unavailable(f"{str(error).rstrip('.')}: check the connection and FPL_ARCHIVE_URL.") from error
            log.info("%s is not up to date: %s", season, error)
            return
        if found and len(found.history.matches):
            await write_history(cache, found.history)
            done[season] = int(found.history.matches.gameweek.max())
            await cache.commit({ARCHIVED + season: done[season]})
    if not done:
        raise Problem(f"There are no past seasons at {settings.fpl_archive_url}: check FPL_ARCHIVE_URL.")
    await cache.commit({_FIRST_PASS_DONE: True})


async def import_running_season(web: Web, settings: Settings, cache: Cache, snapshot: Snapshot) -> None:
    """Fetch the players whose club has a newly settled match, or whose points were corrected."""
    prefix, fpl = f"{_FETCHED}{snapshot.season}/", Fpl(web, settings.fpl_api_url)
    fetched, stamps = await cache.get_all(prefix, str), player_stamps(snapshot)
    changed = [element for element, stamp in stamps.items() if not _is_fresh(fetched.get(str(element), ""), stamp)]
    matches = _settled_matches(snapshot)
    players = pd.DataFrame(
        [(player.element, player.code, player.position) for player in snapshot.players.values()],
        columns=["element", "code", "position"],
    )
    batches = [changed[start : start + PLAYERS_AT_A_TIME] for start in range(0, len(changed), PLAYERS_AT_A_TIME)]
    for batch in track(batches, f"Fetching {snapshot.season}"):
        summaries = await asyncio.gather(*map(fpl.player_matches, batch))
        if rows := [row for summary in summaries for row in summary]:
            history = to_history(pd.DataFrame(rows), players, matches)
            await write_history(cache, replace(history, matches=history.matches[:0]))
        done = [e for e, summary in zip(batch, summaries, strict=True) if _is_complete(summary, snapshot, e)]
        await cache.commit({f"{prefix}{element}": stamps[element] for element in done})
    await _import_matches(web, settings, cache, snapshot.season, matches)


async def _import_matches(web: Web, settings: Settings, cache: Cache, season: str, matches: pd.DataFrame) -> None:
    stored = await read_history(cache, [season])
    known = matches.set_index("fixture").fillna(stored.matches.set_index("fixture")).reset_index()
    if known.odds_home.isna().any():
        priced = await with_odds(web, settings.odds_url, season, known)
        known = priced.fillna(known)
    await write_history(cache, History.of(pd.DataFrame(), known))


async def load_history(cache: Cache, seasons: list[str], snapshot: Snapshot) -> History:
    """All that is known at the snapshot's time, and nothing later."""
    return mark_unmeasured((await read_history(cache, seasons)).before(snapshot.taken_at))


def _is_fresh(fetched: str, stamp: str) -> bool:
    return fetched == stamp or (stamp.endswith("/") and fetched.startswith(stamp))


def _is_complete(summary: list[dict[str, object]], snapshot: Snapshot, element: int) -> bool:
    """FPL's CDN can serve a summary from before the latest match. Such a one is fetched again next time."""
    club = snapshot.players[element].club
    latest = [match.id for match in snapshot.fixtures if match.settled and club in (match.home, match.away)][-1]
    return not summary or any(row["fixture"] == latest for row in summary)


def _settled_matches(snapshot: Snapshot) -> pd.DataFrame:
    rows = [
        (snapshot.season, match.gameweek, match.id, match.kickoff, match.home, match.away, *score)
        for match in snapshot.fixtures
        for score in [(match.home_goals, match.away_goals)]
        if match.settled
    ]
    columns = ["season", "gameweek", "fixture", "kickoff", "home", "away", "home_goals", "away_goals"]
    return History.of(pd.DataFrame(), pd.DataFrame(rows, columns=columns)).matches
