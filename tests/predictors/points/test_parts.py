from dataclasses import replace
from datetime import UTC, datetime

import numpy as np
import pandas as pd
import pytest

from game.records import Player, Position, Status
from game.scorelines import poisson_chances, result_chances
from predictors.points.clubs import market_goals, track
from predictors.points.network import Lessons, Network, sigmoid
from predictors.points.news import return_date

PLAYER = Player(1, 1, "Example", 1, Position.MID, 50, status=Status.INJURED)


def day(text):
    return text and datetime.fromisoformat(text).replace(tzinfo=UTC)


@pytest.mark.parametrize(
    ("news", "added", "now", "back"),
    [
        ("Knee injury - Expected back 04 Feb", None, "2025-12-20", "2026-02-04"),
        ("Suspended until 28 Dec", "2025-12-20", "2026-01-02", "2025-12-28"),
        ("Joined a club on loan - Expected back 01 Jul", "2025-08-01", "2025-08-10", "2026-07-01"),
        ("Calf injury - Expected back 29 Feb", None, "2026-02-01", "2026-03-01"),
        ("On international duty - Unknown return date", "2025-12-15", "2026-01-03", "2026-01-19"),
        ("Back injury - 25% chance of playing", None, "2026-01-03", None),
        ("Ankle injury - Unknown return date", "2025-12-15", "2026-01-03", None),
    ],
)
def test_return_dates(news, added, now, back):
    assert return_date(replace(PLAYER, news=news, news_added=day(added)), day(now)) == day(back)


def odds_for(home_goals, away_goals):
    under = poisson_chances(home_goals + away_goals, 2).sum()
    chances = [*result_chances(home_goals, away_goals), 1 - under, under]
    return {f"odds_{bet}": 1 / p for bet, p in zip(["home", "draw", "away", "over", "under"], chances, strict=True)}


@pytest.mark.parametrize("goals", [(1.5, 1.2), (3.2, 0.5), (0.6, 2.4)])
def test_fair_odds_give_back_their_goals(goals):
    assert market_goals(pd.DataFrame([odds_for(*goals)]))[:, 0] == pytest.approx(goals, abs=0.02)


@pytest.mark.parametrize("priced_weeks", [0, 10, 20])
def test_club_strength_is_learnt_with_odds_that_are_missing_late_or_whole(priced_weeks):
    rows = [
        {"season": "2030-31", "gameweek": week, "home": 1, "away": 2, "home_goals": 3, "away_goals": 1}
        | {"home_xg": 2.4, "away_xg": 0.7}
        | {name: price if week < priced_weeks else np.nan for name, price in odds_for(2.5, 0.8).items()}
        for week in range(20)
    ]
    strengths, _ = track(pd.DataFrame(rows))
    assert strengths.goals(np.array([1]), np.array([2]))[:, 0] == pytest.approx([2.5, 0.8], rel=0.1)


def test_the_network_learns_what_the_guess_misses_and_does_so_repeatably():
    rng = np.random.default_rng(0)
    inputs = pd.DataFrame({"a": rng.normal(size=8000), "b": rng.choice([1, np.nan], 8000), "unmeasured": np.nan})
    truth = sigmoid(np.where(inputs.b.isna(), 2, -2) * inputs.a.to_numpy())[:, None]
    lessons = Lessons(inputs, rng.random(truth.shape) < truth, 0 * truth, 1 + 0 * truth)
    network = Network(sigmoid, hidden=(16,), epochs=40, noise=0, decay=0, members=1)
    model = network.fit(lessons)
    assert np.abs(sigmoid(network.correct(model, inputs, lessons.guess)) - truth).mean() < 0.06
    assert model == network.fit(lessons)
