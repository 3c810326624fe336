from datetime import timedelta

import pytest
from aiohttp import web

from feeds.demo.world import GAMEWEEK
from feeds.fpl import Fpl
from feeds.web import Web
from game.errors import Problem, Unavailable
from pipeline.importing import PLAYERS_AT_A_TIME, import_archive, import_running_season, load_history
from pipeline.settings import simulated_settings
from storage.cache import Cache


@pytest.fixture
async def job(fpl, clock, tmp_path):
    """Imports into an empty cache."""
    settings, cache = simulated_settings(fpl.address, tmp_path), Cache(tmp_path)

    class Job:
        async def archive(self):
            fpl.requests.clear()
            await import_archive(session, settings, cache, "2030-31")

        async def season(self):
            snapshot = await self.snapshot()
            fpl.requests.clear()
            await import_running_season(session, settings, cache, snapshot)

        async def snapshot(self):
            return await Fpl(session, settings.fpl_api_url).snapshot(clock.now)

        async def history(self, season):
            return await load_history(cache, [season], await self.snapshot())

    async with Web() as session:
        yield Job()


def failing(status, doomed):
    async def fault(request):
        return web.Response(status=status) if doomed(request.path) else None

    return fault


async def test_an_interrupted_import_of_the_archive_resumes(job, fpl):
    fpl.fault = failing(500, lambda path: "2029-30/gws/gw20" in path)
    with pytest.raises(Unavailable, match="FPL_ARCHIVE_URL"):
        await job.archive()
    fpl.fault = None
    await job.archive()
    assert not [path for path in fpl.requests if "2028-29" in path]
    assert len((await job.history("2029-30")).matches) == 380


async def test_a_partial_season_is_completed_when_the_archive_catches_up(job, fpl):
    fpl.fault = failing(404, lambda path: any(f"2029-30/gws/gw{week}." in path for week in range(20, 39)))
    await job.archive()
    await job.archive()
    assert [path for path in fpl.requests if "2029-30" in path] == ["/archive/data/2029-30/gws/gw20.csv"]
    fpl.fault = failing(503, lambda path: True)
    await job.archive()
    fpl.fault = None
    await job.archive()
    assert len((await job.history("2029-30")).matches) == 380


async def test_an_empty_archive_is_an_error_not_a_worse_forecast(job, fpl):
    fpl.fault = failing(404, lambda path: True)
    with pytest.raises(Problem, match="no past seasons"):
        await job.archive()


async def test_the_running_season_resumes_and_then_fetches_only_what_changed(job, fpl):
    fpl.fault = failing(500, lambda path: path == "/api/element-summary/130/")
    with pytest.raises(Unavailable):
        await job.season()
    fpl.fault = None
    await job.season()
    assert len(set(fpl.requests)) == len((await job.snapshot()).players) - 2 * PLAYERS_AT_A_TIME
    await job.season()
    assert fpl.requests == []
    fpl.edits["/api/bootstrap-static/"] = lambda page: page["elements"][4].update(total_points=999)
    await job.season()
    assert fpl.requests == ["/api/element-summary/5/"]


async def test_a_renamed_player_keeps_his_history_and_one_with_none_is_no_trouble(job, fpl):
    def rename(bootstrap):
        bootstrap["elements"][0].update(web_name="Other", first_name="Way", second_name="Round")

    fpl.edits = {"/api/bootstrap-static/": rename, "/api/element-summary/2/": lambda page: page["history"].clear()}
    await job.season()
    players, codes = (await job.snapshot()).players, set((await job.history("2030-31")).appearances.code)
    assert (players[1].code in codes, players[2].code in codes) == (True, False)


async def test_matches_in_play_or_to_come_are_not_history(job, world, clock):
    clock.now = world.season().calendar.deadline(GAMEWEEK) + timedelta(hours=5)
    await job.season()
    assert (await job.history("2030-31")).appearances.gameweek.max() == GAMEWEEK - 1
    clock.now = world.season().calendar.deadline(5) - timedelta(hours=1)
    assert (await job.history("2030-31")).appearances.gameweek.max() == 4


def test_the_api_and_the_archive_fill_one_table_by_lasting_codes(demo_history, world):
    rows = demo_history.appearances
    for year, season, gameweek in ((2029, "2029-30", 38), (2030, "2030-31", GAMEWEEK - 1)):
        expected = {player.code: total["total_points"] for player, total in world.season(year).totals(gameweek).items()}
        assert rows[rows.season == season].groupby("code").total_points.sum().to_dict() == expected
    assert rows.groupby("code").club.nunique().max() == 1
