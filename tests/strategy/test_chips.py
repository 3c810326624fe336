from dataclasses import replace

import pytest

from game.records import Chip, ChipWindow, Player, Position
from game.squads import SQUAD
from game.teams import Team
from strategy.chips import advise_chips, next_to_plan_around, schedule
from strategy.plans import Question
from strategy.programme import Limit

FIRST_SET = [ChipWindow(chip, 1, 19) for chip in Chip]
SECOND_SET = [ChipWindow(chip, 20, 38) for chip in Chip]


def ordinary(weeks, **team):
    """Fifteen owned and fifteen for sale, all worth 3 points a week."""
    positions = [position for position, size in SQUAD.items() for _ in range(size)] * 2
    players = {e: Player(e, e, f"P{e}", e, Position(position), 50) for e, position in enumerate(positions)}
    xp = {week: dict.fromkeys(players, 3.0) for week in weeks}
    return Question("2030-31", players, xp, replace(Team(dict.fromkeys(range(15), 50), 0, 1), **team))


def advice_for(question):
    return {chip.window.chip: chip for chip in advise_chips(question, FIRST_SET + SECOND_SET, Limit())[0]}


def test_chips_are_held_through_ordinary_weeks():
    assert [chip.play for chip in advice_for(ordinary(range(5, 9))).values()] == [False] * 4


def test_each_chip_finds_its_week():
    question = ordinary(range(5, 9))
    question.xp[6][8] = 15.0  # One star's double.
    question.xp[7].update(dict.fromkeys(range(15), 0.0))  # A blank for the squad.
    question.xp[8].update(dict.fromkeys(range(15), 7.0))  # A double for all of it.
    advice = advice_for(question)
    played = {chip.gameweek: kind for kind, chip in advice.items() if chip.play}
    assert played == {6: Chip.TRIPLE_CAPTAIN, 7: Chip.FREE_HIT, 8: Chip.BENCH_BOOST}
    assert next_to_plan_around(advice.values()) == {6: Chip.TRIPLE_CAPTAIN}
    assert advice[Chip.TRIPLE_CAPTAIN].gains[6] == pytest.approx(15)


def test_a_poor_squad_is_wildcarded_at_once():
    question = ordinary(range(5, 9))
    for xp in question.xp.values():
        xp.update(dict.fromkeys(range(15, 30), 5.0))
    wildcard = advice_for(question)[Chip.WILDCARD]
    assert (wildcard.play, wildcard.gameweek) == (True, 5)


def test_expiring_chips_each_get_a_week_of_their_own():
    chosen = schedule({window: dict.fromkeys(range(16, 20), 1.0) for window in FIRST_SET})
    assert sorted(chosen.values()) == [16, 17, 18, 19]
    best = schedule({window: {19: gain} for window, gain in zip(FIRST_SET, (1, 5, 2, 3), strict=True)})
    assert best == {FIRST_SET[1]: 19}


def test_a_played_chip_returns_with_the_second_set_but_no_free_hit_follows_another():
    advice = advice_for(ordinary(range(18, 22), chips_played={3: Chip.BENCH_BOOST}))
    assert list(advice[Chip.BENCH_BOOST].gains) == [20, 21]
    assert list(advice[Chip.TRIPLE_CAPTAIN].gains) == [18, 19]
    assert list(advice_for(ordinary(range(20, 22), chips_played={19: Chip.FREE_HIT}))[Chip.FREE_HIT].gains) == [21]
