from dataclasses import replace

import pytest

from game.leagues import Member, Pairing
from game.records import Position
from game.squads import SQUAD
from strategy.drift import future
from strategy.league_odds import Race, league_odds, pairing_odds
from strategy.lineup import best_eleven, expected_points
from strategy.rivals import armbands
from strategy.standings import Standing
from strategy.team_draws import NOT_STARTED

WEEK, DRAWS = 12, 2000


@pytest.fixture(scope="module")
def xp(demo_snapshot, demo_forecast):
    return expected_points(demo_snapshot.players.values(), demo_forecast.points, WEEK)


@pytest.fixture(scope="module")
def teams(demo_snapshot, xp):
    """Two good teams with no player in common."""
    ranked = sorted(demo_snapshot.players.values(), key=lambda player: -xp[player.element])
    lines = {position: [player for player in ranked if player.position == position] for position in Position}
    return [best_eleven([p for role, n in SQUAD.items() for p in lines[role][k::2][:n]], xp, WEEK) for k in (0, 1)]


@pytest.fixture
def race(demo_snapshot, demo_forecast):
    def race(*entrants, last=38):
        rows = [
            Standing(Member(n, "", ""), team, [], total, 0, total=total) for n, (team, total) in enumerate(entrants)
        ]
        squads = {row.member.entry: row.picks for row in rows}
        return Race(rows, squads, WEEK, NOT_STARTED, demo_forecast.points, demo_snapshot, last)

    return race


def test_a_lead_is_safe_against_the_same_team_and_not_against_another(race, teams):
    same = league_odds(race((teams[0], 1), (teams[0], 0), last=WEEK), DRAWS)
    other = league_odds(race((teams[0], 1), (teams[1], 0), last=WEEK), DRAWS)
    assert [(odds.week, odds.season) for odds in same] == [(0.5, 1), (0.5, 0)]
    assert 0.3 < other[0].season < 0.8


def test_the_same_squads_drift_apart_in_luck_but_a_lead_counts_for_more_late_on(race, teams):
    late, early = (league_odds(race((teams[0], 20), (teams[0], 0), last=last), DRAWS)[0] for last in (WEEK + 2, 38))
    assert 0.5 < early.season < 0.7 < late.season < 0.95


def test_a_squads_own_share_of_the_luck_fades(race, teams, demo_snapshot, demo_forecast):
    now = race((teams[0], 0), (teams[1], 0))
    soon, later = (
        future(now.rows, now.squads, demo_forecast.points, demo_snapshot, WEEK, range(week, week + 1))
        for week in (WEEK + 1, WEEK + 7)
    )
    assert abs(later.stakes).sum() < 0.7 * abs(soon.stakes).sum()
    assert later.own_spread > soon.own_spread


def test_a_hit_decides_a_pairing_of_equal_teams(race, teams):
    now = race((teams[0], 0), (teams[0], 0), (teams[0], 0))
    now.rows[2].hit_cost = 4
    assert pairing_odds(now, [Pairing(0, 1), Pairing(2, 0)], DRAWS) == [(0, 1, 0), (0, 0, 1)]


@pytest.mark.parametrize(("lead", "copies"), [(8, True), (-8, False)])
def test_a_leader_copies_the_captain_and_a_chaser_does_not(race, teams, demo_snapshot, demo_forecast, lead, copies):
    team, weeks = teams[0], demo_forecast.points.weeks
    # A rival who is sure to captain one player.
    sure = weeks[WEEK] | {team.captain: replace(weeks[WEEK][team.captain], xp=20)}
    forecast, now = replace(demo_forecast.points, weeks=weeks | {WEEK: sure}), race((team, 0), (team, 0))
    later = future(now.rows, now.squads, forecast, demo_snapshot, WEEK, range(0))
    assert (armbands(team, team, lead, later, forecast, demo_snapshot)[0].element == team.captain) == copies
