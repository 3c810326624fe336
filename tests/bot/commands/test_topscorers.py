from dataclasses import replace
from datetime import timedelta

import pytest

from bot.cards import pieces
from bot.charts.painter import png
from game.forecast import Frozen
from game.outlook import SeasonGoals


async def test_the_season_list_has_ranges_the_golden_boot_and_a_chart(ask, demo_forecast):
    card = await ask("/topscorers")
    players = card.data["players"]
    assert [p["season_goals"] for p in players] == sorted(
        (g.projected for g in demo_forecast.scorers.values()), reverse=True
    )[:15]
    assert all(p["goals"] <= p["low"] <= p["high"] for p in players)
    assert card.sections[0].body.columns == ["Player", "Now", "Final", "Range", "+/-", "GW"]
    assert card.sections[1].body[0].startswith(max(players, key=lambda p: p["p_golden_boot"])["name"])
    assert png(card.chart).startswith(b"\x89PNG")


async def test_movement_is_against_what_was_said_at_the_last_deadline(ask, app, clock, demo_snapshot, demo_forecast):
    first, second, *_ = (await ask("/topscorers")).data["players"]
    said = Frozen(first["element"], 0, 0, 0, 0, first["season_goals"] - 2.5, 0)
    await app.records.freeze(demo_snapshot.season, demo_snapshot.current_gameweek(clock()).number, [said])
    card = await ask("/topscorers")
    assert card.sections[0].body.rows[0][4] == "+2.5"
    assert card.data["players"][1]["movement"] == demo_forecast.scorers[second["element"]].moved


async def test_the_gameweek_list_filters_and_drops_the_newly_injured(ask, app, fpl):
    players = (await ask("/topscorers period:gameweek position:mid")).data["players"]
    assert {player["position"] for player in players} == {"MID"}
    assert [p["p_goal"] for p in players] == sorted((p["p_goal"] for p in players), reverse=True)
    fpl.flag(players[0]["element"])
    await app.refresher.poll()
    assert (await ask("/topscorers period:gameweek position:mid")).data["players"][0] == players[1]
    in_season = (await ask(f"/topscorers club:{players[0]['club']}")).data["players"]
    assert next(p["p_goal"] for p in in_season if p["element"] == players[0]["element"]) == 0


@pytest.mark.parametrize(("winners", "feat"), [(1, " won the Golden Boot"), (2, " shared the Golden Boot")])
async def test_after_the_last_day_it_names_the_winner(ask, app, clock, world, demo_forecast, winners, feat):
    clock.now = world.season().calendar.final_at(38) + timedelta(hours=1)
    await app.refresher.poll()
    finals = [25] * winners + [4] * len(demo_forecast.scorers)
    scorers = {e: SeasonGoals(n, n, n, n, float(n == 25)) for e, n in zip(demo_forecast.scorers, finals, strict=False)}
    app.refresher.forecast = replace(demo_forecast, scorers=scorers)
    card = await ask("/topscorers")
    assert pieces(card.headline)[1] == f"{feat} with 25 goals."
    assert png(card.chart)
    assert "last deadline has passed" in (await ask(f"/rate player {card.data['players'][0]['name']}")).headline
