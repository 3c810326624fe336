"""What a player does while he is on the pitch."""

import json

import numpy as np
import pandas as pd

from game.forecast import Fitted
from game.match_model import FULL_TIME, SPELL_MINUTES
from game.records import Position
from predictors.points.features import PLAYING, POSITIONS
from predictors.points.network import Array, Lessons, Network, input_table
from predictors.points.past import recency

# Each count, with its column in history and its weight in training.
COUNTS = {
    "goals": ("goals_scored", 1),
    "assists": ("assists", 0.5),
    "saves": ("saves", 0.1),
    "yellows": ("yellow_cards", 0.1),
    "bonus": ("bonus", 0.2),
    "actions": ("actions", 0.05),
}
SPELLS = np.array(SPELL_MINUTES) / FULL_TIME
NETWORK = Network(np.exp, hidden=(64, 32), epochs=10, noise=0.3, decay=0.5, members=3)
_FEATURES = [
    *PLAYING, *POSITIONS, "price", "price_lead", "price_rank", "ownership", "club_matches", "club_strength", "youth",
    "nineties_seen", "as_starter_8", "started_when_used_8", "minutes_over_4",
]  # fmt: skip
_REDEFINED = ["bonus", "actions"]
_HALF_LIFE = 6 * 365  # In days, of a match's weight in training.
_LEVEL_HALF_LIFE, _LEVEL_PRIOR = 75, 100  # In days, and in counts.
_CONTEXT = ["home", "goals_for", "goals_against"]


def train(rows: pd.DataFrame, features: pd.DataFrame) -> Fitted:
    played = np.flatnonzero(rows.played)
    rows = rows.iloc[played]
    inputs = _inputs(features, played, rows)
    target = rows[[column for column, _ in COUNTS.values()]].to_numpy(float)
    guess = _guess(inputs) + np.log(rows[["nineties"]].to_numpy())
    weight = np.outer(recency(rows, _HALF_LIFE), [importance for _, importance in COUNTS.values()]) * np.isfinite(
        target
    )
    spell = rows[["started", "hour", "full"]].sum(axis=1).to_numpy()
    lessons = Lessons(_in_spell(inputs, spell), np.nan_to_num(target), guess, weight)
    network = NETWORK.fit(lessons)
    return {"rates": network, "levels": json.dumps(_levels(network, lessons, rows).tolist()).encode()}


def _levels(network: bytes, lessons: Lessons, rows: pd.DataFrame) -> Array:
    """By position, how far the counts that FPL redefines have lately run above the network's."""
    weight = recency(rows, _LEVEL_HALF_LIFE)
    lately = weight > 0.01
    expected = np.exp(NETWORK.correct(network, lessons.inputs[lately], lessons.guess[lately]))
    by_position = np.eye(max(Position) + 1)[rows.position.to_numpy()[lately]].T * weight[lately]
    real, said = (by_position @ (count * (lessons.weight[lately] > 0)) for count in (lessons.target[lately], expected))
    return np.where(np.isin(list(COUNTS), _REDEFINED), (real + _LEVEL_PRIOR) / (said + _LEVEL_PRIOR), 1)


def counts(fitted: Fitted, features: pd.DataFrame, cases: pd.DataFrame) -> dict[str, Array]:
    """The expected number of each count, with a column for each of `SPELLS`."""
    inputs = _inputs(features, cases.player.to_numpy(), cases)
    guess = _guess(inputs) + np.log(json.loads(fitted["levels"]))[cases.position.to_numpy()]
    logs = [NETWORK.correct(fitted["rates"], _in_spell(inputs, spell), guess) for spell in range(len(SPELLS))]
    return dict(zip(COUNTS, np.exp(logs).T * SPELLS, strict=True))


def _inputs(features: pd.DataFrame, rows: Array, context: pd.DataFrame) -> pd.DataFrame:
    return input_table(features[_FEATURES], rows, context[_CONTEXT])


def _in_spell(inputs: pd.DataFrame, spell: int | Array) -> pd.DataFrame:
    return inputs.assign(started=spell > 0, hour=spell > 1, full=spell > 2)


def _guess(inputs: pd.DataFrame) -> Array:
    """The log of each count per 90 minutes."""
    rates = [
        inputs.goals_for * (0.75 * inputs.xg_mid + 0.25 * inputs.goals_scored_long),
        inputs.goals_for * (0.9 * inputs.xa_mid + 0.35 * inputs.assists_long),
        inputs.saves_long * 1.4 * (inputs.goals_against / 1.4) ** 0.6,
        0.05 + 0.7 * inputs.yellow_cards_long,
        (0.12 + 0.55 * inputs.bonus_long) * (inputs.goals_for / inputs.goals_against) ** 0.3,
        (inputs.actions_short + inputs.actions_mid) / 2,
    ]
    return np.asarray(np.log(np.column_stack(rates).astype(float) + 1e-5))
