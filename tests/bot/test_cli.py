"""The command-line contract, through the real process."""

import asyncio
import csv
import json

import pytest

from feeds.demo.world import GAMEWEEK
from tests.standins.process import environment, run_touchline


@pytest.fixture
def variables(settings, fpl, clock):
    return environment(settings.touchline_home, fpl.address, now=clock.now, DISCORD_TOKEN="")


async def test_ask_prints_json_alone_and_fetches_only_the_game(variables, fpl):
    code, out, errors = await run_touchline(variables, "ask", "/picks position:MID", "--json")
    players = json.loads(out)["players"]
    assert (code, errors) == (0, "")
    assert all(player["element"] and player["name"] and player["position"] == "MID" for player in players)
    assert [player["xp"] for player in players] == sorted((player["xp"] for player in players), reverse=True)
    assert sorted(fpl.requests) == ["/api/bootstrap-static/", "/api/fixtures/"]


async def test_a_deadline_is_shown_in_the_readers_own_zone(variables):
    _, out, _ = await run_touchline(variables | {"TZ": "AEST-10"}, "ask", "/deadline")
    assert "Sat 02 Nov, 21:00 AEST" in out  # 11:00 UTC.


async def test_a_failed_answer_exits_non_zero_with_a_sentence(variables):
    code, out, errors = await run_touchline(variables, "ask", "/rate player nobody at all")
    assert (code, out, errors.count("\n")) == (1, "", 1)


async def test_a_silent_fpl_still_gets_an_answer_marked_with_its_age(variables, fpl, clock):
    fpl.fault = lambda request: asyncio.sleep(600)
    clock.advance(hours=5, minutes=1)
    code, out, _ = await run_touchline(variables | {"TOUCHLINE_NOW": clock.now.isoformat()}, "ask", "/captain")
    assert code == 0
    assert "FPL cannot be reached. This uses data from 5 hours ago." in out


async def test_refresh_fails_in_an_outage(variables, fpl):
    fpl.go_down()
    code, _, errors = await run_touchline(variables, "refresh")
    assert code == 1
    assert "The last forecast stays in service" in errors


async def test_export_has_a_row_for_each_player_and_gameweek(variables, tmp_path, demo_snapshot):
    assert (await run_touchline(variables, "export", "--out", "out/forecast.csv"))[0] == 0
    header, *rows = csv.reader((tmp_path / "out/forecast.csv").read_text().splitlines())
    assert ",".join(header) == "season,gameweek,element,xp,p_play,p_goal,p_haul,rating,season_goals"
    expected = [(week, element) for week in range(GAMEWEEK, GAMEWEEK + 8) for element in sorted(demo_snapshot.players)]
    assert [(int(row[1]), int(row[2])) for row in rows] == expected


async def test_chat_carries_on_after_a_mistake(variables):
    code, out, _ = await run_touchline(variables, "chat", stdin=b"/nonsense\r\n\r\n/deadline\r\nquit\r\n/captain\r\n")
    assert code == 0
    assert "There is no /nonsense" in out
    assert f"gameweek {GAMEWEEK} deadline" in out
    assert "Captain for" not in out


async def test_the_demo_says_it_is_simulated_and_leaves_real_data_alone(tmp_path):
    code, out, errors = await run_touchline(environment(tmp_path / "real", "http://127.0.0.1:9"), "demo")
    assert code == 0, errors
    assert f"Gameweek {GAMEWEEK} preview" in out
    assert out.count("Simulated league") > out.count("\n> /") >= 3
    assert not (tmp_path / "real").exists()
