"""Checks of a host's set-up. Each says what it found, or raises a Problem that says what to do."""

import asyncio
import shutil
from collections.abc import Awaitable, Callable
from importlib.metadata import version
from tempfile import TemporaryFile

import discord

from bot.app import App
from bot.discord.login import log_in
from bot.discord.permissions import invite_link
from bot.hosting.durability import check_durable
from bot.words import count, duration
from feeds.archive import Archive
from feeds.odds import odds_path
from feeds.web import Web
from game.errors import Problem, Unavailable
from game.seasons import shift_season
from storage.database import DiskTrouble

_LEAST_FREE_MB = 200
_SEASONS_TRIED = 3  # The archive can be a season or two behind.


async def _disk(app: App) -> str:
    home = app.settings.touchline_home
    try:
        TemporaryFile(dir=home).close()
    except OSError as error:
        raise DiskTrouble(error) from error
    if (free := shutil.disk_usage(home).free // 1_000_000) < _LEAST_FREE_MB:
        raise Problem(f"{home} has only {free} MB free: make room for {_LEAST_FREE_MB} MB.")
    check_durable(app.settings)
    return f"{home} can be written, and has {free:,} MB free."


async def _servers(app: App) -> str:
    await app.records.check_integrity()
    servers = [server for server in await app.records.servers() if server.channel]
    if paused := [server for server in servers if server.paused]:
        raise Problem(f"Posts are paused in {count(len(paused), 'server')}. {paused[0].guild}: {paused[0].paused}")
    return f"The database is sound. Posts go to {count(len(servers), 'server')}."


async def _discord(app: App) -> str:
    async with discord.AutoShardedClient(intents=discord.Intents(guilds=True)) as client:
        await log_in(client, app.settings)
        logins = (await client.fetch_session_start_limits()).remaining
        return f"{client.user} has {logins} logins left today. Invite: {invite_link(client.application_id or 0)}"


async def _fpl(app: App) -> str:
    try:
        snapshot = await app.fpl.snapshot(app.clock())
    except Unavailable as error:
        raise Problem(f"{error} Check the connection and FPL_API_URL.") from error
    return f"It has {len(snapshot.players)} players for {snapshot.season}."


async def _archive(app: App) -> str:
    async with Web(app.fpl.patience) as web:
        archive = Archive(web, app.settings.fpl_archive_url)
        for season in _recent_seasons(app):
            if await archive.has_gameweek(season, 1):
                return f"It has {season}."
    raise Problem("It has no recent season. Check FPL_ARCHIVE_URL.")


async def _odds(app: App) -> str:
    if not app.settings.odds_url:
        return "They are turned off."
    try:
        async with Web(app.fpl.patience) as web:
            found = await web.get(app.settings.odds_url, odds_path(_recent_seasons(app)[-1]), "The feed")
    except Unavailable:
        found = None
    return "The feed answers." if found else "The feed does not answer. The forecast can do without it."


async def _forecast(app: App) -> str:
    forecast, torch = app.refresher.forecast, version("torch")
    made = f"Made {duration(app.clock() - forecast.made_at)} ago" if forecast else "The first start will make one"
    return f"{made}; torch is {torch}."


def _recent_seasons(app: App) -> list[str]:
    return [shift_season(str(app.clock().year), -back) for back in range(1, 1 + _SEASONS_TRIED)]


async def examine(app: App) -> list[tuple[str, bool, str]]:
    """Each check's name, whether it passed, and its finding."""

    async def run(name: str, check: Callable[[App], Awaitable[str]]) -> tuple[str, bool, str]:
        try:
            return name, True, await check(app)
        except Problem as problem:
            return name, False, str(problem)

    checks = {
        "Disk": _disk, "Servers": _servers, "Discord": _discord, "FPL": _fpl, "Archive": _archive, "Odds": _odds,
        "Forecast": _forecast,
    }  # fmt: skip
    return await asyncio.gather(*(run(name, check) for name, check in checks.items()))
