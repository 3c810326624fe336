import math
from dataclasses import replace

import numpy as np
import pytest

from game.history import History
from game.records import Position
from predictors.roles.model import OUTFIELD, assign


def busiest(history, snapshot, position):
    minutes = history.appearances.groupby("code").minutes.sum()
    return max((p for p in snapshot.players.values() if p.position == position), key=lambda p: minutes.get(p.code, 0))


def test_everyone_has_a_role_that_suits_his_position(demo_history, demo_snapshot):
    roles = assign(demo_history, demo_snapshot)
    assert roles == assign(demo_history, demo_snapshot)
    positions = {}
    for element, player in demo_snapshot.players.items():
        positions.setdefault(roles[element].name, set()).add(player.position)
    assert positions["goalkeeper"] == {Position.GKP}
    assert positions["striker"] == {Position.FWD}
    assert len(positions) >= 6
    assert all(len(found) == 1 for found in positions.values())


def test_a_striker_listed_as_a_defender_is_flagged(demo_history, demo_snapshot):
    striker, defender = (busiest(demo_history, demo_snapshot, position) for position in (Position.FWD, Position.DEF))
    players = demo_snapshot.players | {striker.element: replace(striker, position=Position.DEF)}
    roles = assign(demo_history, replace(demo_snapshot, players=players))
    assert roles[striker.element].attacking_defender
    assert roles[striker.element].name == "attacking defender"
    assert not roles[defender.element].attacking_defender


def test_a_newcomer_is_taken_for_a_usual_player_of_his_position_and_price(demo_history, demo_snapshot):
    striker, defender = (busiest(demo_history, demo_snapshot, position) for position in (Position.FWD, Position.DEF))
    players = demo_snapshot.players | {9999: replace(striker, element=9999, code=987654)}
    roles = assign(demo_history, replace(demo_snapshot, players=players))
    new, like, unlike = (roles[element] for element in (9999, striker.element, defender.element))
    assert not new.known
    assert math.dist(new.style, like.style) < math.dist(new.style, unlike.style)


@pytest.mark.parametrize(("matches", "lacking"), [(0, []), (10, []), (-1, OUTFIELD[4:]), (-1, OUTFIELD)])
def test_a_short_history_or_unmeasured_stats_still_give_roles(demo_history, demo_snapshot, matches, lacking):
    history = demo_history.before(demo_history.matches.kickoff.iloc[matches])
    roles = assign(
        History(history.appearances.assign(**dict.fromkeys(lacking, np.nan)), history.matches), demo_snapshot
    )
    assert roles.keys() == demo_snapshot.players.keys()
    assert all(role.name and np.isfinite(role.style).all() for role in roles.values())
