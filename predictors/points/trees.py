"""Boosted trees that correct a simple first guess. With nothing to learn from, the guess stands."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import xgboost as xgb
from numpy.typing import ArrayLike, NDArray

_FEWEST_ROWS = 50


@dataclass(frozen=True)
class Trees:
    objective: str
    rounds: int
    depth: int
    rate: float
    leaf: float  # The least weight of evidence in a leaf.

    def fit(self, inputs: pd.DataFrame, target: ArrayLike, guess: ArrayLike, weight: ArrayLike) -> bytes:
        """`guess` is on the scale of the link: log odds, or the log of a mean."""
        if len(inputs) < _FEWEST_ROWS:
            return b""
        settings = {
            "objective": self.objective,
            "max_depth": self.depth,
            "eta": self.rate,
            "min_child_weight": self.leaf,
            "lambda": self.leaf,
            "colsample_bytree": 0.4,
            "max_bin": 64,
        }
        table = inputs.to_numpy(np.float32)
        data = xgb.QuantileDMatrix(table, target, base_margin=guess, weight=weight, max_bin=64)
        return bytes(xgb.train(settings, data, self.rounds).save_raw("ubj"))


def corrected(model: bytes, inputs: pd.DataFrame, guess: ArrayLike) -> NDArray[Any]:
    """The guess after the trees' corrections, still on the scale of the link."""
    margin = np.asarray(guess, dtype=float)
    if not model or inputs.empty:
        return margin
    booster = xgb.Booster(model_file=bytearray(model))
    return np.asarray(
        booster.inplace_predict(inputs.to_numpy(np.float32), base_margin=margin, predict_type="margin"), float
    )


def sigmoid(odds: Any) -> Any:
    return 1 / (1 + np.exp(-odds))


def logit(chance: Any) -> Any:
    chance = np.clip(chance, 1e-5, 1 - 1e-5)
    return np.log(chance / (1 - chance))
