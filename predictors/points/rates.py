"""What a player does while he is on the pitch."""

import numpy as np
import pandas as pd

from game.forecast import Fitted
from predictors.points.form import MEMORIES, USUAL, Array
from predictors.points.trees import Trees, corrected

_TREES = {
    "goals": Trees("count:poisson", 100, 4, 0.1, 30),
    "assists": Trees("count:poisson", 100, 4, 0.1, 30),
    "saves": Trees("count:poisson", 40, 2, 0.1, 100),
    "yellows": Trees("count:poisson", 40, 3, 0.12, 50),
    "bonus": Trees("count:poisson", 100, 4, 0.1, 50),
}
_FEATURES = [
    *(f"{stat}_{memory}" for stat in USUAL for memory in MEMORIES if stat != "actions"),
    "nineties_seen", "position", "price", "price_lead", "price_rank", "ownership", "bought", "club_matches",
    "as_starter_8", "started_when_used_8", "minutes_over_4",
]  # fmt: skip
_CONTEXT = ["home", "goals_for", "goals_against"]
XG_WEIGHT, XA_WEIGHT = 0.6, 0.5  # Chances made say more about a player than the few that went in.


def train(rows: pd.DataFrame, features: pd.DataFrame, weight: Array) -> Fitted:
    played = rows.played.to_numpy()
    rows, weight = rows[played], weight[played]
    inputs = _inputs(features[played], rows)
    by_position = rows.groupby(["season", "position"])

    def smoothed(stat: str, chances: str, share: float) -> Array:
        scale = by_position[stat].transform("sum") / (by_position[chances].transform("sum") + 1e-6)
        return np.asarray((1 - share) * rows[stat] + share * scale * rows[chances])

    targets = {
        "goals": smoothed("goals_scored", "xg", XG_WEIGHT),
        "assists": smoothed("assists", "xa", XA_WEIGHT),
        "saves": rows.saves.to_numpy(),
        "yellows": rows.yellow_cards.to_numpy(),
        "bonus": rows.bonus.to_numpy(),
    }
    time = np.log(rows.nineties.to_numpy())
    return {
        name: _TREES[name].fit(inputs, targets[name], guess + time, weight) for name, guess in _guesses(inputs).items()
    }


def per_90(fitted: Fitted, features: pd.DataFrame, context: pd.DataFrame) -> dict[str, Array]:
    inputs = _inputs(features, context)
    rates = {name: np.exp(corrected(fitted[name], inputs, guess)) for name, guess in _guesses(inputs).items()}
    return rates | {"actions": features.actions_mid.to_numpy(float), "bps": features.open_bps_mid.to_numpy(float)}


def _inputs(features: pd.DataFrame, context: pd.DataFrame) -> pd.DataFrame:
    parts = [features[_FEATURES], context[_CONTEXT]]
    return pd.concat([part.reset_index(drop=True) for part in parts], axis=1).astype("float32")


def _guesses(inputs: pd.DataFrame) -> dict[str, Array]:
    guesses = {
        "goals": inputs.goals_for * (0.75 * inputs.xg_mid + 0.25 * inputs.goals_scored_long),
        "assists": inputs.goals_for * (0.9 * inputs.xa_mid + 0.35 * inputs.assists_long),
        "saves": inputs.saves_long * 1.4 * (inputs.goals_against / 1.4) ** 0.6,
        "yellows": 0.05 + 0.7 * inputs.yellow_cards_long,
        "bonus": (0.12 + 0.55 * inputs.bonus_long) * (inputs.goals_for / inputs.goals_against) ** 0.3,
    }
    return {name: np.log(guess.to_numpy(float) + 1e-5) for name, guess in guesses.items()}
