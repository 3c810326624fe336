"""Who plays, and for how long, as far as history can tell. History holds no team news: `news` adds that."""

from typing import Any

import numpy as np
import pandas as pd

from game.forecast import Fitted
from game.records import Position
from predictors.points.form import Array
from predictors.points.schedule import CONTEXT, with_rest
from predictors.points.trees import Trees, corrected, logit, sigmoid

# Each is a chance given the step before: a start; if not, a cameo; if so, an hour; and then the whole match.
_TREES = {
    "start": Trees("binary:logistic", 160, 6, 0.08, 20),
    "cameo": Trees("binary:logistic", 70, 6, 0.14, 20),
    "hour": Trees("binary:logistic", 50, 4, 0.12, 20),
    "full": Trees("binary:logistic", 60, 4, 0.14, 20),
}
_FURTHEST = 30  # Matches ahead.
_FAR_SHARE = 0.4  # Of deadlines that also teach a match further ahead.
_QUIET_SHARE = 0.08  # Of rows that hide the crowd's transfers, which are unknown just after a deadline.
_CROWD = [
    "bought",
    "sold",
    "bought_per_owner",
    "sold_per_owner",
    "buying",
    "bought_rank",
    "bought_share",
    "club_buying",
]
_UNUSED = ("_short", "_long", "saves_mid", "yellow_cards_mid", "goals_scored_mid", "assists_mid")


def train(rows: pd.DataFrame, features: pd.DataFrame, weight: Array) -> Fitted:
    rng = np.random.default_rng(0)
    origin, target, ahead = _pairs(rows, rng)
    sides = with_rest(rows.drop_duplicates("side")).set_index("side")
    context = sides.loc[rows.side.to_numpy()[target], CONTEXT].assign(ahead=ahead)
    inputs = _inputs(features.iloc[origin], context)
    inputs.loc[rng.random(len(inputs)) < _QUIET_SHARE, _CROWD] = np.nan
    played, started, hour, full = (rows[name].to_numpy()[target] for name in ("played", "started", "hour", "full"))
    lessons = {
        "start": (started, started | True),
        "cameo": (played, ~started),
        "hour": (hour, started),
        "full": (full, hour),
    }
    guesses = _guesses(inputs)
    return {
        step: _TREES[step].fit(inputs[given], outcome[given], guesses[step][given], weight[target][given])
        for step, (outcome, given) in lessons.items()
    }


def log_odds(fitted: Fitted, features: pd.DataFrame, context: pd.DataFrame) -> dict[str, Array]:
    inputs = _inputs(features, context)
    return {step: corrected(fitted[step], inputs, guess) for step, guess in _guesses(inputs).items()}


def fill_places(odds: Array, group: Array, places: Array) -> Array:
    """The shift in log odds, the same within each group, that makes its chances add up to its places."""
    shift = np.zeros(len(places))
    for _ in range(12):
        chance = sigmoid(odds + shift[group])
        total, slope = (np.bincount(group, values, len(places)) for values in (chance, chance * (1 - chance)))
        shift += np.clip((places - total) / (slope + 1e-6), -1, 1)
    return np.asarray(shift[group])


def pick_elevens(odds: Array, side: Array, position: Array) -> Array:
    """Log odds of a start, moved so that each side starts one keeper and ten others."""
    group = 2 * side + (position != Position.GKP)
    return np.asarray(odds + fill_places(odds, group, np.tile([1, 10], side.max(initial=0) + 1)))


def _pairs(rows: pd.DataFrame, rng: np.random.Generator) -> tuple[Array, Array, Array]:
    """Rows at a deadline, each with a row of the same player's season to foretell, and the matches between them."""
    career = rows.groupby(["season", "code"])
    order = np.argsort(career.ngroup().to_numpy(), kind="stable")
    left = career.cumcount(ascending=False).to_numpy()[order]
    now = np.flatnonzero(~rows.duplicated(["season", "gameweek", "code"]).to_numpy()[order])
    ahead = (_FURTHEST ** rng.random(len(now)) ** 1.3).astype(int)
    far = (ahead <= left[now]) & (rng.random(len(now)) < _FAR_SHARE)
    origin, ahead = np.concatenate([now, now[far]]), np.concatenate([0 * now, ahead[far]])
    return order[origin], order[origin + ahead], ahead


def _inputs(features: pd.DataFrame, context: pd.DataFrame) -> pd.DataFrame:
    parts = [features[[name for name in features.columns if not name.endswith(_UNUSED)]], context[[*CONTEXT, "ahead"]]]
    return pd.concat([part.reset_index(drop=True) for part in parts], axis=1).astype("float32")


def _guesses(inputs: pd.DataFrame) -> dict[str, Array]:
    def recent(name: str, otherwise: Any) -> Any:
        return inputs[name].fillna(otherwise).to_numpy(float)

    keeper = inputs.position == Position.GKP
    by_price = 1 / (1 + (inputs.price_rank / np.where(inputs.position.isin([Position.DEF, Position.MID]), 4, 1.2)) ** 2)
    return {
        "start": logit(0.03 + 0.9 * recent("minutes_over_1.5", 90 * by_price) / 90),
        "cameo": logit(np.where(keeper, 0.005, 0.04 + 0.45 * recent("played_over_4", 0.4))),
        "hour": logit(np.where(keeper, 0.99, 0.75 + 0.21 * recent("hour_8", 0.8))),
        "full": logit(np.where(keeper, 0.99, 0.3 + 0.6 * recent("full_8", 0.5))),
    }
