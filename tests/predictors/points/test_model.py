import asyncio
import math
from collections import Counter
from dataclasses import astuple, replace
from datetime import timedelta

import pandas as pd
import pytest

from feeds.bootstrap import read_snapshot
from game.history import History
from game.points import Week
from game.records import Club, Position, Status
from pipeline.basis import MODELS_VERSION
from predictors.points import model, weeks
from storage.cache import Cache


@pytest.fixture(autouse=True)
def few_draws(monkeypatch):
    monkeypatch.setattr(weeks, "_FIRST_DRAWS", 100)
    monkeypatch.setattr(weeks, "_LATER_DRAWS", 20)


@pytest.fixture(scope="module")
def fitted(trained_home):
    return asyncio.run(Cache(trained_home).get_all(f"models/{MODELS_VERSION}/points/", bytes))


@pytest.fixture(scope="module")
def gameweek(demo_forecast):
    return min(demo_forecast.points.weeks)


@pytest.fixture(scope="module")
def star(demo_snapshot, demo_forecast, gameweek):
    fit = (player for player in demo_snapshot.players.values() if not player.flagged)
    return max(fit, key=lambda player: demo_forecast.points.week(player.element, gameweek).xp)


@pytest.fixture
def predict(fitted, demo_history, demo_snapshot):
    def predict(*changed, history=demo_history, snapshot=demo_snapshot):
        players = snapshot.players | {player.element: player for player in changed}
        return model.predict(fitted, history.before(snapshot.taken_at), replace(snapshot, players=players))

    return predict


def snapshot_at(world, now):
    return read_snapshot(world.api("bootstrap-static", {}, now), world.api("fixtures", {}, now), now)


def assert_sound(forecast, snapshot):
    assert list(forecast.weeks) == snapshot.horizon(snapshot.taken_at)
    for players in forecast.weeks.values():
        assert players.keys() == snapshot.players.keys()
        assert all(0 <= w.p_start <= w.p_play <= 1 and w.low <= w.high and -1 < w.xp < 25 for w in players.values())
    for fixture, rates in forecast.rates.items():
        match = forecast.matches[fixture]
        assert all(math.isfinite(number) for rate in rates.values() for number in astuple(rate))
        assert sum(rate.p_start for rate in rates.values()) == pytest.approx(22, abs=1.05)  # A club may have no keeper.
        assert sum(rate.goals for rate in rates.values()) == pytest.approx(
            match.home_goals + match.away_goals, rel=0.05
        )
        assert match.p_home + match.p_draw + match.p_away == pytest.approx(1, abs=1e-4)
    assert all(math.isfinite(points) for points in forecast.rest_of_season.values())


def test_the_published_forecast_adds_up(demo_forecast, demo_snapshot, star):
    points = demo_forecast.points
    assert_sound(points, demo_snapshot)
    assert points.matches.keys() == {fixture.id for fixture in demo_snapshot.fixtures if not fixture.ended}
    assert points.rest_of_season[star.element] > 2 * points.total(star.element, points.weeks)
    assert any(fixture.kickoff is None for fixture in demo_snapshot.fixtures)


def test_a_blank_is_zero_and_a_double_counts_both_matches(demo_forecast, demo_snapshot):
    points, seen = demo_forecast.points, Counter()
    for number, players in points.weeks.items():
        for element, week in players.items():
            fixtures = demo_snapshot.fixtures_of(demo_snapshot.players[element].club, number)
            rates = [points.rates[f.id][element] for f in fixtures if element in points.rates[f.id]]
            assert week.xp == pytest.approx(sum(rate.xp for rate in rates))
            assert fixtures or week == Week()
            seen[len(fixtures)] += 1
    assert seen.keys() == {0, 1, 2}


def test_an_undated_injury_is_not_forever_and_team_mates_gain(predict, demo_forecast, demo_snapshot, star, gameweek):
    hurt = predict(replace(star, status=Status.INJURED, chance=0, news="Knock - Unknown return date"))
    chances = [week[star.element].p_play for week in hurt.weeks.values() if week[star.element] != Week()]
    assert hurt.week(star.element, gameweek) == Week()
    assert 0.05 < chances[0] < chances[-1]
    assert chances[-1] > 0.4
    mates = [p.element for p in demo_snapshot.players.values() if p.club == star.club and p != star]
    assert sum(hurt.week(e, gameweek).p_start for e in mates) == pytest.approx(11, abs=0.02)
    assert sum(hurt.week(e, gameweek).xp for e in mates) > sum(demo_forecast.points.week(e, gameweek).xp for e in mates)


