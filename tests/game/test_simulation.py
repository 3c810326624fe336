from dataclasses import replace

import numpy as np
import pytest

from game import simulation
from game.records import Position
from game.simulation import add_draws, fixture_draws, gameweek_draws, player_draws, remaining_draws

DRAWS = 4000


@pytest.fixture
def points(demo_forecast):
    return demo_forecast.points


@pytest.fixture
def match(points, demo_snapshot):
    return demo_snapshot.fixtures_in(min(points.weeks))[0]


def likeliest(points, snapshot, match, club, position, count=1):
    rates = points.rates[match.id]
    squad = [e for e in rates if (snapshot.players[e].club, snapshot.players[e].position) == (club, position)]
    return sorted(squad, key=lambda element: -rates[element].p_start)[:count]


def test_draws_agree_with_the_published_forecast_in_a_double(points, demo_snapshot):
    gameweek = max(points.weeks, key=lambda week: len(demo_snapshot.fixtures_in(week)))
    assert len(demo_snapshot.fixtures_in(gameweek)) > 10
    draws, weeks = gameweek_draws(points, demo_snapshot, gameweek, DRAWS), points.weeks[gameweek]
    assert draws.points.dtype == np.int8
    assert draws.points_of(weeks).mean(axis=1) == pytest.approx([week.xp for week in weeks.values()], abs=0.04)
    assert not draws.points[~draws.played].any()
    assert not draws.points_of([-1]).any()


def test_the_match_itself_yields_the_forecast_without_being_centred(points, demo_snapshot, match, monkeypatch):
    monkeypatch.setattr(simulation, "_centre", lambda points, *_: points)
    draws = fixture_draws(points, demo_snapshot, match, 20_000)
    rates = [points.rates[match.id][element] for element in draws.elements]
    assert draws.played.mean(axis=1) == pytest.approx([rate.p_play for rate in rates], abs=0.015)
    assert draws.points.sum(axis=0).mean() == pytest.approx(sum(rate.xp for rate in rates), rel=0.02)
    assert draws.scored.mean(axis=1) == pytest.approx([1 - np.exp(-rate.goals) for rate in rates], abs=0.03)


def test_defenders_rise_together_and_fall_when_their_opponents_score(points, demo_snapshot, match):
    backs = likeliest(points, demo_snapshot, match, match.home, Position.DEF, 2)
    striker = likeliest(points, demo_snapshot, match, match.away, Position.FWD)
    correlation = np.corrcoef(fixture_draws(points, demo_snapshot, match, DRAWS).points_of(backs + striker))
    assert correlation[0, 1] > 0.2
    assert correlation[0, 2] < -0.05


def test_the_same_question_gets_the_same_draws(points, demo_snapshot, match):
    (element,) = likeliest(points, demo_snapshot, match, match.home, Position.MID)
    alone = player_draws(points, demo_snapshot, [demo_snapshot.players[element]], [match.gameweek], 200)
    assert (alone == gameweek_draws(points, demo_snapshot, match.gameweek, 200).points_of([element])).all()


def test_a_match_that_has_kicked_off_is_left_out(points, demo_snapshot, match):
    fixtures = tuple(replace(f, started=True) if f == match else f for f in demo_snapshot.fixtures)
    draws = gameweek_draws(points, replace(demo_snapshot, fixtures=fixtures), match.gameweek, 50)
    assert draws.elements and not points.rates[match.id].keys() & set(draws.elements)
    assert add_draws([], 50).points_of([1]).shape == (1, 50)


def test_a_clean_sheet_is_still_to_be_won_before_the_hour_and_to_be_lost_after_it(points, demo_snapshot, match):
    on, off = likeliest(points, demo_snapshot, match, match.home, Position.DEF, 2)

    def to_come(minute, conceded):
        live = replace(match, started=True, minutes=minute, home_goals=0, away_goals=conceded)
        draws = remaining_draws(points, demo_snapshot, live, {on: minute, off: 45}, DRAWS)
        assert not draws.points_of([off]).any()
        assert draws.played_of([on, off]).all()
        return draws.points_of([on]).mean()

    def holds(minute):
        return np.exp(-points.matches[match.id].away_goals * (90 - minute) / 90)

    assert to_come(50, 0) - to_come(50, 2) == pytest.approx(4 * holds(50), abs=0.3)
    assert to_come(75, 0) - to_come(75, 2) == pytest.approx(-4 * (1 - holds(75)), abs=0.2)


def test_nothing_is_to_come_at_full_time(points, demo_snapshot, match):
    live = replace(match, started=True, minutes=90, home_goals=1, away_goals=0)
    minutes = {element: 90 for element, rate in points.rates[match.id].items() if rate.p_start > 0.5}
    assert not remaining_draws(points, demo_snapshot, live, minutes, 200).points.any()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("minute", [1, 45, 65, 89])
def test_goals_still_find_scorers_when_a_likely_starter_has_gone_off(points, demo_snapshot, match, minute):
    rates, forecast = points.rates[match.id], points.matches[match.id]
    star = max(rates, key=lambda element: rates[element].goals)
    minutes = {element: minute for element, rate in rates.items() if rate.p_start > 0.5} | {star: minute * 2 // 3}
    live = replace(match, started=True, minutes=minute, home_goals=0, away_goals=0)
    scorers = remaining_draws(points, demo_snapshot, live, minutes, DRAWS).scored.sum(axis=0).mean()
    assert scorers == pytest.approx(0.9 * (forecast.home_goals + forecast.away_goals) * (90 - minute) / 90, rel=0.25)
