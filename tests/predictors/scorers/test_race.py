import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from predictors.scorers.race import final_totals, golden_boot, likely_range

races = st.lists(st.tuples(st.integers(0, 40), st.floats(0, 0.8), st.integers(0, 38)), min_size=1, max_size=8)


def totals_of(race):
    scored, rate, left = map(np.array, zip(*race, strict=True))
    return scored, rate * left, final_totals(scored, rate * left, left)


@given(race=races)
def test_totals_keep_the_mean_and_never_fall(race):
    scored, to_come, totals = totals_of(race)
    low, high = likely_range(totals)
    assert totals @ np.arange(totals.shape[1]) == pytest.approx(scored + to_come, abs=0.02)
    assert (scored <= low).all()
    assert (low <= high).all()


def test_the_range_holds_four_times_in_five():
    *_, totals = totals_of([(3, rate, 30) for rate in np.linspace(0.2, 0.8, 40)])
    held = [row[low : high + 1].sum() for row, low, high in zip(totals, *likely_range(totals), strict=True)]
    assert np.mean(held) == pytest.approx(0.8, abs=0.01)


def test_the_golden_boot_agrees_with_playing_the_race_out():
    *_, totals = totals_of([(12, 0.6, 15), (14, 0.3, 15), (9, 0.5, 16), (19, 0, 15)])
    random = np.random.default_rng(0)
    finals = np.array([random.choice(len(row), 40_000, p=row) for row in totals])
    assert golden_boot(totals) == pytest.approx((finals == finals.max(axis=0)).mean(axis=1), abs=0.01)


def test_players_who_finish_level_share_it():
    *_, totals = totals_of([(22, 0, 0), (22, 0, 0), (21, 0, 0), (0, 0, 0)])
    assert golden_boot(totals) == pytest.approx([1, 1, 0, 0])
