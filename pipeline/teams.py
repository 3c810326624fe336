"""Fetching a team's record from FPL, and keeping it for when FPL is down."""

import asyncio
from contextlib import suppress
from datetime import datetime, timedelta

from feeds.fpl import Fpl
from feeds.managers import fetch_entry, fetch_picks, fetch_price, fetch_results, fetch_transfers
from game.errors import Problem, Unavailable
from game.managers import TeamRecord
from game.records import Chip
from game.seasons import shift_season
from game.snapshot import Snapshot
from game.teams import prices_paid
from storage.cache import Cache

FRESH_FOR = timedelta(minutes=10)


async def team_record(
    fpl: Fpl,
    cache: Cache,
    snapshot: Snapshot,
    entry: int,
    now: datetime,
    fresh_for: timedelta = FRESH_FOR,
    outage: str = "",
) -> tuple[TeamRecord, str]:
    """The record, and why it could not be brought up to date, if it could not.

    If FPL is known to have an `outage`, it is asked only when there is no copy, and then not for long.
    """
    kept = await cache.get(_name(snapshot.season, entry), TeamRecord)
    current = snapshot.current_gameweek(now)
    gameweek = current.number if current else 0
    if kept and last_published(kept) > gameweek:  # A replay has set the clock back.
        kept = None
    if kept and abs(now - kept.fetched_at) < fresh_for and not is_behind(kept, gameweek):
        return kept, ""
    if kept and outage:
        return kept, outage
    try:
        record = await _fetch_in_time(fpl, entry, gameweek, now, fpl.patience / 2 if outage else fpl.patience)
    except Unavailable as error:
        if kept is None:
            raise Unavailable(f"{error} Team {entry} cannot be read until it is back.") from error
        return kept, str(error)
    await cache.put({_name(snapshot.season, entry): record}, [f"teams/{shift_season(snapshot.season, -1)}/"])
    return record, ""


async def forget_team(cache: Cache, season: str, entry: int) -> None:
    await cache.put({}, [_name(season, entry)])


def last_published(record: TeamRecord) -> int:
    return record.results[-1].gameweek if record.results else 0


def is_behind(record: TeamRecord, gameweek: int) -> bool:
    """Whether it lacks a gameweek that the team has entered. FPL can take an hour to publish one."""
    return record.entry.first_gameweek <= gameweek and last_published(record) < gameweek


def _name(season: str, entry: int) -> str:
    return f"teams/{season}/{entry}/"


async def _fetch_in_time(fpl: Fpl, entry: int, gameweek: int, now: datetime, seconds: float) -> TeamRecord:
    """One wait covers all of the requests."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            return await _fetch(fpl, entry, gameweek, now)
    raise Unavailable("FPL cannot be reached.")


async def _fetch(fpl: Fpl, entry: int, gameweek: int, now: datetime) -> TeamRecord:
    profile, results, transfers, picks = await asyncio.gather(
        fetch_entry(fpl, entry),
        fetch_results(fpl, entry),
        fetch_transfers(fpl, entry),
        fetch_picks(fpl, entry, max(gameweek, 1)),
    )
    if profile is None:
        raise Problem(f"FPL has no team with the id {entry}. It is the number after /entry/ on the team's Points page.")
    results, transfers = tuple(week for week in results or () if week.gameweek <= gameweek), transfers or ()
    lasting = [week.gameweek for week in results if week.chip != Chip.FREE_HIT]
    if not lasting:
        return TeamRecord(profile, now, (), (), None, {})
    if picks is None or picks.gameweek != lasting[-1]:
        picks = await fetch_picks(fpl, entry, lasting[-1])
    if picks is None:
        raise Unavailable(f"FPL has not published the picks for gameweek {lasting[-1]}.")
    # Prices at gameweek 1 are in the snapshot. A late joiner's have to be looked up.
    first, paid = results[0].gameweek, prices_paid(results, transfers)
    originals = [element for element in picks.elements if first > 1 and element not in paid]
    prices = await asyncio.gather(*(fetch_price(fpl, element, first) for element in originals))
    opening = {element: price for element, price in zip(originals, prices, strict=True) if price}
    return TeamRecord(profile, now, results, transfers, picks, opening)
