"""How often to ask FPL, and when not to believe it."""

from datetime import datetime, timedelta

from game.snapshot import Snapshot

_MATCH_WINDOW = timedelta(hours=3)
# By the time left to the deadline. Team news comes thickest at the end.
_INTERVALS = [(timedelta(hours=3), timedelta(minutes=2)), (timedelta(days=2), timedelta(minutes=10))]
_LIVE, _QUIET = timedelta(minutes=1), timedelta(minutes=30)
_OLDEST_COPY = timedelta(hours=2)  # FPL's CDN has been seen to serve copies an hour old.


def poll_interval(snapshot: Snapshot, now: datetime) -> timedelta:
    current, coming = snapshot.current_gameweek(now), snapshot.next_gameweek(now)
    playing = any(m.kickoff and not m.ended and m.kickoff <= now < m.kickoff + _MATCH_WINDOW for m in snapshot.fixtures)
    if playing or (current and not current.current and not current.final):
        return _LIVE
    return next((interval for left, interval in _INTERVALS if coming and coming.deadline - now < left), _QUIET)


def is_stale_copy(new: Snapshot, last: Snapshot) -> bool:
    """Whether the game seems to have run backwards. If it stays that way for hours, it really has."""
    if not timedelta(0) <= new.taken_at - last.taken_at < _OLDEST_COPY:
        return False
    if new.season != last.season:
        return new.season < last.season
    progress = {match.id: (match.settled, match.ended, match.minutes) for match in last.fixtures}
    return (new.last_final, _switched_to(new)) < (last.last_final, _switched_to(last)) or any(
        (match.settled, match.ended, match.minutes) < progress.get(match.id, (False, False, 0))
        for match in new.fixtures
    )


def _switched_to(snapshot: Snapshot) -> int:
    return next((week.number for week in snapshot.gameweeks.values() if week.current), 0)
