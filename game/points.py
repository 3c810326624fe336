"""The shape of the points forecast."""

from dataclasses import dataclass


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

    def week(self, element: int, gameweek: int) -> Week:
        """Zero for a player who joined the game after the forecast was made."""
        return self.weeks.get(gameweek, {}).get(element) or Week()
