"""Refreshing, through the real worker."""

import sys
from datetime import timedelta

import pytest
from aiohttp import web

from bot.app import open_app
from feeds import web as feed_web
from feeds.demo.world import GAMEWEEK, YEAR
from game.errors import Problem, Unavailable
from pipeline import refresher
from pipeline.orders import results_due
from pipeline.polling import poll_interval
from tests.standins.process import ROOT


async def refresh(app):
    await app.refresher.poll()
    await app.refresher.update()


async def test_news_is_forecast_again_without_importing_or_training(app, ask, fpl, capfd):
    element = (await ask("/captain")).data["players"][0]["element"]
    fpl.flag(element)
    await app.refresher.poll()
    assert not app.refresher.is_current
    assert element not in [player["element"] for player in (await ask("/picks")).data["players"]]
    await app.refresher.update()
    assert app.refresher.is_current
    assert app.refresher.forecast.points.week(element, GAMEWEEK).xp == 0
    assert (await app.records.frozen("2030-31", GAMEWEEK))[element].xp == 0
    assert set(fpl.requests) == {"/api/bootstrap-static/", "/api/fixtures/"}
    assert "Training" not in capfd.readouterr().err


async def test_a_final_gameweek_retrains_and_leaves_its_record_frozen(app, world, clock, fpl, capfd):
    frozen = await app.records.frozen("2030-31", GAMEWEEK)
    clock.now = world.season().calendar.final_at(GAMEWEEK)
    await refresh(app)
    assert "Training" in capfd.readouterr().err
    assert next(iter(app.refresher.forecast.points.weeks)) == GAMEWEEK + 1
    assert await app.records.frozen("2030-31", GAMEWEEK) == frozen != {}
    assert not [path for path in fpl.requests if path.startswith("/archive/")]


@pytest.mark.parametrize(("fault", "said"), [("dies", "worker stopped"), ("nonsense", "make no sense")])
async def test_after_a_failed_retrain_the_old_models_serve_on(app, fpl, tmp_path, monkeypatch, fault, said):
    (tmp_path / "fault").write_text(fault)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setattr(refresher, "WORKER", (sys.executable, "-m", "tests.soak.worker_process", "fault"))
    before = app.refresher.forecast.points.weeks[GAMEWEEK]
    best = max(before, key=lambda element: before[element].xp)
    fpl.flag(best)
    await app.refresher.poll()
    with pytest.raises(Problem, match=said):
        await app.refresher.update(retrain=True)
    after = app.refresher.forecast.points.weeks[GAMEWEEK]
    assert after[best].xp == 0
    assert sum(week.xp for week in after.values()) == pytest.approx(sum(week.xp for week in before.values()), rel=0.03)


async def test_the_rollover_never_mixes_two_seasons_ids(app, ask, world, clock):
    clock.now = world.season(YEAR + 1).calendar.deadline(1) - timedelta(days=40)
    with pytest.raises(Unavailable):
        await app.refresher.poll()
    assert "no more deadlines" in (await ask("/deadline")).headline
    clock.advance(days=30)
    await app.refresher.poll()
    with pytest.raises(Problem, match="first forecast for 2031-32"):
        await ask("/captain")
    await app.refresher.update()
    season = world.season(YEAR + 1)
    for pick in (await ask("/picks")).data["players"]:
        player = season.players[pick["element"]]
        assert (player.surname, player.standing > 0) == (pick["name"], True)
    assert (await ask("/topscorers")).data["players"][0]["goals"] == 0


@pytest.mark.parametrize(
    ("status", "body"),
    [
        (503, '"The game is being updated."'),
        (200, '"The game is being updated."'),
        (200, "<html>Just a moment</html>"),
        (200, '{"events": [{"id": 1, "dead'),
        (200, "{}"),
        (200, "null"),
        (404, ""),
        (429, ""),
    ],
)
async def test_a_bad_answer_leaves_the_last_good_one_in_service(app, ask, fpl, clock, status, body):
    before = (await ask("/captain")).data
    fpl.go_down(status, body)
    clock.advance(hours=3)
    with pytest.raises(Unavailable):
        await app.refresher.poll()
    card = await ask("/captain")
    assert card.data["players"] == before["players"]
    assert "3 hours ago" in card.warnings[0]


@pytest.mark.parametrize(("status", "tries"), [(429, 3), (503, 3), (403, 1)])
async def test_only_what_may_pass_is_tried_again(app, fpl, status, tries):
    async def refuse(request):
        return web.Response(status=status, headers={"Retry-After": "0"})

    fpl.fault, fpl.requests = refuse, []
    with pytest.raises(Unavailable):
        await app.fpl.player_matches(1)
    assert len(fpl.requests) == tries


async def test_an_oversized_answer_is_refused(app, monkeypatch):
    monkeypatch.setattr(feed_web, "MAX_BYTES", 1000)
    with pytest.raises(Unavailable, match="sent more than"):
        await app.refresher.poll()


async def test_a_stale_copy_does_not_turn_the_game_back(app, world, clock, fpl):
    async def stale(request):
        return web.json_response(world.api(request.path.removeprefix("/api/"), {}, clock.now - timedelta(minutes=30)))

    clock.now = world.season().calendar.deadline(GAMEWEEK) + timedelta(hours=2, minutes=30)
    await app.refresher.poll()
    fresh, fpl.fault = app.refresher.snapshot, stale
    clock.advance(minutes=1)
    await app.refresher.poll()
    assert app.refresher.snapshot is fresh


async def test_new_fields_and_a_fifth_position_are_ignored(app, fpl):
    def change(bootstrap):
        bootstrap["elements"].append(bootstrap["elements"][0] | {"id": 9999, "element_type": 5})
        bootstrap["chips"].append({"name": "manager"})
        for row in bootstrap["elements"]:
            row["novelty"] = row.pop("ep_next")

    players = app.refresher.snapshot.players.keys()
    fpl.edits["/api/bootstrap-static/"] = change
    await app.refresher.poll()
    assert app.refresher.snapshot.players.keys() == players


def test_polls_quicken_as_a_deadline_nears(demo_snapshot):
    deadline = demo_snapshot.gameweeks[GAMEWEEK].deadline
    minutes = [poll_interval(demo_snapshot, deadline - timedelta(hours=h)).seconds // 60 for h in (72, 24, 1, -0.5, -2)]
    assert minutes == [30, 10, 2, 1, 1]


@pytest.mark.parametrize("damage", ["header", "middle", "deleted"])
async def test_a_damaged_cache_is_dropped_and_the_records_kept(settings, clock, damage):
    async with open_app(settings, clock) as app:
        await app.records.update_server(1, hours=5)
    cache = settings.touchline_home / "cache.db"
    whole = cache.read_bytes()
    kept = {"header": 0, "middle": 4096}.get(damage)
    cache.unlink() if kept is None else cache.write_bytes(whole[:kept] + b"\xa5" * (len(whole) - kept))
    async with open_app(settings, clock) as app:
        await app.refresher.poll()
        assert results_due(app.refresher._basis, app.refresher.snapshot)
        if damage == "middle":  # Once is enough for the slow part.
            await app.refresher.update()
            assert app.refresher.forecast.season == "2030-31"
        assert (await app.records.server(1)).hours == 5
