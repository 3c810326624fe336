"""Boosted trees for the chance of a start. They err differently from the network, so the two are blended."""

import numpy as np
import pandas as pd
import xgboost as xgb

from predictors.points.network import FEWEST_ROWS, Array, Lessons

_BINS = 32
_SETTINGS = {
    "objective": "binary:logistic", "max_depth": 6, "eta": 0.07, "min_child_weight": 15, "lambda": 20,
    "colsample_bytree": 0.45, "max_bin": _BINS,
}  # fmt: skip
_MOST_ROUNDS, _ROWS_PER_ROUND = 200, 500


def fit(lessons: Lessons) -> bytes:
    """Learn the first of the lessons' outputs."""
    if len(lessons.inputs) < FEWEST_ROWS:
        return b""
    target, guess, weight = (table[:, 0] for table in (lessons.target, lessons.guess, lessons.weight))
    data = xgb.QuantileDMatrix(
        lessons.inputs.to_numpy(np.float32), target, base_margin=guess, weight=weight, max_bin=_BINS
    )
    return bytes(xgb.train(_SETTINGS, data, min(_MOST_ROUNDS, len(target) // _ROWS_PER_ROUND)).save_raw("ubj"))


def correct(model: bytes, inputs: pd.DataFrame, guess: Array) -> Array:
    booster = xgb.Booster(model_file=bytearray(model))
    return np.asarray(booster.inplace_predict(inputs.to_numpy(np.float32), base_margin=guess, predict_type="margin"))
