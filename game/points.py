"""The shape of the points forecast."""

from collections.abc import Iterable
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Week:
    """One player in one gameweek, over both matches of a double. All zero in a blank."""

    xp: float = 0
    p_play: float = 0
    p_start: float = 0
    p_goal: float = 0
    p_haul: float = 0
    p_blank: float = 1
    goals: float = 0
    low: int = 0  # Four times in five, his points fall from `low` to `high`.
    high: int = 0


@dataclass(frozen=True, slots=True)
class Rates:
    """One player in one fixture: what the simulation draws him from."""

    xp: float
    p_play: float
    p_start: float
    p_hour: float  # Starts and lasts 60 minutes.
    p_full: float  # Starts and is never replaced.
    goals: float  # Expected, like `assists`, with the chance that he is absent counted in.
    assists: float
    saves: float  # This and the rest are per 90 minutes.
    actions: float  # Towards defensive points.
    yellows: float
    bps: float  # From open play: not for minutes, goals, assists, clean sheets, saves or cards.


@dataclass(frozen=True, slots=True)
class MatchForecast:
    fixture: int
    home_goals: float
    away_goals: float
    p_home: float
    p_draw: float
    p_away: float


@dataclass(frozen=True, eq=False)
class PointsForecast:
    weeks: dict[int, dict[int, Week]]  # By gameweek of the horizon, then by element. Every player has one.
    matches: dict[int, MatchForecast]  # By fixture: all that have not ended, postponed ones too.
    reasons: dict[int, tuple[str, ...]]  # By element, for the first gameweek, the weightiest first.
    rest_of_season: dict[int, float]  # By element: expected points from the first gameweek on.
    # By fixture, then by element: all that have not ended, up to the end of the horizon. Absentees are left out.
    rates: dict[int, dict[int, Rates]] = field(default_factory=dict)

    def week(self, element: int, gameweek: int) -> Week:
        """Zero for a player who joined the game after the forecast was made."""
        return self.weeks.get(gameweek, {}).get(element) or Week()

    def total(self, element: int, gameweeks: Iterable[int]) -> float:
        return round(sum(self.week(element, gameweek).xp for gameweek in gameweeks), 4)
