"""What the forecast and the simulation both assume about a match. Figures are Premier League averages."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

FULL_TIME = 90
# Mean minutes of a substitute, a starter replaced before the hour, one replaced after it, and one never replaced.
SPELL_MINUTES = (18, 46, 75, FULL_TIME)
OWN_GOAL_SHARE = 0.035
ASSISTED_SHARE = 0.9
BONUS_PER_MATCH = 6.35  # More than six, as ties share the higher award.
REDS_PER_90 = 0.005
OWN_GOALS_PER_90 = (0, 0.005, 0.009, 0.002, 0.001)  # By position.
PENALTY_SAVES_PER_90 = 0.018
ACTIONS_SHAPE = 14  # Of the gamma that spreads a player's defensive actions from match to match.

CONCEDING_COSTS_SINCE = "2024-25"  # In BPS.
# The bonus points system, less its many small counts, whose weights change most seasons.
_BPS_GOAL = np.array([0, 12, 12, 18, 24], dtype=np.int16)
_BPS_CLEAN_SHEET = np.array([0, 12, 12, 0, 0], dtype=np.int16)
_BPS_CONCEDED = np.array([0, -4, -4, 0, 0], dtype=np.int16)
_BPS_FLAT = {"assists": 9, "saves": 2, "penalties_saved": 8, "yellow_cards": -3, "red_cards": -9, "own_goals": -6}


def event_bps(stats: Mapping[str, Any], position: ArrayLike, *, conceding_costs: ArrayLike) -> Any:
    """BPS for the events that also score points."""
    position = np.asarray(position)
    return (
        (stats["minutes"] > 0) * np.int16(3)
        + (stats["minutes"] > 60) * np.int16(3)
        + _BPS_GOAL[position] * stats["goals_scored"]
        + _BPS_CLEAN_SHEET[position] * stats["clean_sheets"]
        + _BPS_CONCEDED[position] * conceding_costs * stats["goals_conceded"]
        + sum(np.int16(weight) * stats[stat] for stat, weight in _BPS_FLAT.items())
    )
