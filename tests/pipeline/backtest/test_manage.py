"""Seasons played by the bot's advice, on the simulated league."""

import csv
from dataclasses import replace

import pandas as pd
import pytest

from game.errors import Problem
from game.managers import Picks
from game.records import Chip
from game.teams import Team
from pipeline.backtest.deadlines import load_replay
from pipeline.backtest.manage import FPLS, manage, play
from pipeline.backtest.season import TODAYS_CHIPS, decide, points_scored
from strategy.plans import question_for


@pytest.fixture
def question(demo_snapshot, demo_forecast):
    """For a team that has just been drafted."""
    draft = question_for(Team(), demo_snapshot, demo_forecast.points, [12, 13])
    return replace(draft, team=decide(draft).team)


async def test_the_end_of_a_season_is_played_and_adds_up(settings, tmp_path):
    replay = await load_replay(settings, "2029-30")
    report = "\n".join(manage(replay, range(36, 39), 10, tmp_path / "season.csv"))
    rows = list(csv.DictReader((tmp_path / "season.csv").read_text("utf-8").splitlines()))
    assert f"{sum(int(row['points']) - int(row['hit_cost']) for row in rows)} points" in report
    assert [row["gameweek"] for row in rows] == ["36", "37", "38"]
    assert len({row["chip"] for row in rows}) == 3  # None with the draft, and then two of those about to expire.
    assert all(float(row["bank"]) >= 0 for row in rows)
    with pytest.raises(Problem, match="no results"):
        next(manage(replace(replay, season="2031-32"), range(1, 3), 10, None))


def test_a_free_hit_squad_lasts_one_week(question):
    question.xp[12].update(dict.fromkeys(question.team.paid, 0.0))
    others = {week: chip for week, chip in enumerate(Chip, 2) if chip != Chip.FREE_HIT}
    team = replace(question.team, free_transfers=2, chips_played=others)
    step = decide(replace(question, team=team))
    assert (step.picks.chip, step.picks.hit_cost) == (Chip.FREE_HIT, 0)
    assert len(step.buy) >= 11
    assert step.team == replace(team, chips_played=others | {12: Chip.FREE_HIT})
    assert not step.team.can_play(Chip.FREE_HIT, TODAYS_CHIPS, 13)


def test_substitutes_and_the_vice_captain_score(question):
    squad = sorted(question.team.paid, key=lambda element: question.players[element].position)
    order = [squad[place] for place in (0, 2, 3, 4, 5, 7, 8, 9, 10, 12, 13, 1, 6, 11, 14)]
    points = dict.fromkeys(order[:11], 2) | {order[5]: 0, order[6]: 5, order[12]: 7, order[13]: 20}
    rows = pd.DataFrame({"element": points.keys(), "total_points": points.values()})
    rows = rows.assign(gameweek=12, minutes=90 * (rows.total_points > 0), yellow_cards=0, red_cards=0)
    assert points_scored(Picks(12, tuple(order), order[5], order[6]), question, rows) == 9 * 2 + 2 * 5 + 7


def test_the_rival_follows_fpls_forecast(demo_snapshot, demo_forecast, demo_history):
    unlikely = min((p for p in demo_snapshot.players.values() if not p.flagged), key=lambda player: player.price)
    players = demo_snapshot.players | {unlikely.element: replace(unlikely, fpl_xp=50)}
    (row,) = play([(replace(demo_snapshot, players=players), demo_forecast.points)], demo_history.appearances, [FPLS])
    assert row[7] == unlikely.name
