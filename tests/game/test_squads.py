from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.managers import Picks
from game.records import Chip
from game.squads import FEWEST_STARTERS, SQUAD, multipliers, selling_price, substitute

FORMATIONS = [(3, 4, 3), (3, 5, 2), (4, 3, 3), (4, 4, 2), (4, 5, 1), (5, 2, 3), (5, 3, 2), (5, 4, 1)]
THREE_FOUR_THREE = np.array([1, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 1, 3, 2, 2])


@st.composite
def positions(draw):
    eleven = [1, *np.repeat([2, 3, 4], draw(st.sampled_from(FORMATIONS)))]
    spare = Counter(SQUAD) - Counter([*eleven, 1])
    return np.array([*eleven, 1, *draw(st.permutations(list(spare.elements())))])


def counts(absent, chip=None):
    played = np.ones((15, 1), bool)
    played[list(absent)] = False
    return multipliers([Picks(1, tuple(range(15)), 8, 9, chip)], THREE_FOUR_THREE, played).ravel().tolist()


@pytest.mark.parametrize(("bought", "now", "sold"), [(50, 50, 50), (50, 51, 50), (50, 53, 51), (50, 47, 47)])
def test_selling_price(bought, now, sold):
    assert selling_price(bought, now) == sold


@given(positions(), st.lists(st.booleans(), min_size=15, max_size=15).map(np.array))
def test_substitutions_keep_a_legal_eleven_and_everyone_who_played(positions, played):
    counted = substitute(positions, played)
    shape = Counter(positions[counted])
    assert (counted.sum(), shape[1]) == (11, 1)
    assert all(shape[position] >= fewest for position, fewest in FEWEST_STARTERS.items())
    assert counted[:11][played[:11]].all()
    assert played[11:][counted[11:]].all()


def test_a_third_defender_is_replaced_by_a_defender_not_the_first_substitute():
    assert counts({1})[11:] == [0, 0, 1, 0]


def test_the_vice_captain_takes_over_the_triple_captaincy():
    assert counts({8}, Chip.TRIPLE_CAPTAIN)[8:13] == [0, 3, 1, 0, 1]


def test_bench_boost_counts_all_fifteen():
    assert sum(counts(set(), Chip.BENCH_BOOST)) == 16
