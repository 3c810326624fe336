"""A simulated season's dates, with the awkward cases: a blank, a double, a postponement and a moved deadline."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from feeds.demo.match import FULL_TIME
from game.seasons import LAST_GAMEWEEK

POSTPONED_FROM, NEW_DATE_KNOWN, POSTPONED_TO = 8, 20, 25
MOVED_DEADLINE = 13  # From Saturday to Friday, as announced that Wednesday.
BLANK_WEEK, DOUBLE_WEEK = 14, 16
UPDATING = timedelta(minutes=20)  # After each deadline.
_KICKOFF_HOURS = [1.5, 4, 4, 4, 4, 4, 6.5, 27, 27, 29.5]
_MONDAY_NIGHT = timedelta(hours=56)


@dataclass(frozen=True)
class Booking:
    id: int
    home: int
    away: int
    gameweek: int
    kickoff: datetime

    def minute(self, now: datetime) -> int:
        """Minutes played by `now`."""
        return max(0, min(FULL_TIME, (now - self.kickoff) // timedelta(minutes=1)))


class Calendar:
    def __init__(self, year: int, clubs: list[int]) -> None:
        august = datetime(year, 8, 12, 11, tzinfo=UTC)
        self._first_saturday = august + timedelta(days=(5 - august.weekday()) % 7)
        self.gameweeks = range(1, LAST_GAMEWEEK + 1)
        bookings: list[Booking] = []
        for week in self.gameweeks:
            for slot, (home, away) in enumerate(round_robin(clubs, week)):
                kickoff = self._saturday(week) + timedelta(hours=_KICKOFF_HOURS[slot])
                bookings.append(Booking(len(bookings) + 1, home, away, week, kickoff))
        self._called_off = bookings[POSTPONED_FROM * len(_KICKOFF_HOURS) - 1]
        for old, new in ((POSTPONED_FROM, POSTPONED_TO), (BLANK_WEEK, DOUBLE_WEEK)):
            last = old * len(_KICKOFF_HOURS) - 1
            bookings[last] = replace(bookings[last], gameweek=new, kickoff=self._saturday(new) + _MONDAY_NIGHT)
        self.bookings = sorted(bookings, key=lambda booking: (booking.kickoff, booking.id))
        self._final_at = {b.gameweek: b.kickoff.replace(hour=9, minute=0) + timedelta(days=1) for b in self.bookings}

    def deadline(self, gameweek: int, now: datetime | None = None) -> datetime:
        """As shown at `now`, or as it turns out."""
        saturday = self._saturday(gameweek)
        moved = gameweek == MOVED_DEADLINE and (now is None or now >= saturday - timedelta(days=3))
        return saturday - timedelta(hours=16.5) if moved else saturday

    def final_at(self, gameweek: int) -> datetime:
        return self._final_at[gameweek]

    def current(self, now: datetime) -> int:
        """The latest gameweek whose deadline has passed, or 0."""
        return sum(self.deadline(week) <= now for week in self.gameweeks)

    def last_final(self, now: datetime) -> int:
        return sum(moment <= now for moment in self._final_at.values())

    def as_shown(self, booking: Booking, now: datetime) -> Booking | None:
        """The date that FPL lists for a match at `now`, or None while it has none."""
        if booking.id != self._called_off.id or now >= self.deadline(NEW_DATE_KNOWN):
            return booking
        return self._called_off if now < self.deadline(POSTPONED_FROM) - timedelta(days=2) else None

    def _saturday(self, gameweek: int) -> datetime:
        return self._first_saturday + timedelta(weeks=gameweek - 1)


def round_robin(clubs: list[int], gameweek: int) -> list[tuple[int, int]]:
    """A double round robin by the circle method. An odd number of rounds makes the second half swap venues."""
    turn = (gameweek - 1) % (len(clubs) - 1)
    circle = [clubs[0], *clubs[1 + turn :], *clubs[1 : 1 + turn]]
    pairs = [(circle[place], circle[-1 - place]) for place in range(len(clubs) // 2)]
    return pairs if gameweek % 2 else [(away, home) for home, away in pairs]
