"""What has changed from one poll to the next: goals, cards, team news and prices, each with when it was first seen.

It is saved before anything is posted from it, so a restart finds the same changes under the same names. With no
recent look at the game to compare with, whatever it finds is old, and is never posted.
"""

import asyncio
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from game.incidents import Incident, follow
from game.records import Player
from game.snapshot import Snapshot
from storage.cache import Cache

MATCHES_FOLLOWED = timedelta(days=4)  # From the kick-off. FPL corrects goals and assists until the gameweek is final.
CHANGES_KEPT = timedelta(hours=6)
_MATCH_LENGTH = timedelta(hours=3)
_GAP_FOR_GOALS, _GAP_FOR_NEWS = timedelta(hours=1), timedelta(hours=12)
_OLDEST_COPY = timedelta(hours=1)  # Until then, a change that is undone is taken for an old copy from FPL's CDN.
_NAME = "journal"


@dataclass(frozen=True, slots=True)
class Changes:
    """All that one poll brought."""

    seen_at: datetime
    news: dict[int, str]  # By element: what it was before.
    prices: dict[int, int]  # Likewise.


@dataclass(frozen=True, eq=False)
class Diary:
    season: str
    looked_at: datetime
    incidents: dict[int, list[Incident]] = field(default_factory=dict)  # By fixture.
    changes: list[Changes] = field(default_factory=list)
    players: dict[int, tuple[str, int]] = field(default_factory=dict)  # By element: his news and price.


class Journal:
    def __init__(self, cache: Cache) -> None:
        self._cache, self._lock = cache, asyncio.Lock()
        self._diary: Diary | None = None

    async def up_to(self, snapshot: Snapshot) -> Diary:
        if self._diary and self._diary.looked_at >= snapshot.taken_at:
            return self._diary
        async with self._lock:
            diary = self._diary or await self._cache.get(_NAME, Diary)
            if diary is None or diary.looked_at < snapshot.taken_at:
                diary = _next(diary if diary and diary.season == snapshot.season else None, snapshot)
                await self._cache.put({_NAME: diary})
            self._diary = diary
            return diary


def _next(last: Diary | None, snapshot: Snapshot) -> Diary:
    now = snapshot.taken_at
    gap = now - last.looked_at if last else timedelta.max
    incidents = {}
    for match in snapshot.fixtures:
        if match.started and match.kickoff and now - match.kickoff < MATCHES_FOLLOWED:
            news = gap <= _GAP_FOR_GOALS and now - match.kickoff < _MATCH_LENGTH
            incidents[match.id] = follow(last.incidents.get(match.id, []) if last else [], match, now, news=news)
    players = {element: (_news(player), player.price) for element, player in snapshot.players.items()}
    if last is None or gap > _GAP_FOR_NEWS:
        return Diary(snapshot.season, now, incidents, [], players)
    kept = [changes for changes in last.changes if now - changes.seen_at < CHANGES_KEPT]
    recent = [changes for changes in kept if now - changes.seen_at < _OLDEST_COPY]
    latest = Changes(now, {}, {})
    for element in players.keys() & last.players:
        (news_now, price_now), (old_news, old_price) = players[element], last.players[element]
        if any(c.news.get(element) == news_now or c.prices.get(element) == price_now for c in recent):
            players[element] = last.players[element]
            continue
        if news_now != old_news:
            latest.news[element] = old_news
        if price_now != old_price:
            latest.prices[element] = old_price
    return Diary(snapshot.season, now, incidents, kept + [latest] * bool(latest.news or latest.prices), players)


def _news(player: Player) -> str:
    return f"{player.status} {player.chance} {player.news}" if player.flagged else ""
