"""Posts through discord.py's real HTTP client, against the stand-in for Discord."""

import asyncio
import logging

import pytest
from discord.http import Route

from bot.discord.client import Touchline
from bot.discord.poster import Poster
from bot.hosting.logs import start_logging
from tests.standins.discord import TOKEN, Discord, channel_of, reply
from tests.standins.process import until


@pytest.fixture
async def live(app, clock, monkeypatch):
    """Three servers whose pre-gameweek post is due, and a poster for them."""
    async with Discord(clock, guilds=3).serving() as discord, Touchline(app) as client:
        monkeypatch.setattr(Route, "BASE", f"{discord.address}/api")
        for guild in discord.guilds:
            await app.records.update_server(guild, channel=channel_of(guild))
        await client.login(TOKEN)
        connection = asyncio.create_task(client.connect())
        yield discord, (poster := Poster(client))
        await poster.drain(0)
    await connection


async def test_a_server_that_hangs_does_not_delay_the_others(live):
    async def hang_for_the_first(request, handler):
        if int(request.match_info["channel"]) == channel_of(discord.guilds[0]):
            await asyncio.Event().wait()
        return await handler(request)

    discord, poster = live
    discord.fault = hang_for_the_first
    await poster.reconcile()
    await until(lambda: all(map(discord.posts, discord.guilds[1:])), 30)
    assert not discord.posts(discord.guilds[0])


async def test_the_nonce_stops_a_repeat_that_the_channel_does_not_show_yet(live):
    async def lose_answers_and_lag(request, handler):
        if request.method == "GET":
            return reply([])
        await handler(request)
        sends.append(request.path)
        return reply({"message": "Service Unavailable"}, 503)

    (discord, poster), sends = live, []
    discord.fault = lose_answers_and_lag
    for _ in range(2):
        await poster.reconcile()
        await poster.settle()
    assert len(sends) == 6
    assert [len(discord.posts(guild)) for guild in discord.guilds] == [1, 1, 1]


def test_the_token_never_reaches_the_log(capsys, monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    monkeypatch.setattr(logging.root, "level", logging.root.level)
    start_logging(TOKEN)
    logging.getLogger("any").error("Sent %s", TOKEN, exc_info=ValueError(f"Bot {TOKEN}"))
    log = capsys.readouterr().err
    assert (log.count("[token]"), TOKEN in log) == (2, False)
