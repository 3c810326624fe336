from dataclasses import replace

import pytest

from game.records import Status
from predictors.ratings import model
from predictors.ratings.lines import from_history


@pytest.fixture(scope="module")
def lines(demo_history):
    return from_history(demo_history)


@pytest.fixture(scope="module")
def fitted(lines, demo_snapshot):
    return model.fit(replace(lines, rows=lines.rows[lines.rows.season < demo_snapshot.season]))


def test_it_beats_a_constant_on_a_season_that_it_has_not_seen(fitted, lines, demo_snapshot):
    starts = lines.rows[lines.rows.started & (lines.rows.season == demo_snapshot.season)]
    assert ((model.rate_starts(fitted, lines, starts) - starts.rating) ** 2).mean() < starts.rating.var()


def test_a_match_and_those_after_it_do_not_change_its_forecast(fitted, lines):
    rows = lines.rows
    kickoff = rows.kickoff.iloc[-500]
    starts = rows[rows.started & (rows.kickoff == kickoff)]
    with_future, without = (
        model.rate_starts(fitted, replace(lines, rows=r), starts) for r in (rows, rows[rows.kickoff < kickoff])
    )
    assert with_future == pytest.approx(without, abs=1e-5)


def test_form_and_the_opponent_both_move_a_rating(fitted, lines, demo_snapshot):
    rows = lines.rows
    start = rows[rows.started].tail(1).assign(kickoff=demo_snapshot.taken_at)
    inspired = replace(lines, rows=rows.assign(rating=rows.rating + (rows.code == start.code.item())))
    assert model.rate_starts(fitted, inspired, start) > model.rate_starts(fitted, lines, start)
    conceded = rows[rows.season == demo_snapshot.season].groupby("opponent").rating.mean()
    easy, hard = (
        model.rate_starts(fitted, lines, start.assign(opponent=c)) for c in (conceded.idxmax(), conceded.idxmin())
    )
    assert easy > hard


def test_everyone_is_rated_whatever_the_team_news(fitted, demo_history, demo_snapshot, lines):
    first = next(iter(demo_snapshot.players.values()))
    snapshot = replace(demo_snapshot, players=demo_snapshot.players | {9999: replace(first, element=9999, code=987654)})
    injured = replace(
        snapshot, players={e: replace(p, status=Status.INJURED, chance=0) for e, p in snapshot.players.items()}
    )
    ratings = model.predict(fitted, demo_history, snapshot)
    assert ratings == model.predict(fitted, demo_history, injured)
    assert ratings.keys() == snapshot.players.keys()
    assert all(5.5 < rating.predicted < 8.5 for rating in ratings.values())
    assert ratings[9999].recent == ()
    his = lines.rows[lines.rows.code == first.code].tail(10)
    assert [match.opponent for match in ratings[first.element].recent] == his.opponent.tolist()
    match = next(m for m in snapshot.fixtures if not m.started and first.club in (m.home, m.away))
    assert ratings[first.element].by_fixture[match.id] == ratings[first.element].predicted


@pytest.mark.parametrize("matches", [0, 1, 30])
def test_a_short_history_and_no_match_left_still_give_the_same_sane_ratings(demo_history, demo_snapshot, matches):
    history = demo_history.before(demo_history.matches.kickoff.iloc[matches])
    fitted = model.train(history)
    assert fitted == model.train(history)
    ratings = model.predict(fitted, history, replace(demo_snapshot, fixtures=()))
    assert all(5 < rating.predicted < 9 for rating in ratings.values())
