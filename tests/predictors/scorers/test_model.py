from dataclasses import replace
from datetime import timedelta

import numpy as np
import pytest

from feeds.bootstrap import read_snapshot
from game.history import History
from game.records import Status, Tally
from predictors.scorers import model
from predictors.scorers.examples import OUTCOMES, examples


@pytest.fixture(scope="module")
def fitted(demo_history):
    return model.train(demo_history)


@pytest.fixture(scope="module")
def usual(fitted, demo_history, demo_snapshot):
    return model.predict(fitted, demo_history, demo_snapshot)


@pytest.fixture(scope="module")
def star(usual, demo_snapshot):
    fit = [player for player in demo_snapshot.players.values() if not player.flagged]
    return max(fit, key=lambda player: to_come(usual[player.element]))


def to_come(goals):
    return goals.projected - goals.scored


def snapshot_at(world, now):
    return read_snapshot(world.api("bootstrap-static", {}, now), world.api("fixtures", {}, now), now)


def with_match(snapshot, club, **changes):
    """The snapshot with the club's next match changed."""
    match = next(m for m in snapshot.fixtures if not m.started and club in (m.home, m.away))
    return replace(snapshot, fixtures=tuple(replace(m, **changes) if m is match else m for m in snapshot.fixtures))


def test_the_league_is_projected_to_score_as_it_has(usual, demo_history, demo_snapshot):
    rows = demo_history.appearances
    assert usual.keys() == demo_snapshot.players.keys()
    assert {element: goals.scored for element, goals in usual.items() if goals.scored} == demo_snapshot.goals
    per_season = 380 * rows.goals_scored.sum() / len(demo_history.matches)
    assert sum(goals.projected for goals in usual.values()) == pytest.approx(per_season, rel=0.1)
    assert 1 <= sum(goals.golden_boot for goals in usual.values()) < 1.3


def test_training_is_repeatable(demo_history):
    short = demo_history.before(demo_history.matches.kickoff.iloc[60])
    assert model.train(short) == model.train(short) != {}


def test_an_example_knows_nothing_after_its_cut(demo_history):
    rows = demo_history.appearances
    rows = rows[rows.season == rows.season.max()]
    later = rows.gameweek >= 7
    changed = rows.assign(goals_scored=rows.goals_scored + later, minutes=rows.minutes.mask(later, 1))
    before, after = (examples(History(table, demo_history.matches)).query("gameweek == 7") for table in (rows, changed))
    assert before.drop(columns=OUTCOMES).equals(after.drop(columns=OUTCOMES))
    assert (after.goals > before.goals).all()


def test_team_news_takes_away_the_matches_that_he_will_miss(fitted, demo_history, demo_snapshot, usual, star):
    def flagged(status, chance=0, news=""):
        players = demo_snapshot.players | {star.element: replace(star, status=status, chance=chance, news=news)}
        return model.predict(fitted, demo_history, replace(demo_snapshot, players=players))

    back = demo_snapshot.taken_at + timedelta(days=150)
    gone = flagged(Status.DEPARTED)
    dated, undated = flagged(Status.INJURED, news=f"Knee injury - Expected back {back:%d %b}"), flagged(Status.INJURED)
    left = [to_come(found[star.element]) for found in (dated, undated, flagged(Status.DOUBTFUL, 75), usual)]
    assert 0 < left[0] < left[1] < left[2] < left[3]
    assert left[1] > left[3] / 2, "an undated knock must not wipe out the season"
    assert (
        gone[star.element].low == gone[star.element].high == gone[star.element].projected == usual[star.element].scored
    )
    mates = [p.element for p in demo_snapshot.players.values() if p.club == star.club and p != star]
    assert sum(gone[mate].projected for mate in mates) > sum(usual[mate].projected for mate in mates)


def test_a_postponed_match_still_counts(fitted, demo_history, demo_snapshot, usual, star):
    postponed = with_match(demo_snapshot, star.club, gameweek=None, kickoff=None)
    found = model.predict(fitted, demo_history, postponed)[star.element]
    assert found.projected == pytest.approx(usual[star.element].projected, abs=0.05)


def test_a_match_in_play_counts_its_goals_and_the_time_left(fitted, demo_history, demo_snapshot, usual, star):
    brace = (Tally("goals_scored", star.element, 2, home=True),)
    half, full = (
        model.predict(fitted, demo_history, with_match(demo_snapshot, star.club, started=True, tallies=brace, **state))
        for state in ({"minutes": 45}, {"minutes": 90, "ended": True})
    )
    before, half, full = (found[star.element] for found in (usual, half, full))
    assert half.scored == full.scored == before.scored + 2
    assert to_come(full) < to_come(half) < to_come(before)
    assert full.moved > before.moved + 1


def test_history_supplies_goals_that_the_fixtures_do_not_name(fitted, demo_history, demo_snapshot, usual):
    bare = replace(demo_snapshot, fixtures=tuple(replace(match, tallies=()) for match in demo_snapshot.fixtures))
    assert model.predict(fitted, demo_history, bare) == usual


def test_the_points_forecast_decides_the_gameweeks_that_it_covers(
    fitted, demo_history, demo_snapshot, demo_forecast, star
):
    points = demo_forecast.points
    weeks = {n: week | {star.element: replace(week[star.element], goals=0)} for n, week in points.weeks.items()}
    served, silenced = (
        model.predict(fitted, demo_history, demo_snapshot, p)[star.element]
        for p in (points, replace(points, weeks=weeks))
    )
    assert to_come(served) - to_come(silenced) == pytest.approx(
        sum(w[star.element].goals for w in points.weeks.values())
    )


def test_after_the_last_day_the_totals_are_final(fitted, demo_history, world):
    snapshot = snapshot_at(world, world.season().calendar.final_at(38))
    found = model.predict(fitted, demo_history, snapshot)
    most = max(snapshot.goals.values())
    for element, goals in found.items():
        assert goals.projected == goals.low == goals.high == snapshot.goals[element]
        assert goals.golden_boot == pytest.approx(float(goals.scored == most))


def test_before_gameweek_1_last_seasons_totals_make_up_for_a_short_archive(fitted, demo_history, world):
    snapshot = snapshot_at(world, world.season().calendar.deadline(1) - timedelta(days=1))
    whole = demo_history.before(snapshot.taken_at)
    part = whole.before(whole.matches.kickoff.iloc[-300])
    blank = replace(snapshot, players={e: replace(p, totals=type(p.totals)()) for e, p in snapshot.players.items()})
    runs = [model.predict(fitted, *known) for known in ((whole, snapshot), (part, snapshot), (part, blank))]
    best, patched, unpatched = (np.array([goals.projected for goals in run.values()]) for run in runs)
    assert np.abs(patched - best).mean() < 0.8 * np.abs(unpatched - best).mean()
    assert all(goals.scored == 0 and goals.moved is None for goals in runs[1].values())


def test_with_no_history_price_and_position_decide(demo_history, world):
    snapshot = snapshot_at(world, world.season().calendar.deadline(1) - timedelta(days=1))
    nothing = demo_history.before(demo_history.matches.kickoff.min())
    found = model.predict(model.train(nothing), nothing, snapshot)
    favourite = snapshot.players[max(found, key=lambda element: found[element].projected)]
    assert favourite.position > 2
    assert 8 < found[favourite.element].projected < 40
