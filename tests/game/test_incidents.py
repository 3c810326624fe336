from collections import Counter
from datetime import UTC, datetime, timedelta

from hypothesis import given
from hypothesis import strategies as st

from game.incidents import GOAL, OWN_GOAL, RED_CARD, follow
from game.live import tally_of
from game.records import Fixture, Tally

KICKOFF = datetime(2030, 11, 2, 15, tzinfo=UTC)
ASSIST = "assists"


def fixture(minute, *listed):
    """Elements below 10 play at home."""
    tallies = tuple(Tally(stat, element, n, element < 10) for (stat, element), n in Counter(listed).items())
    return Fixture(1, 1, 2, 1, KICKOFF, started=True, minutes=minute, tallies=tallies)


def watch(*polls):
    incidents = []
    for step, poll in enumerate(polls):
        incidents = follow(incidents, fixture(*poll), KICKOFF + timedelta(minutes=step), news=True)
    return incidents


def test_an_own_goal_counts_for_the_other_side():
    first, second = watch((5, (GOAL, 1)), (9, (GOAL, 1), (OWN_GOAL, 2), (ASSIST, 11)))
    assert (first.score, second.score, second.home, second.assist) == ((1, 0), (1, 1), False, 11)


def test_a_disallowed_goal_is_the_latest_and_the_next_goal_is_a_new_one():
    one, two = [(GOAL, 1), (ASSIST, 2)], [(GOAL, 1), (ASSIST, 3)]
    incidents = watch((5, *one), (20, *one, *two), (22, *one), (60, *one, (GOAL, 1)))
    assert [(i.withdrawn, i.assist, i.score) for i in incidents] == [
        (False, 2, (1, 0)),
        (True, None, (1, 0)),
        (False, None, (2, 0)),
    ]


def test_a_goal_given_to_someone_else_is_still_the_same_goal():
    (before,), (after,) = watch((5, (GOAL, 1))), watch((5, (GOAL, 1)), (90, (OWN_GOAL, 11), (ASSIST, 1)))
    assert (after.id, after.stat, after.element, after.assist, after.first_given_to) == (before.id, OWN_GOAL, 11, 1, 1)


def test_a_reassigned_assist_stays_with_its_goal():
    goals = (GOAL, 1), (GOAL, 2)
    incidents = watch((5, goals[0], (ASSIST, 3)), (30, *goals, (ASSIST, 3)), (40, *goals, (ASSIST, 4)))
    assert [incident.assist for incident in incidents] == [4, None]


def test_an_old_copy_in_added_time_does_not_make_a_second_goal():
    (incident,) = watch((90, (GOAL, 1)), (90,), (90, (GOAL, 1)))
    assert not incident.withdrawn


def test_assists_that_could_belong_to_either_goal_are_marked():
    unclear = watch((30, (GOAL, 1), (GOAL, 2), (ASSIST, 3), (ASSIST, 4)))
    clear = watch((30, (GOAL, 1), (GOAL, 2), (ASSIST, 1), (ASSIST, 4)))
    assert [incident.assist_is_sure for incident in unclear] == [False, False]
    assert [(incident.assist, incident.assist_is_sure) for incident in clear] == [(4, True), (1, True)]


lines = st.lists(st.tuples(st.sampled_from([GOAL, OWN_GOAL, RED_CARD, ASSIST]), st.sampled_from([1, 2, 3, 11, 12])))


@given(st.lists(st.tuples(st.integers(0, 6), lines), max_size=8))
def test_what_stands_is_always_what_fpl_lists_and_a_second_look_changes_nothing(polls):
    incidents, minute = [], 0
    for minutes, listed in polls:
        match, before = fixture(minute := minute + minutes, *listed), [incident.id for incident in incidents]
        incidents = follow(incidents, match, KICKOFF, news=True)
        ids, standing = [incident.id for incident in incidents], [i for i in incidents if not i.withdrawn]
        assert Counter((i.stat, i.element) for i in standing) == Counter(x for x in listed if x[0] != ASSIST)
        assert Counter(i.assist for i in standing if i.assist) <= tally_of(match, ASSIST)
        assert all(incident.assist != incident.element for incident in standing)
        assert (ids[: len(before)], len(set(ids))) == (before, len(ids))
        assert follow(incidents, match, KICKOFF, news=True) == incidents
