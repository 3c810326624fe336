import pytest

from bot.charts.painter import png
from bot.words import full_label
from game.errors import Problem
from game.records import Position


@pytest.fixture
def striker(demo_snapshot):
    dearest = max((p for p in demo_snapshot.players.values() if p.position == Position.FWD), key=lambda p: p.price)
    return full_label(dearest, demo_snapshot)


async def test_replacements_share_his_role_and_fit_the_budget(ask, striker):
    card = await ask(f"/similar {striker} price:£7.5m")
    subject, players = card.data["player"], card.data["players"]
    assert len(players) >= 5
    assert all(p["price"] <= 7.5 and p["position"] == "FWD" and p["status"] in "ad" for p in players)
    assert players[0]["role"] == subject["role"]
    assert subject["element"] not in [player["element"] for player in players]
    assert card.headline[0].text == max(players, key=lambda player: player["xp_horizon"])["name"]
    assert png(card.chart).startswith(b"\x89PNG")


async def test_an_injured_player_is_no_replacement(ask, app, fpl, striker):
    first, second, *_ = (await ask(f"/similar {striker}")).data["players"]
    fpl.flag(first["element"])
    await app.refresher.poll()
    assert (await ask(f"/similar {striker}")).data["players"][0] == second


async def test_an_impossible_budget_is_named(ask, striker):
    with pytest.raises(Problem, match="for £3m or less"):
        await ask(f"/similar {striker} price:3")
