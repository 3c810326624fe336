"""From the evidence to expected points, in steps: who plays, how strong that makes each side, and who scores."""

import numpy as np
import pandas as pd

from game import match_model
from game.scoring import rules_for
from predictors.points import elevens, news
from predictors.points.coefficients import Coefficients, effect
from predictors.points.evidence import Evidence
from predictors.points.expectation import point_sources, spell_chances
from predictors.points.network import Array, sigmoid
from predictors.points.rates import SPELLS

_SHARES = {"goals": 1 - match_model.OWN_GOAL_SHARE, "assists": match_model.ASSISTED_SHARE}
_NEVER = -50  # Log odds.


def conclude(evidence: Evidence, coefficients: Coefficients) -> pd.DataFrame:
    """The cases with their chances, rates and expected points."""
    cases = with_selection(evidence, coefficients)
    cases = _with_rates(_with_strength(cases, evidence, coefficients), evidence, coefficients)
    sources = point_sources(cases, rules_for(evidence.season))
    return cases.join(sources.add_prefix("from_")).assign(xp=sources.sum(axis=1))


def after_news(evidence: Evidence, coefficients: Coefficients, step: str) -> Array:
    """The log odds of a start or a cameo."""
    cases, odds = evidence.cases, evidence.odds[step]
    shift = effect(coefficients[step], news.terms(cases, evidence.features, odds))
    odds = np.where(cases.absent, _NEVER, odds + shift * cases.has_news)
    return elevens.pick_elevens(odds, cases) if step == "start" else odds


def after_cover(evidence: Evidence, coefficients: Coefficients) -> Array:
    """The log odds of a start."""
    odds = after_news(evidence, coefficients, "start")
    cover = elevens.cover_terms(evidence.habits, odds, evidence.cases)
    return elevens.pick_elevens(odds + effect(coefficients["cover"], cover), evidence.cases)


def with_selection(evidence: Evidence, coefficients: Coefficients) -> pd.DataFrame:
    cases = evidence.cases
    start, cameo = after_cover(evidence, coefficients), after_news(evidence, coefficients, "cameo")
    cameo = cameo + effect(coefficients["bench"], elevens.bench_terms(start, cameo, cases))
    odds = (start, cameo, evidence.odds["hour"], evidence.odds["full"])
    start, cameo, hour, full = (sigmoid(step) * ~cases.absent.to_numpy() for step in odds)
    cases = cases.assign(
        p_play=start + (1 - start) * cameo, p_start=start, p_hour=start * hour, p_full=start * hour * full
    )
    chances = spell_chances(cases)
    counts = {name: (chances * count).sum(axis=1) for name, count in evidence.counts.items()}
    return cases.assign(**counts, nineties=chances @ SPELLS)


def penalty_terms(cases: pd.DataFrame) -> dict[str, Array]:
    """He takes penalties while nobody before him in FPL's order is on. His past goals already include some."""
    listed = cases.loc[cases.penalty_order.dropna().sort_values(kind="stable").index]
    away = 1.001 - listed.nineties
    duty = (away.groupby(listed.side).cumprod() / away).reindex(cases.index, fill_value=0)
    return {
        "duty": (duty * cases.nineties * cases.goals_for).to_numpy(),
        "already_counted": (duty * cases.goals).to_numpy(),
    }


def shared_out(cases: pd.DataFrame, stat: str, claims: Array) -> Array:
    """Each side's goals or assists, divided in proportion to its players' claims."""
    side = cases.side.to_numpy()
    return np.asarray(claims * _SHARES[stat] * cases.goals_for / (np.bincount(side, claims)[side] + 1e-9))


def _with_strength(cases: pd.DataFrame, evidence: Evidence, coefficients: Coefficients) -> pd.DataFrame:
    terms = elevens.strength_terms(cases, evidence.features)
    own, theirs = (np.exp(effect(coefficients["strength"], side)) for side in terms)
    return cases.assign(goals_for=cases.goals_for * own, goals_against=cases.goals_against * theirs)


def _bonus_scale(cases: pd.DataFrame) -> Array:
    """Every match hands out the same bonus, however good its players."""
    total = cases.bonus.groupby(cases.fixture).transform("sum") + 1e-9
    return np.where(cases.fixture >= 0, match_model.BONUS_PER_MATCH / total, 1)


def _with_rates(cases: pd.DataFrame, evidence: Evidence, coefficients: Coefficients) -> pd.DataFrame:
    claims = cases.goals.to_numpy() + effect(coefficients["penalties"], penalty_terms(cases))
    return cases.assign(
        goals=shared_out(cases, "goals", claims),
        assists=shared_out(cases, "assists", cases.assists.to_numpy()),
        bonus=cases.bonus * _bonus_scale(cases),
        **{stat: cases[stat] / (cases.nineties + 1e-9) for stat in ("saves", "yellows")},
        actions=evidence.counts["actions"][:, -1],
        bps=evidence.features.open_bps_mid,
    )
