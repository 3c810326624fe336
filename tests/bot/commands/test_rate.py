"""/rate player, /rate match and /rate top."""

from collections import Counter

import pytest

from bot.charts.painter import png
from bot.words import full_label
from game.errors import Problem


@pytest.fixture
async def star(ask, demo_snapshot):
    return demo_snapshot.players[(await ask("/rate top")).data["players"][0]["element"]]


async def test_a_player_has_a_rating_chances_a_role_and_a_chart(ask, star, demo_snapshot, demo_forecast, clock):
    card = await ask(f"/rate player {full_label(star, demo_snapshot)}")
    week = demo_forecast.points.week(star.element, demo_snapshot.next_gameweek(clock()).number)
    found = card.data["player"]
    assert (found["xp"], found["p_haul"], found["high"]) == (week.xp, week.p_haul, week.high)
    assert found["rating"] == demo_forecast.ratings[star.element].predicted
    assert f"Role: {demo_forecast.roles[star.element].name}." in card.sections[-1].body
    assert len(card.data["recent_ratings"]) == 10
    assert png(card.chart).startswith(b"\x89PNG")
    assert (await ask(card.buttons[0].command)).data["player"]["element"] == star.element


@pytest.mark.parametrize(("status", "verdict"), [("i", "is out of gameweek"), ("u", "has left the league")])
async def test_a_new_flag_shows_before_the_forecast_catches_up(ask, app, fpl, star, demo_snapshot, status, verdict):
    fpl.flag(star.element, status)
    await app.refresher.poll()
    card = await ask(f"/rate player {full_label(star, demo_snapshot)}")
    assert verdict in str(card.headline)
    assert card.data["player"]["xp"] == 0
    match = (await ask(f"/rate match {demo_snapshot.clubs[star.club].name}")).data
    listed = match["home"] + match["away"] + (await ask("/rate top")).data["players"]
    assert star.element not in [player["element"] for player in listed]


async def test_every_club_gets_two_real_elevens_on_a_pitch(ask, demo_snapshot):
    for club in demo_snapshot.clubs.values():
        card = await ask(f"/rate match {club.name.upper()}")
        assert club.short_name in (card.data["home"][0]["club"], card.data["away"][0]["club"])
        for eleven in (card.data["home"], card.data["away"]):
            shape = Counter(player["position"] for player in eleven)
            assert (shape.total(), shape["GKP"], len({player["club"] for player in eleven})) == (11, 1, 1)
            assert shape["DEF"] >= 3
        assert sum(map(len, card.chart.data[1])) == 22
    assert png(card.chart).startswith(b"\x89PNG")


async def test_a_match_is_found_by_both_clubs_or_by_default(ask, demo_snapshot):
    coming = [match for match in demo_snapshot.fixtures if not match.started]
    assert (await ask("/rate match")).data["fixture"] == coming[0].id
    home, away = (demo_snapshot.clubs[club].name for club in (coming[15].home, coming[15].away))
    assert (await ask(f"/rate match {away} VS {home}")).data["fixture"] == coming[15].id
    with pytest.raises(Problem, match="no match for"):
        await ask(f"/rate match {home} v {home}")


async def test_the_best_ratings_are_likely_starters_in_order(ask):
    players = (await ask("/rate top position:DEF price:5")).data["players"]
    assert [p["rating"] for p in players] == sorted((p["rating"] for p in players), reverse=True)
    assert all(p["position"] == "DEF" and p["price"] <= 5 and p["p_start"] >= 0.5 for p in players)
