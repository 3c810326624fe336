"""Clubs' attack and defence, tracked by a Kalman filter on the log of their expected goals.

Each gameweek it reads the closing odds, where there are any, and then how the matches went. Without odds it is
less sure of itself, and so learns faster from the matches.
"""

from collections.abc import Collection

import numpy as np
import pandas as pd

from game.scorelines import poisson_chances, result_chances
from predictors.points.network import Array

_LEAGUE, _HOME = 0, 1  # Places in the state. Attacks and then defences follow.
USUAL_GOALS = 1.38
# Standard deviations, in log goals.
WEEKLY_DRIFT, LEAGUE_DRIFT, SUMMER_DRIFT, PROMOTED_DOUBT, ODDS_NOISE = 0.028, 0.016, 0.07, 0.16, 0.125
PROMOTED = (-0.25, 0.2)  # Attack and defence against the league's mean.
SUMMER_KEEP = 0.93
TRUST = 0.95  # Real scores are a little less extreme than the ratings.
GOALS_WEIGHT = 0.25  # Of goals against xG, in judging a performance.
PERFORMANCE_NOISE = 0.3  # Variance, as a share of a Poisson count's.
TOGETHER = 0.6  # A club that improves at one end tends to improve at the other.


class Strengths:
    def __init__(self, clubs: Collection[int]) -> None:
        self._clubs = np.array(sorted(clubs))
        self._mean = np.concatenate([[np.log(USUAL_GOALS), 0.22], np.zeros(2 * len(clubs))])
        self._spread = np.diag([0.05**2, 0.03**2, *[0.0] * 2 * len(clubs)]) + self._drift(0.25)
        self._members = np.zeros(len(clubs), dtype=bool)

    def goals(self, home: Array, away: Array) -> Array:
        """Expected goals: a row for the home sides and one for the away sides."""
        rated = np.exp(self._design(home, away) @ self._mean).reshape(2, -1)
        return np.asarray(USUAL_GOALS * (rated / USUAL_GOALS) ** TRUST)

    def start_season(self, clubs: Collection[int]) -> None:
        members = np.isin(self._clubs, list(clubs))
        if self._members.any():
            ratings = self._mean[2:].reshape(2, -1)
            centre = ratings[:, self._members].mean(axis=1, keepdims=True)
            promoted = members & ~self._members
            ratings[:] = centre + np.where(promoted, np.array(PROMOTED)[:, None], SUMMER_KEEP * (ratings - centre))
            # Only differences between ratings are known, so the promoted inherit the doubt about their mean.
            carry = np.eye(len(members))
            carry[promoted] = self._members / self._members.sum()
            move = np.eye(len(self._mean))
            move[2:, 2:] = np.kron(np.eye(2), carry)
            self._spread = move @ self._spread @ move.T + self._drift(np.where(promoted, PROMOTED_DOUBT, SUMMER_DRIFT))
        self._members = members

    def learn(self, home: Array, away: Array, market: Array, performance: Array) -> Array:
        """Take in one gameweek. Returns the goals that were expected at kick-off."""
        design, priced = self._design(home, away), np.isfinite(market.ravel())
        surprise = np.log(market.ravel()) - design @ self._mean
        self._observe(design[priced], surprise[priced], np.full(priced.sum(), ODDS_NOISE**2))
        expected = np.exp(design @ self._mean)
        self._spread += self._drift(WEEKLY_DRIFT)
        self._spread[_LEAGUE, _LEAGUE] += LEAGUE_DRIFT**2
        self._spread[_HOME, _HOME] += LEAGUE_DRIFT**2 / 4
        self._observe(design, performance.ravel() / expected - 1, PERFORMANCE_NOISE / expected)
        return np.asarray(np.where(priced, market.ravel(), expected).reshape(2, -1))

    def _observe(self, design: Array, surprise: Array, noise: Array) -> None:
        shared = design @ self._spread
        gain = np.linalg.solve(shared @ design.T + np.diag(noise), shared).T
        self._mean += gain @ surprise
        self._spread -= gain @ shared
        self._spread = (self._spread + self._spread.T) / 2

    def _drift(self, size: float | Array) -> Array:
        each = np.diag(np.broadcast_to(np.square(size), len(self._clubs)))
        return np.pad(np.kron([[1, -TOGETHER], [-TOGETHER, 1]], each), (2, 0))

    def _design(self, home: Array, away: Array) -> Array:
        attack, defence = (np.searchsorted(self._clubs, np.concatenate(pair)) for pair in ((home, away), (away, home)))
        design, rows = np.zeros((len(attack), len(self._mean))), np.arange(len(attack))
        design[:, _LEAGUE], design[:, _HOME] = 1, np.repeat([0.5, -0.5], len(home))
        design[rows, 2 + attack] = design[rows, 2 + len(self._clubs) + defence] = 1
        return design


def track(matches: pd.DataFrame, season: str = "", clubs: Collection[int] = ()) -> tuple[Strengths, Array]:
    """Strengths after `matches`, ready for `clubs` to play `season`, and each side's expected goals at kick-off."""
    home, away = matches.home.to_numpy(), matches.away.to_numpy()
    strengths = Strengths({*home, *away, *clubs})
    market, expected = market_goals(matches), np.zeros((2, len(matches)))
    goals, xg = (matches[[f"home_{stat}", f"away_{stat}"]].to_numpy(float).T for stat in ("goals", "xg"))
    performance = GOALS_WEIGHT * goals + (1 - GOALS_WEIGHT) * np.where(np.isnan(xg), goals, xg)
    seasons, gameweeks = matches.season.to_numpy(), matches.gameweek.to_numpy()
    for name in sorted({*seasons, season} - {""}):
        within = seasons == name
        strengths.start_season({*home[within], *away[within], *(clubs if name == season else ())})
        for gameweek in np.unique(gameweeks[within]):
            now = within & (gameweeks == gameweek)
            expected[:, now] = strengths.learn(home[now], away[now], market[:, now], performance[:, now])
    return strengths, expected


def market_goals(matches: pd.DataFrame) -> Array:
    """The expected goals that the odds imply, or NaN."""
    home, draw, away, over, under = (
        1 / matches[f"odds_{bet}"].to_numpy(float) for bet in ("home", "draw", "away", "over", "under")
    )
    totals = np.linspace(1, 6, 101)
    total = np.interp((1 + over - under) / 2, 1 - poisson_chances(totals, 2).sum(axis=1), totals)
    total = np.where(np.isnan(total), 2 * USUAL_GOALS, total)
    edge = (home - away) / np.sqrt(home + draw + away)  # Bookmakers load more of their margin on the outsider.
    lead = np.zeros(len(matches))
    for _ in range(5):
        win, _, loss = result_chances((total + lead) / 2, (total - lead) / 2)
        lead = np.clip(lead + (edge - win + loss) * 1.35 * np.sqrt(total) / (1 - edge**2 / 2), 0.3 - total, total - 0.3)
    return np.array([(total + lead) / 2, (total - lead) / 2])
