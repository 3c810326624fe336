import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import accuracy
from game.records import Position
from game.scorelines import likeliest_scores, result_chances
from game.scoring import bonus_points, rules_for, score


@pytest.mark.parametrize(
    ("season", "position", "stats", "points"),
    [
        ("2025-26", Position.GKP, {"minutes": 90, "goals_scored": 1, "saves": 7, "goals_conceded": 3}, 13),
        ("2023-24", Position.GKP, {"minutes": 90, "goals_scored": 1, "penalties_saved": 1}, 13),
        ("2025-26", Position.DEF, {"minutes": 60, "clean_sheets": 1, "defensive_contribution": 10}, 8),
        ("2024-25", Position.DEF, {"minutes": 60, "clean_sheets": 1, "defensive_contribution": 10}, 6),
        ("2025-26", Position.MID, {"minutes": 59, "defensive_contribution": 11, "assists": 2, "red_cards": 1}, 4),
        ("2025-26", Position.FWD, {"minutes": 0, "yellow_cards": 1}, -1),
    ],
)
def test_each_season_is_scored_by_its_own_rules(season, position, stats, points):
    assert score(stats, position, rules_for(season)) == points


@given(st.lists(st.integers(0, 6), min_size=3, max_size=12))
def test_bonus_is_three_less_those_with_more_bps(bps):
    assert bonus_points(np.array(bps)).tolist() == [max(3 - sum(other > own for other in bps), 0) for own in bps]


@given(st.floats(0.2, 4), st.floats(0.2, 4))
def test_result_chances_add_up_and_favour_the_stronger_side(home, away):
    win, draw, loss = result_chances(home + 0.01, away)
    assert win + draw + loss == pytest.approx(1)
    assert (win > loss) == (home + 0.01 > away)


def test_the_likeliest_scores():
    assert likeliest_scores(2.5, 0.5, 1) == [(2, 0, pytest.approx(np.exp(-3) * 2.5**2 / 2, abs=1e-4))]


def test_measures_of_accuracy():
    assert accuracy.rmse([1, 2], [4, 6]) == pytest.approx(12.5**0.5)
    assert accuracy.top_ten(range(12), [100, 100, *range(10)]) == 4.5
    assert accuracy.calibration_gap([0.1, 0.1, 1, 1], [0, 1, 1, 1]) == pytest.approx(0.2)
    assert accuracy.ranked_probability_score([[0.5, 0.3, 0.2]], [-2]) == pytest.approx((0.25 + 0.64) / 2)
