import pytest

from game.managers import GameweekResult, Transfer
from game.records import Chip
from game.teams import free_transfers, prices_paid


def history(*weeks, first=1):
    """Each week is a number of transfers or a chip."""
    return [
        GameweekResult(number, 0, 0, 0, 0, 0, 0, week)
        if isinstance(week, Chip)
        else GameweekResult(number, 0, 0, week, 0, 0, 0)
        for number, week in enumerate(weeks, first)
    ]


@pytest.mark.parametrize(
    ("weeks", "free"),
    [
        ([0], 1),
        ([0, 0, 0], 3),
        ([0] * 9, 5),
        ([0, 0, 0, 2], 2),
        ([0, 3], 1),  # The week after a hit.
        ([0, 0, Chip.WILDCARD], 2),
        ([0, 0, Chip.FREE_HIT, 0], 3),
        ([0, 0, Chip.BENCH_BOOST], 3),
    ],
)
@pytest.mark.parametrize("first", [1, 4])
def test_free_transfers(weeks, free, first):
    assert free_transfers("2030-31", history(*weeks, first=first), first + len(weeks)) == free


@pytest.mark.parametrize(("season", "free"), [("2025-26", 5), ("2026-27", 1)])
def test_the_top_up_was_for_one_season(season, free):
    assert free_transfers(season, history(*[1] * 15), 16) == free


def test_the_price_paid_is_the_latest_outside_a_free_hit():
    moves = [Transfer(2, 7, 50, 1, 45), Transfer(3, 7, 53, 2, 45), Transfer(4, 7, 55, 3, 45), Transfer(5, 7, 56, 4, 45)]
    assert prices_paid(history(0, 1, 1, Chip.FREE_HIT), moves) == {7: 53}
