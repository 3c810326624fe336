"""Fit the shipped coefficients to evidence from past deadlines, each step on the outcome of those before it."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from predictors.points import elevens, news
from predictors.points.cases import after_cover, after_news, penalty_terms, shared_out, with_selection
from predictors.points.coefficients import Coefficients, effect
from predictors.points.evidence import Evidence
from predictors.points.network import Array, sigmoid

_LATER_WEIGHT = 0.25  # Of a match after the next one.
_CAMEO_TERMS = [
    "fit", "fit_odds", "fit_but_dropped", "fit_lately_flagged", "back", "back_slump", "doubt", "doubt_odds",
    "doubt_size", "due", "due_slump", "undated", "undated_soon",
]  # fmt: skip


def fit_coefficients(deadlines: Sequence[Evidence], rows: pd.DataFrame) -> Coefficients:
    """`rows` is prepared history, which holds the outcomes."""
    found: Coefficients = {}
    by_season = dict(iter(rows.groupby("season")))
    key = ["fixture", "element"]
    pairs = [(each, each.cases[key].merge(by_season[each.season], how="left", on=key)) for each in deadlines]

    def fit(lesson: Callable[[Evidence, pd.DataFrame], dict[str, Any]], *, chance: bool) -> None:
        table = pd.concat(pd.DataFrame(lesson(*pair), dtype=float) for pair in pairs).dropna(subset="outcome")
        found[lesson.__name__] = _regress(table[table.weight > 0], chance=chance)

    def weight(each: Evidence) -> Array:
        return np.where(each.cases.wait == 0, 1, _LATER_WEIGHT) * ~each.cases.absent.to_numpy()

    def start(each: Evidence, real: pd.DataFrame) -> dict[str, Any]:
        terms = news.terms(each.cases, each.features, each.odds["start"])
        # Filling the eleven moves the odds too, so a second fit allows for what it did after the first.
        base = after_cover(each, found) - effect(found["start"], terms) if found else each.odds["start"]
        return terms | {"base": base, "outcome": real.started, "weight": weight(each)}

    def cameo(each: Evidence, real: pd.DataFrame) -> dict[str, Any]:
        every = news.terms(each.cases, each.features, each.odds["cameo"])
        terms = {name: every[name] for name in _CAMEO_TERMS}
        return terms | {"base": each.odds["cameo"], "outcome": real.played, "weight": weight(each) * real.started.eq(0)}

    def cover(each: Evidence, real: pd.DataFrame) -> dict[str, Any]:
        odds = after_news(each, found, "start")
        terms = elevens.cover_terms(each.habits, odds, each.cases)
        return terms | {"base": odds, "outcome": real.started, "weight": weight(each)}

    def bench(each: Evidence, real: pd.DataFrame) -> dict[str, Any]:
        odds = after_news(each, found, "cameo")
        terms = elevens.bench_terms(after_cover(each, found), odds, each.cases)
        return terms | {"base": odds, "outcome": real.played, "weight": weight(each) * real.started.eq(0)}

    def strength(each: Evidence, real: pd.DataFrame) -> dict[str, Any]:
        # Closing odds know the team news, and are far less noisy than goals.
        terms, _ = elevens.strength_terms(with_selection(each, found), each.features)
        outcome = np.log(real.goals_for / each.cases.goals_for)
        return terms | {"base": 0, "outcome": outcome, "weight": each.cases.ahead == 0}

    def penalties(each: Evidence, real: pd.DataFrame) -> dict[str, Any]:
        cases = with_selection(each, found)
        base = shared_out(cases, "goals", cases.goals.to_numpy())
        trust = (cases.ahead == 0) / (base + 0.05)
        return penalty_terms(cases) | {"base": base, "outcome": real.goals_scored, "weight": trust}

    for lesson in (start, cover, start, cover, cameo, bench):
        fit(lesson, chance=True)
    for lesson in (strength, penalties):
        fit(lesson, chance=False)
    return found


def _regress(table: pd.DataFrame, *, chance: bool) -> dict[str, float]:
    """Logistic or linear ridge regression, by Newton's method."""
    base, outcome, weight = (table[name].to_numpy() for name in ("base", "outcome", "weight"))
    named = table.drop(columns=["base", "outcome", "weight"])
    terms, weights = named.to_numpy(), np.zeros(named.shape[1])
    for _ in range(8):
        mean = sigmoid(base + terms @ weights) if chance else base + terms @ weights
        curve = (terms.T * (weight * (mean * (1 - mean) if chance else 1))) @ terms + np.eye(len(weights))
        weights += np.linalg.solve(curve, terms.T @ (weight * (outcome - mean)) - weights)
    return dict(zip(named.columns, weights.round(3).tolist(), strict=True))
