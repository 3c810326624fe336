"""The FPL API: one place that knows how it answers, and how it fails."""

import asyncio
import json
from collections.abc import Callable
from datetime import datetime
from typing import Any, TypeVar

from feeds.bootstrap import read_snapshot
from feeds.web import Web
from game.errors import Unavailable
from game.snapshot import Snapshot

T = TypeVar("T")


class Fpl:
    def __init__(self, web: Web, base: str) -> None:
        self._web, self._base = web, base
        self.patience = web.patience

    async def get(self, path: str, read: Callable[[Any], T]) -> T | None:
        """The answer at `path` as `read` understands it, or None if FPL has no such thing."""
        body = await self._web.get(self._base, path, "FPL")
        return None if body is None else _understand(lambda: read(_decode(body)))

    async def snapshot(self, now: datetime) -> Snapshot:
        bootstrap, fixtures = await asyncio.gather(self.get("bootstrap-static/", dict), self.get("fixtures/", list))
        if bootstrap is None or fixtures is None:
            raise Unavailable("FPL has no game data at its address.")
        return await asyncio.to_thread(_understand, lambda: read_snapshot(bootstrap, fixtures, now))

    async def player_matches(self, element: int) -> list[dict[str, Any]]:
        """A row for each match of the player's club this season, in the archive's columns."""
        return await self.get(f"element-summary/{element}/", lambda summary: list(summary["history"])) or []


def _decode(body: bytes) -> Any:
    answer = json.loads(body)
    if isinstance(answer, str):  # "The game is being updated." is valid JSON, and may come with status 200.
        raise Unavailable("FPL is being updated.")
    return answer


def _understand(read: Callable[[], T]) -> T:
    try:
        return read()
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise Unavailable("FPL sent an answer that cannot be read.") from error
