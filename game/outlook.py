"""The shape of the forecasts that are not points: season goals, match ratings and roles."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class SeasonGoals:
    scored: int
    projected: float  # For the whole season, `scored` included.
    low: int = 0  # Four times in five, he ends the season with `low` to `high` goals.
    high: int = 0
    golden_boot: float = 0  # The chance that he wins it. Players who finish level all do.
    moved: float | None = None  # What the matches since the last deadline did to `projected`. None before the first.


@dataclass(frozen=True, slots=True)
class RatedMatch:
    opponent: int
    home: bool
    minutes: int
    rating: float


@dataclass(frozen=True, slots=True)
class Rating:
    predicted: float  # From 0 to 10, for his club's next match, if he starts it.
    recent: tuple[RatedMatch, ...]  # The last ten matches that he played, oldest first.
    by_fixture: dict[int, float] = field(default_factory=dict)  # The same as `predicted`, for its next few matches.

    def in_match(self, fixture: int) -> float:
        return self.by_fixture.get(fixture, self.predicted)


@dataclass(frozen=True, slots=True)
class Role:
    name: str  # In lower case, such as "playmaker".
    style: tuple[float, ...]  # The nearer two players' styles, the more alike they play.
    known: bool  # False until he has played enough: the role is then only the usual one for his position and price.
    attacking_defender: bool  # Listed as a defender, with the numbers of an attacker.