def test_a_player_back_between_the_matches_of_a_double_gets_only_the_second(predict, demo_snapshot, demo_forecast):
    points = demo_forecast.points
    pairs = (demo_snapshot.fixtures_of(club, week) for week in points.weeks for club in demo_snapshot.clubs)
    first, second = next(pair for pair in pairs if len(pair) == 2)
    both = points.rates[first.id].keys() & points.rates[second.id].keys()
    player = demo_snapshot.players[max(both, key=lambda element: points.rates[second.id][element].p_start)]
    forecast = predict(
        replace(player, status=Status.SUSPENDED, chance=0, news=f"Suspended until {second.kickoff:%d %b}")
    )
    assert player.element not in forecast.rates[first.id]
    assert forecast.rates[second.id][player.element].p_start > 0.5


def test_worse_news_means_fewer_points(predict, demo_forecast, star, gameweek):
    flags = [{"status": Status.DOUBTFUL, "chance": 75}, {"status": Status.DOUBTFUL, "chance": 25}]
    likely, unlikely = (predict(replace(star, **flag)).week(star.element, gameweek).xp for flag in flags)
    assert demo_forecast.points.week(star.element, gameweek).xp > likely > unlikely > 0
    assert predict(replace(star, status=Status.DEPARTED, chance=0)).rest_of_season[star.element] == 0


def test_before_the_first_gameweek_with_a_promoted_club_and_part_of_last_season(predict, world, demo_history):
    snapshot = snapshot_at(world, world.season().calendar.deadline(1) - timedelta(days=3))
    old, new = min(snapshot.clubs), 999

    def swap(club):
        return new if club == old else club

    snapshot = replace(
        snapshot,
        clubs={swap(code): Club(swap(code), club.name, club.short_name) for code, club in snapshot.clubs.items()},
        fixtures=tuple(replace(f, home=swap(f.home), away=swap(f.away)) for f in snapshot.fixtures),
        players={
            e: replace(p, club=new, code=9_000_000 + e) if p.club == old else p for e, p in snapshot.players.items()
        },
    )
    forecast = predict(history=demo_history.before(snapshot.taken_at - timedelta(days=220)), snapshot=snapshot)
    assert_sound(forecast, snapshot)
    wins = [forecast.matches[f.id].p_home for f in snapshot.fixtures if f.home == new]
    assert sum(wins) / len(wins) < 0.38


def test_with_no_history_at_all(world):
    snapshot = snapshot_at(world, world.season().calendar.deadline(1) - timedelta(days=3))
    nothing = History.of(pd.DataFrame(), pd.DataFrame())
    forecast = model.predict(model.train(nothing), nothing, snapshot)
    assert_sound(forecast, snapshot)
    best = max(forecast.weeks[1], key=lambda element: forecast.weeks[1][element].xp)
    assert snapshot.players[best].position != Position.GKP


def test_in_mid_gameweek_matches_still_to_end_have_rates(predict, world, demo_snapshot, gameweek):
    snapshot = snapshot_at(world, demo_snapshot.fixtures_in(gameweek)[3].kickoff + timedelta(minutes=30))
    forecast = predict(
        *(replace(p, transfers_in=0, transfers_out=1) for p in snapshot.players.values()), snapshot=snapshot
    )
    assert_sound(forecast, snapshot)
    fixtures = snapshot.fixtures_in(gameweek)
    assert {(f.started, f.ended) for f in fixtures} == {(True, True), (True, False), (False, False)}
    assert [f.id in forecast.rates for f in fixtures] == [not f.ended for f in fixtures]


@pytest.mark.parametrize("later", [timedelta(hours=1), timedelta(days=10)])
def test_after_the_last_deadline(predict, world, later):
    snapshot = snapshot_at(world, world.season().calendar.deadline(38) + later)
    forecast = predict(snapshot=snapshot)
    assert_sound(forecast, snapshot)
    assert forecast.rates.keys() == {fixture.id for fixture in snapshot.fixtures if not fixture.ended}
    assert not any(forecast.rest_of_season.values())
