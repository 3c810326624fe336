"""The write-up's inputs: each club's squad in 30 fixed slots, over its last ten matches."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from predictors.ratings.timeline import Table, Timeline

SLOTS = 30


@dataclass(frozen=True)
class Matches:
    encodings: Table  # For a club in a match: 30 slots of its own, 30 of its opponents', and five match features.
    windows: NDArray[np.intp]  # By match, for home then away: ten row numbers in `encodings`.
    ratings: Table  # By match: 30 home slots, then 30 away. Zero where nobody started.
    results: NDArray[np.int64]  # 0 for a home win, 1 for a draw and 2 for an away win.
    held_out: NDArray[np.bool_]


def encode(rows: pd.DataFrame, features: list[str], test_season: str) -> Matches:
    """Substitutes are disregarded. Features are scaled by their spread before `test_season`."""
    rows = rows[rows.started]
    # Sides are numbered two to a match, home first.
    side = 2 * rows.groupby(["season", "fixture"]).ngroup().to_numpy() + ~rows.home.to_numpy()
    slot = _slots(rows)
    sides = rows.groupby(side).first()
    spread = rows[features][rows.season < test_season].std().replace(0, 1)
    squads, ratings = (
        np.zeros((len(sides), SLOTS, len(features)), np.float32),
        np.zeros((len(sides), SLOTS), np.float32),
    )
    squads[side, slot], ratings[side, slot] = (rows[features] / spread).fillna(0).clip(-5, 5), rows.rating
    own, share = squads.reshape(len(sides), -1), sides.possession.fillna(50) / 100
    match = np.column_stack([sides.goals_for / 3, sides.goals_against / 3, share, 1 - share, sides.home])
    # Slots are dealt afresh each season, so a window does not reach into the one before.
    squad = sides.groupby(["season", "club"]).ngroup()
    timeline = Timeline(squad, sides.kickoff, np.hstack([own, own[np.arange(len(sides)) ^ 1], match], dtype=np.float32))
    home = sides[sides.home]
    return Matches(
        timeline.values[:, :-1],
        timeline.last(squad, sides.kickoff).reshape(len(home), 2, -1),
        ratings.reshape(len(home), -1),
        1 - np.sign(home.goals_for - home.goals_against).to_numpy(np.int64),
        (home.season >= test_season).to_numpy(),
    )


def _slots(starts: pd.DataFrame) -> "pd.Series[int]":
    """Slots go in order of first start. A 31st starter takes over from whoever has gone longest without one."""
    slots = {}
    for _, squad in starts.groupby(["season", "club"]):
        held: dict[int, int] = {}  # By player, the longest unused first.
        for row, code in squad.code.items():
            if code in held or len(held) == SLOTS:
                slot = held.pop(code if code in held else next(iter(held)))
            else:
                slot = len(held)
            held[code] = slots[row] = slot
    return pd.Series(slots).reindex(starts.index)
