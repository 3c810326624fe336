"""The forecast as a table with a row, or case, for each player in each match."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from game import match_model
from game.forecast import Fitted
from game.history import History
from game.scoring import rules_for
from game.snapshot import Snapshot
from predictors.points import minutes, news, rates
from predictors.points.coefficients import Coefficients, effect
from predictors.points.expectation import SPELLS, point_sources, spell_chances
from predictors.points.features import forecast_features
from predictors.points.form import Array
from predictors.points.past import prepare
from predictors.points.schedule import coming_sides, in_blocks
from predictors.points.trees import sigmoid

_NEVER = -50  # Log odds.


@dataclass(frozen=True)
class Evidence:
    """All that the trained models say, before the shipped coefficients have their turn."""

    season: str
    sides: pd.DataFrame
    cases: pd.DataFrame
    features: pd.DataFrame  # A row for each case, like the arrays.
    odds: dict[str, Array]
    per_90: dict[str, Array]


def gather(fitted: Fitted, history: History, snapshot: Snapshot, gameweeks: list[int], *, beyond: bool) -> Evidence:
    """Cases up to the last of `gameweeks`, and if `beyond`, coarser ones to the season's end."""
    rows, strengths = prepare(history, snapshot.season, snapshot.clubs)
    sides = coming_sides(snapshot, strengths, history.matches)
    next_day = sides.groupby("club").day.min()
    features = forecast_features(rows, snapshot, next_day)
    columns = ["element", "club", "position", "penalty_order", "corner_order"]
    players = pd.DataFrame([[getattr(p, name) for name in columns] for p in snapshot.players.values()], columns=columns)
    players = players.astype({"position": int, "penalty_order": float, "corner_order": float})
    players = players.join(news.read_news(snapshot)).assign(next_day=players.club.map(next_day))
    blocks = in_blocks(sides, max(gameweeks, default=max(snapshot.gameweeks)))
    blocks = blocks[beyond | (blocks.fixture >= 0)]
    cases = blocks.reset_index(names="side").merge(players.reset_index(names="player"), on="club")
    cases["absent"] = news.absent(cases, min(gameweeks, default=max(snapshot.gameweeks)))
    cases["has_news"] = any(player.flagged for player in snapshot.players.values())
    features = features.iloc[cases.player].reset_index(drop=True)
    odds, per_90 = minutes.log_odds(fitted, features, cases), rates.per_90(fitted, features, cases)
    return Evidence(snapshot.season, sides, cases, features, odds, per_90)


def conclude(evidence: Evidence, coefficients: Coefficients) -> pd.DataFrame:
    """The cases with their chances, rates and expected points."""
    cases = evidence.cases.assign(**_selection(evidence, coefficients))
    nineties, per_90, side = spell_chances(cases) @ SPELLS, evidence.per_90, cases.side.to_numpy()
    cases = cases.assign(**per_90).assign(bonus=per_90["bonus"] * nineties)
    for stat, share in (("goals", 1 - match_model.OWN_GOAL_SHARE), ("assists", match_model.ASSISTED_SHARE)):
        total = np.bincount(side, per_90[stat] * nineties)[side] + 1e-9
        cases[f"{stat[:-1]}_share"] = per_90[stat] * share / total
        cases[stat] = per_90[stat] * nineties * share * cases.goals_for / total
    sources = point_sources(cases, rules_for(evidence.season))
    return cases.join(sources.add_prefix("from_")).assign(xp=sources.sum(axis=1))


def _selection(evidence: Evidence, coefficients: Coefficients) -> dict[str, Array]:
    cases, odds = evidence.cases, dict(evidence.odds)
    for step in ("start", "cameo"):
        shift = effect(coefficients[step], news.terms(cases, evidence.features, evidence.odds[step]))
        odds[step] = np.where(cases.absent, _NEVER, odds[step] + shift * cases.has_news)
    odds["start"] = minutes.pick_elevens(odds["start"], cases.side.to_numpy(), cases.position.to_numpy())
    start, cameo, hour, full = (sigmoid(odds[step]) * ~cases.absent.to_numpy() for step in odds)
    return {
        "p_play": start + (1 - start) * cameo,
        "p_start": start,
        "p_hour": start * hour,
        "p_full": start * hour * full,
    }
