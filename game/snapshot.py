"""The game as FPL showed it at one moment: the bootstrap and the fixture list."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from game.records import ChipWindow, Club, Fixture, Gameweek, Month, Player

HORIZON = 8


@dataclass(frozen=True, eq=False)
class Snapshot:
    season: str
    taken_at: datetime
    players: dict[int, Player]  # By element.
    clubs: dict[int, Club]  # By code.
    gameweeks: dict[int, Gameweek]  # By number, in order.
    fixtures: tuple[Fixture, ...]  # By kick-off, postponed ones last.
    managers: int = 0
    chips: tuple[ChipWindow, ...] = ()
    months: tuple[Month, ...] = ()

    def next_gameweek(self, now: datetime) -> Gameweek | None:
        """The first gameweek whose deadline is still to come."""
        return next((week for week in self.gameweeks.values() if week.deadline > now), None)

    def current_gameweek(self, now: datetime) -> Gameweek | None:
        """The latest gameweek whose deadline has passed."""
        return next((week for week in reversed(self.gameweeks.values()) if week.deadline <= now), None)

    def horizon(self, now: datetime) -> list[int]:
        """The gameweeks that a forecast made now covers."""
        return [week.number for week in self.gameweeks.values() if week.deadline > now][:HORIZON]

    @property
    def last_final(self) -> int:
        """The latest final gameweek, or 0."""
        return max((week.number for week in self.gameweeks.values() if week.final), default=0)

    def fixtures_in(self, gameweek: int) -> list[Fixture]:
        return [fixture for fixture in self.fixtures if fixture.gameweek == gameweek]

    def fixtures_of(self, club: int, gameweek: int) -> list[Fixture]:
        """None in a blank, two in a double."""
        return self._by_club_and_gameweek.get((club, gameweek), [])

    @cached_property
    def goals(self) -> Counter[int]:
        """Goals this season by element, matches in play included."""
        goals: Counter[int] = Counter()
        for fixture in self.fixtures:
            goals.update({tally.element: tally.value for tally in fixture.tallies if tally.stat == "goals_scored"})
        return goals

    def as_of(self, now: datetime) -> "Snapshot":
        """The same snapshot without any result dated after `now`."""
        fixtures = tuple(
            Fixture(match.id, match.home, match.away, match.gameweek, match.kickoff)
            if match.kickoff and match.kickoff > now
            else match
            for match in self.fixtures
        )
        open_weeks = {match.gameweek for match in fixtures if match.kickoff and match.kickoff > now}
        gameweeks = {
            number: Gameweek(number, week.deadline)
            if week.deadline > now
            else replace(week, final=week.final and number not in open_weeks)
            for number, week in self.gameweeks.items()
        }
        return replace(self, taken_at=now, fixtures=fixtures, gameweeks=gameweeks)

    @cached_property
    def _by_club_and_gameweek(self) -> dict[tuple[int, int | None], list[Fixture]]:
        index = defaultdict(list)
        for fixture in self.fixtures:
            index[fixture.home, fixture.gameweek].append(fixture)
            index[fixture.away, fixture.gameweek].append(fixture)
        return dict(index)
