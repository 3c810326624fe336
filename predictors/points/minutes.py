"""Who plays, and for how long, as far as history can tell. History holds no team news: `news` adds that."""

import numpy as np
import pandas as pd

from game.forecast import Fitted
from game.records import Position
from predictors.points import trees
from predictors.points.features import PLAYING
from predictors.points.network import Array, Lessons, Network, input_table, logit, sigmoid
from predictors.points.past import recency
from predictors.points.schedule import CONTEXT, with_rest

# Each is a chance given the step before: a start; if not, a cameo; if so, an hour; and then the whole match.
STEPS = ("start", "cameo", "hour", "full")
NETWORK = Network(sigmoid, hidden=(128, 64), epochs=8, noise=0.2, decay=0.1, members=3)
_TREES_SHARE = 0.4  # In the log odds of a start.
_HALF_LIFE = 3 * 365  # In days, of a match's weight in training.
_FURTHEST = 30  # Matches ahead.
_FAR_SHARE = 0.4  # Of deadlines that also teach a match further ahead.
_QUIET_SHARE = 0.06  # Of examples that hide the crowd's transfers, which are unknown just after a deadline.
_IDLE_AFTER, _IDLE_SHARE = 6, 0.3  # Players long out of the side teach little, so a few stand for all.
_STYLE = ["xg_mid", "xa_mid", "threat_mid", "creativity_mid", "open_bps_mid", "bonus_mid", "total_points_mid"]


def lessons_from(rows: pd.DataFrame, features: pd.DataFrame) -> Lessons:
    rng = np.random.default_rng(0)
    origin, target, ahead = _pairs(rows, rng)
    share = np.where(features.missed.to_numpy()[origin] >= _IDLE_AFTER, _IDLE_SHARE, 1)
    kept = rng.random(len(origin)) < share
    origin, target, ahead, share = origin[kept], target[kept], ahead[kept], share[kept]
    sides = with_rest(rows.drop_duplicates("side")).set_index("side")[CONTEXT]
    inputs = _inputs(features, origin, sides.loc[rows.side.to_numpy()[target]].assign(ahead=ahead))
    inputs.loc[rng.random(len(inputs)) < _QUIET_SHARE, inputs.columns.str.startswith("crowd_")] = np.nan
    outcomes = rows[["started", "played", "hour", "full"]].to_numpy(bool)[target]
    started, _, hour, _ = outcomes.T
    given = np.column_stack([np.ones(len(target)), ~started, started, hour])
    # A wrong guess costs most for the next match, and for those who score well when they play.
    stakes = (inputs.total_points_mid.to_numpy() / 3.5) ** 2 * np.where(ahead == 0, 1, 0.5)
    weight = stakes * recency(rows, _HALF_LIFE)[target] / share
    return Lessons(inputs, outcomes, _guess(inputs), given * weight[:, None])


def train(lessons: Lessons) -> Fitted:
    return {"minutes": NETWORK.fit(lessons), "starts": trees.fit(lessons)}


def log_odds(fitted: Fitted, features: pd.DataFrame, cases: pd.DataFrame) -> dict[str, Array]:
    inputs = _inputs(features, cases.player.to_numpy(), cases)
    guess = _guess(inputs)
    odds = dict(zip(STEPS, NETWORK.correct(fitted["minutes"], inputs, guess).T, strict=True))
    if fitted["starts"] and len(inputs):
        second_opinion = trees.correct(fitted["starts"], inputs, guess[:, 0])
        odds["start"] = (1 - _TREES_SHARE) * odds["start"] + _TREES_SHARE * second_opinion
    return odds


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


def _inputs(features: pd.DataFrame, rows: Array, context: pd.DataFrame) -> pd.DataFrame:
    known = features.drop(columns=[name for name in PLAYING if name not in _STYLE])
    return input_table(known, rows, context[[*CONTEXT, "ahead"]])


def _guess(inputs: pd.DataFrame) -> Array:
    def recent(name: str, otherwise: float) -> Array:
        return np.where(inputs[name].isna(), otherwise, inputs[name])

    keeper = inputs.position == Position.GKP
    summer = 0.5 * logit(0.03 + recent("minutes_over_12", 30) / 100) + 0.6 * recent("ownership_lead", 0) - 0.4
    lately = 0.03 + recent("minutes_over_1.5", 0) / 100
    chances = [
        np.where(inputs.season_matches == 0, sigmoid(summer), lately),
        np.where(keeper, 0.005, 0.04 + 0.45 * recent("played_over_4", 0.4)),
        np.where(keeper, 0.99, 0.75 + 0.21 * recent("hour_8", 0.8)),
        np.where(keeper, 0.99, 0.3 + 0.6 * recent("full_8", 0.5)),
    ]
    return np.asarray(logit(np.column_stack(chances)))
