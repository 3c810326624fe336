"""Goals per club match for the rest of a season: a model of playing time, then Poisson trees on top of it."""

import numpy as np
import pandas as pd
import xgboost as xgb
from numpy.typing import NDArray

from game.forecast import Fitted
from predictors.scorers.examples import OUTCOMES

_TREES = {"max_bin": 64, "verbosity": 0}
MINUTES = {**_TREES, "objective": "reg:logistic", "max_depth": 4, "eta": 0.1, "min_child_weight": 30, "subsample": 0.7}
GOALS = {**_TREES, "objective": "count:poisson", "eta": 0.05, "min_child_weight": 600, "colsample_bynode": 0.3}
MINUTES_ROUNDS, GOALS_ROUNDS, GOALS_DEPTH = 80, 100, 2
PRE_SEASON_WEIGHT = 3  # One cut in nine is before gameweek 1, and it is unlike the rest.
CROWD = 0.06  # Early on, ownership knows of summer moves and friendlies that no stat shows.


def fit(examples: pd.DataFrame, depth: int = GOALS_DEPTH) -> Fitted:
    """Nothing is fitted until a match has been played."""
    if examples.empty:
        return {}
    features = examples.drop(columns=OUTCOMES)
    weight = np.where(features.progress == 0, PRE_SEASON_WEIGHT, 1)
    played = (examples.nineties / examples.matches).clip(0, 1)
    minutes = xgb.train(MINUTES, xgb.DMatrix(features, played, weight=weight), MINUTES_ROUNDS)
    fitted = {"minutes.ubj": bytes(minutes.save_raw())}
    features = with_minutes(fitted, features)
    margin = np.log(first_guess(features) * examples.matches)
    counts = xgb.DMatrix(features, examples.goals, base_margin=margin, weight=weight)
    goals = xgb.train(GOALS | {"max_depth": depth}, counts, GOALS_ROUNDS)
    return {**fitted, "goals.ubj": bytes(goals.save_raw())}


def goals_per_match(fitted: Fitted, features: pd.DataFrame) -> NDArray[np.float64]:
    features = with_minutes(fitted, features)
    guess = first_guess(features)
    if not fitted:
        return guess
    return _booster(fitted["goals.ubj"]).predict(xgb.DMatrix(features, base_margin=np.log(guess))).astype(float)


def with_minutes(fitted: Fitted, features: pd.DataFrame) -> pd.DataFrame:
    """Adds the share of his club's remaining minutes that each player should play."""
    if not fitted:
        return features.assign(minutes=0.8 / (1 + features.pecking_order**4))
    return features.assign(minutes=_booster(fitted["minutes.ubj"]).predict(xgb.DMatrix(features)))


def first_guess(features: pd.DataFrame) -> NDArray[np.float64]:
    """Playing time times scoring rate. Trees cannot reach past the scorers they have seen, so they only correct it."""
    per_90 = np.exp((features.goals_long + features.chances_long + 2 * features.chances_form) / 4)
    crowd = np.exp(CROWD * (features.owned - 1) * (1 - features.progress))
    return np.asarray(features.minutes * per_90 * crowd, dtype=float)


def _booster(saved: bytes) -> xgb.Booster:
    return xgb.Booster(model_file=bytearray(saved))
