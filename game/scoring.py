"""Points from a stat line, by each season's rules. Works on single numbers and on arrays alike."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

HAUL = 10  # This many points or more.
BLANK = 2  # This many or fewer.
LONG_PLAY = 60
SAVES_PER_POINT = 3
CONCEDED_PER_POINT = 2
FLAT_POINTS = {
    "assists": 3, "penalties_saved": 5, "penalties_missed": -2, "yellow_cards": -1, "red_cards": -3, "own_goals": -2,
    "bonus": 1,
}  # fmt: skip


@dataclass(frozen=True)
class Rules:
    """Each tuple is indexed by position, so its first item is unused."""

    goal: tuple[int, ...] = (0, 10, 6, 5, 4)
    clean_sheet: tuple[int, ...] = (0, 4, 4, 1, 0)
    conceded: tuple[int, ...] = (0, -1, -1, 0, 0)
    defensive: tuple[int, ...] = (0, 0, 2, 2, 2)
    defensive_threshold: tuple[int, ...] = (0, 10, 10, 12, 12)


def rules_for(season: str) -> Rules:
    if season >= "2025-26":
        return Rules()
    return Rules(goal=(0, 10 if season >= "2024-25" else 6, 6, 5, 4), defensive=(0, 0, 0, 0, 0))


def defensive_actions(stats: Mapping[str, Any], position: ArrayLike) -> Any:
    """The count that earns defensive points. Recoveries count for midfielders and forwards only."""
    recoveries = np.where(np.asarray(position) > 2, stats["recoveries"], 0)
    return stats["clearances_blocks_interceptions"] + stats["tackles"] + recoveries


def score(stats: Mapping[str, Any], position: ArrayLike, rules: Rules) -> NDArray[Any]:
    """Points for one match. `stats` has FPL's names, and a stat that is left out counts as zero."""

    def by_position(values: tuple[int, ...]) -> NDArray[np.int8]:
        return np.asarray(np.array(values, dtype=np.int8)[np.asarray(position)])

    minutes = np.asarray(stats["minutes"])
    points = (
        (minutes > 0).astype(np.int8)
        + (minutes >= LONG_PLAY)
        + by_position(rules.goal) * stats.get("goals_scored", 0)
        + by_position(rules.clean_sheet) * stats.get("clean_sheets", 0)
        + by_position(rules.conceded) * (stats.get("goals_conceded", 0) // CONCEDED_PER_POINT)
        + by_position(rules.defensive)
        * (stats.get("defensive_contribution", 0) >= by_position(rules.defensive_threshold))
        + stats.get("saves", 0) // SAVES_PER_POINT
    )
    return np.asarray(sum((value * stats[stat] for stat, value in FLAT_POINTS.items() if stat in stats), points))


def bonus_points(bps: NDArray[Any]) -> NDArray[Any]:
    """Bonus for one match's players, along the first axis: 3 less the number with strictly higher BPS."""
    podium = np.sort(bps, axis=0)[-3:]
    return np.asarray(3 - sum((higher > bps).astype(np.int8) for higher in podium))
