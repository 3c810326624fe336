"""Logging in to Discord, with a plain sentence for each way that it can fail."""

import asyncio
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord
from discord.http import Route

from game.errors import Problem
from pipeline.settings import Settings

log = logging.getLogger(__name__)
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # There is no voice to warn about.
_WHERE = "on the Bot page of your application at https://discord.com/developers/applications"
_PLENTY_OF_LOGINS, _LAST_LOGINS = 800, 50  # Of the 1,000 a day, past which Discord resets the token.


def token_of(settings: Settings) -> str:
    token = settings.discord_token.get_secret_value().strip().strip("“”‘’<>").removeprefix("Bot ")
    if not token:
        raise Problem(f"DISCORD_TOKEN is not set: put the token from {_WHERE.removeprefix('on ')} in a .env file.")
    if not re.fullmatch(r"[!-~]+", token):
        raise Problem(f"DISCORD_TOKEN has spaces or stray characters in it: copy it again {_WHERE}.")
    return token


async def log_in(client: discord.Client, settings: Settings) -> None:
    """This uses the REST API alone, so it spends none of the day's gateway logins."""
    Route.BASE = settings.discord_api_url.rstrip("/")
    with _in_plain_words():
        await client.login(token_of(settings))


@contextmanager
def _in_plain_words() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise Problem(f"Discord refused DISCORD_TOKEN: reset the token {_WHERE}, and use the new one.") from None
    except discord.HTTPException as error:
        raise Problem(f"Discord answered with error {error.status} at log-in: try again in a few minutes.") from None
    except (aiohttp.ClientError, OSError):
        raise Problem("Discord cannot be reached: check the connection, then try again.") from None


async def ration_logins(client: discord.AutoShardedClient) -> None:
    """In a crash loop, spread the logins that are left over the rest of the day. Discord itself keeps the count."""
    with _in_plain_words():
        limits = await client.fetch_session_start_limits()
    if limits.remaining < _PLENTY_OF_LOGINS:
        seconds = limits.reset_after / 1000 / max(1, limits.remaining - _LAST_LOGINS)
        log.warning("Only %d logins are left today, so this one waits %.0f seconds.", limits.remaining, seconds)
        await asyncio.sleep(seconds)
