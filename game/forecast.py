"""Everything that the models publish together."""

from dataclasses import dataclass
from datetime import datetime

from game.outlook import Rating, Role, SeasonGoals
from game.points import PointsForecast

# A fitted model as named byte strings in open formats (JSON, UBJSON, safetensors). Never pickle.
Fitted = dict[str, bytes]


@dataclass(frozen=True, eq=False)
class Forecast:
    season: str
    made_at: datetime
    points: PointsForecast
    scorers: dict[int, SeasonGoals]  # By element.
    ratings: dict[int, Rating]  # By element.
    roles: dict[int, Role]  # By element.


@dataclass(frozen=True, slots=True)
class Frozen:
    """What was last said about a player before a deadline. Kept for good."""

    element: int
    xp: float
    p_play: float
    p_goal: float
    p_haul: float
    season_goals: float
    fpl_xp: float
