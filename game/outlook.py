"""The shape of the forecasts that are not points: season goals and match ratings."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class SeasonGoals:
    scored: int
    projected: float  # For the whole season, `scored` included.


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
