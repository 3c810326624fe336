"""Tests run the real product against the simulated league, served on loopback."""

import asyncio
import json
import shutil
from dataclasses import dataclass, field
from datetime import datetime, timedelta

import pytest
from aiohttp import web
from hypothesis import settings as hypothesis_settings

from bot.app import open_app
from bot.context import Context
from bot.discord.client import Touchline
from bot.parsing import answer_line
from feeds.demo.server import serve_world
from feeds.demo.world import World
from game.forecast import Forecast
from game.seasons import seasons_through
from game.snapshot import Snapshot
from pipeline.basis import FORECAST, SNAPSHOT
from pipeline.importing import load_history
from pipeline.past import read_seasons
from pipeline.settings import Settings, simulated_settings
from storage.cache import Cache

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
hypothesis_settings.load_profile("seeded")


@dataclass
class ManualClock:
    now: datetime

    def __call__(self):
        return self.now

    def advance(self, **length):
        self.now += timedelta(**length)


@dataclass
class Fpl:
    """The simulated FPL's address, what it has been asked for, and ways to make it misbehave."""

    address: str = ""
    requests: list = field(default_factory=list)
    edits: dict = field(default_factory=dict)  # By path, such as "/api/fixtures/": changes its JSON in place.
    fault: object = None  # An async function of the request. If it gives a response, that is sent instead.

    @web.middleware
    async def middleware(self, request, handler):
        self.requests.append(request.path)
        if self.fault and (response := await self.fault(request)) is not None:
            return response
        response = await handler(request)
        if response.status == 200 and (edit := self.edits.get(request.path)):
            edit(page := json.loads(response.text))
            return web.json_response(page)
        return response

    def flag(self, element, status="i", chance=0, news="Hamstring injury - Unknown return date"):
        def edit(bootstrap):
            (player,) = (row for row in bootstrap["elements"] if row["id"] == element)
            player.update(status=status, chance_of_playing_next_round=chance, news=news)

        self.edits["/api/bootstrap-static/"] = edit

    def go_down(self, status=503, body='"The game is being updated."'):
        async def fault(request):
            return web.Response(status=status, text=body)

        self.fault = fault


@pytest.fixture(autouse=True)
def no_real_settings(monkeypatch, tmp_path):
    """No test may read the developer's settings, touch their data or reach a real service."""
    monkeypatch.chdir(tmp_path)
    for name in Settings.model_fields:
        monkeypatch.setenv(
            name.upper(), "http://127.0.0.1:9/" if name.endswith(("api_url", "archive_url", "odds_url")) else ""
        )
    monkeypatch.setenv("TOUCHLINE_HOME", str(tmp_path / "home"))


@pytest.fixture(scope="session")
def world():
    return World()


@pytest.fixture(scope="session")
def trained_home(world, tmp_path_factory):
    """A home after a first start at the demo's time."""

    async def first_start(home):
        clock = ManualClock(world.demo_time)
        async with serve_world(world, clock) as address, open_app(simulated_settings(address, home), clock) as app:
            await app.refresher.poll()
            await app.refresher.update()
        return home

    return asyncio.run(first_start(tmp_path_factory.mktemp("trained")))


@pytest.fixture(scope="session")
def demo_snapshot(trained_home):
    return asyncio.run(Cache(trained_home).get(SNAPSHOT, Snapshot))


@pytest.fixture(scope="session")
def demo_forecast(trained_home):
    return asyncio.run(Cache(trained_home).get(FORECAST, Forecast))


@pytest.fixture(scope="session")
def demo_history(trained_home, demo_snapshot):
    return asyncio.run(load_history(Cache(trained_home), seasons_through(demo_snapshot.season), demo_snapshot))


@pytest.fixture(scope="session")
def demo_seasons(world, tmp_path_factory):
    """The archive's two past seasons, by name."""

    async def read():
        async with serve_world(world, lambda: world.demo_time) as address:
            return await read_seasons(simulated_settings(address, tmp_path_factory.mktemp("past")), "2029-30")

    return asyncio.run(read())


@pytest.fixture
def clock(world):
    return ManualClock(world.demo_time)


@pytest.fixture
async def fpl(world, clock):
    fpl = Fpl()
    async with serve_world(world, clock, [fpl.middleware]) as fpl.address:
        yield fpl


@pytest.fixture
def settings(fpl, trained_home, tmp_path):
    return simulated_settings(fpl.address, shutil.copytree(trained_home, tmp_path / "home"))


@pytest.fixture
async def app(settings, clock):
    """After moving the clock, `app.refresher.poll()` reads FPL and `.update()` forecasts again (which is slow)."""
    async with open_app(settings, clock, simulated=True) as app:
        await app.refresher.poll()
        yield app


@pytest.fixture
def ask(app):
    """Runs a typed command as a user in a server, and gives its card."""

    async def ask(line, user=7, guild=1, **more):
        return await answer_line(Context(app, user=user, guild=guild, **more), line)

    return ask


@pytest.fixture
def simcord_bot(app):
    return Touchline(app, shard_count=1)


@pytest.fixture
def discord_env(simcord_env):
    """The real client and command tree, logged in to a simulated Discord."""
    return simcord_env
