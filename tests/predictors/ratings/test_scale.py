import numpy as np
import pytest

from predictors.ratings import scale
from predictors.ratings.lines import from_history, played


@pytest.fixture(scope="module")
def rows(demo_history):
    return played(demo_history).dropna(subset=scale.ICT + scale.DEFENDING)


def test_a_quiet_match_rates_near_six_and_a_half_and_a_hat_trick_near_ten(rows):
    quiet = rows.head(1).assign(**dict.fromkeys(scale.COUNTED + scale.DEFENDING, 0.0))
    quiet = quiet.assign(position=4, minutes=90, goals_for=0, goals_against=0, influence=5, creativity=5, threat=10)
    hat_trick = quiet.assign(goals_scored=3, goals_for=3, influence=105, threat=90)
    for without in scale.VERSIONS.values():
        low, high = (
            scale.rate(line.assign(**dict.fromkeys(without, np.nan)), scale.shipped()).item()
            for line in (quiet, hat_trick)
        )
        assert 6.2 < low < 7.1
        assert 9.3 < high <= 10


def test_a_refit_recovers_the_ratings_that_it_is_given(rows):
    ratings = 6 + 0.7 * rows.goals_scored + 0.05 * rows.tackles - 0.3 * rows.yellow_cards
    coefficients = scale.fit(rows, ratings)
    assert coefficients.full[["base", "goals_scored", "tackles", "saves"]].tolist() == pytest.approx(
        [6, 0.7, 0.05, 0], abs=1e-3
    )
    assert coefficients.isna().equals(scale.shipped().isna())


def test_where_fpl_recorded_no_starts_eleven_are_still_found(demo_history):
    known = from_history(demo_history).rows
    guessed = from_history(
        type(demo_history)(demo_history.appearances.assign(starts=np.nan), demo_history.matches)
    ).rows
    assert guessed.groupby(["season", "fixture", "club"]).started.sum().max() == 11
    assert (guessed.started == known.started).mean() > 0.95
    assert known.rating.between(0, 10).all()
