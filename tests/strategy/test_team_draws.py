from dataclasses import replace
from random import Random

import numpy as np
import pytest

from game.forecast import Frozen
from game.records import Chip
from game.squads import SQUAD, multipliers
from strategy.league_story import expected_by
from strategy.lineup import best_eleven
from strategy.standings import position_table
from strategy.team_draws import team_scores


@pytest.fixture(scope="module")
def teams(demo_snapshot):
    dice, players = Random(1), list(demo_snapshot.players.values())[:120]
    teams = []
    for _ in range(60):
        squad = [p for role, n in SQUAD.items() for p in dice.sample([p for p in players if p.position == role], n)]
        team = best_eleven(squad, {player.element: dice.random() for player in squad}, 1)
        teams.append(replace(team, chip=dice.choice([None, *Chip])))
    return teams


def test_the_quick_sum_equals_the_rules(teams, demo_snapshot):
    positions, rng = position_table(demo_snapshot, teams), np.random.default_rng(1)
    played = rng.random((len(positions), 400)) < rng.random(400)
    points = (played * rng.integers(-3, 20, played.shape)).astype(np.int8)
    elements = np.array([team.elements for team in teams]).T
    by_the_rules = (multipliers(teams, positions, played) * points[elements]).sum(axis=0)
    assert (team_scores(teams, demo_snapshot, points, played) == by_the_rules).all()


def test_a_doubtful_captain_is_covered_by_his_deputy_and_the_bench(teams, demo_snapshot):
    team = replace(teams[0], chip=None)
    frozen = {element: Frozen(element, 4, 1, 0, 0, 0, 0) for element in team.elements}
    frozen[team.captain] = Frozen(team.captain, 5, 0.5, 0, 0, 0, 0)
    assert expected_by(frozen, [team], demo_snapshot) == pytest.approx([(10 * 4 + 2 * 10) / 2 + 12 * 4 / 2], abs=0.001)
