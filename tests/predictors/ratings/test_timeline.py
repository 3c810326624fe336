import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from predictors.ratings.timeline import Timeline

events = st.lists(st.tuples(st.integers(1, 3), st.integers(1, 40)), unique=True, max_size=45)


def columns(pairs):
    table = pd.DataFrame(pairs, columns=["owner", "day"], dtype=int)
    return table.owner, pd.to_datetime(table.day, unit="D", utc=True)


@given(pairs=events, owner=st.integers(0, 4), today=st.integers(0, 41))
def test_a_look_up_sees_only_that_owners_earlier_matches(pairs, owner, today):
    timeline = Timeline(*columns(pairs), np.array([day for _, day in pairs], np.float32)[:, None])
    days = np.array(sorted(day for whose, day in pairs if whose == owner and day < today))
    assert timeline.values[timeline.last(*columns([(owner, today)]))[0], 0].tolist() == ([0] * 10 + days.tolist())[-10:]
    weights = 0.5 ** (np.arange(len(days))[::-1] / 4)
    mean = timeline.average(*columns([(owner, today)]), half_life=4, prior=2)[0, 0]
    assert mean == pytest.approx(weights @ days / (weights.sum() + 2), rel=1e-4)
