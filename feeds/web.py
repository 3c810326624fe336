"""Fetching bytes from a URL or a folder, with limits on time, size and politeness."""

import asyncio
from pathlib import Path
from types import TracebackType
from typing import Self

import aiohttp
import stamina

from game.errors import Unavailable

USER_AGENT = "Touchline/0.1 (Fantasy Premier League bot for Discord)"
MAX_BYTES = 20_000_000  # Ten times FPL's largest answer.
CONNECTIONS = 6

stamina.instrumentation.set_on_retry_hooks([])


def _worth_retrying(error: BaseException) -> bool | float:
    """A number is how many seconds to wait first."""
    if not isinstance(error, aiohttp.ClientResponseError):
        return isinstance(error, aiohttp.ClientError)
    if error.status == 429:
        asked = error.headers.get("Retry-After", "") if error.headers else ""
        return float(asked) if asked.isdecimal() else 1.0
    return error.status >= 500


class Web:
    """One pool of connections. Gives up on an address after `patience` seconds, retries included."""

    def __init__(self, patience: float = 30) -> None:
        self.patience = patience
        self._turns = asyncio.Semaphore(CONNECTIONS)
        self._session = aiohttp.ClientSession(headers={"User-Agent": USER_AGENT}, trust_env=True)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, kind: object, error: object, trace: TracebackType | None) -> None:
        await self._session.close()

    async def get(self, base: str, path: str, source: str) -> bytes | None:
        """The body at `path` under a URL or folder, or None if there is none. `source` names it in errors."""
        if not base.startswith(("http://", "https://")):
            return await asyncio.to_thread(_read_file, Path(base), path)
        try:
            async with self._turns, asyncio.timeout(self.patience):
                return await self._download(f"{base.rstrip('/')}/{path}", source)
        except aiohttp.ClientResponseError as error:
            state = "is being updated or is down" if error.status == 503 else f"answered with error {error.status}"
            raise Unavailable(f"{source} {state}.") from error
        except (aiohttp.ClientError, TimeoutError) as error:
            raise Unavailable(f"{source} cannot be reached.") from error

    @stamina.retry(on=_worth_retrying, attempts=3, wait_initial=0.2, wait_jitter=0.2)
    async def _download(self, url: str, source: str) -> bytes | None:
        async with self._session.get(url) as response:
            if response.status == 404:
                return None
            response.raise_for_status()
            body = bytearray()
            async for chunk in response.content.iter_any():
                body += chunk
                if len(body) > MAX_BYTES:
                    raise Unavailable(f"{source} sent more than {MAX_BYTES // 1_000_000} MB.")
            return bytes(body)


def _read_file(folder: Path, path: str) -> bytes | None:
    file = folder.expanduser() / path
    return file.read_bytes() if file.is_file() else None
