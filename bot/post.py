"""Automatic posts. Nothing is timed: each kind is asked again and again what is due and not yet as it should be."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache

from bot.cards import Card
from bot.command import declared_in
from bot.context import Context
from storage.records import Link, Server

LONGEST_WINDOW = timedelta(days=8)  # No post may stay due for longer, as older messages are not looked for.
_LAST_CALL_FOR_NEWS = timedelta(minutes=15)

Memos = Mapping[str, str]  # What has been sent in the last 60 days: each post's memo, by its key.


@dataclass(frozen=True)
class Post:
    """Sent if its key is new. If the key has been sent with another memo, that message is edited."""

    key: str  # Such as "2025-26/20/preview".
    card: Card
    expires: datetime  # It is neither sent nor edited from then on.
    memo: str = ""  # What its kind needs to know later about what it said. It goes in a URL, so keep it short.
    ping_role: int | None = None


@dataclass(frozen=True)
class PostKind:
    """A kind of post for servers, declared in any module of bot.posts.

    `due` runs for every server twice a minute, so it must be cheap when there is nothing to say. If it raises a
    Problem, it is asked again next time.
    """

    name: str
    description: str
    due: Callable[[Context, Server, Memos], Awaitable[list[Post]]]
    on_by_default: bool = False

    def is_on(self, server: Server) -> bool:
        return server.switches.get(self.name, self.on_by_default)


@dataclass(frozen=True)
class DirectKind:
    """The same, for direct messages to those who have turned reminders on."""

    due: Callable[[Context, Link, Memos], Awaitable[list[Post]]]


@cache
def post_kinds() -> list[PostKind]:
    kinds = {kind.name: kind for kind in declared_in("bot.posts", PostKind)}
    return sorted(kinds.values(), key=lambda kind: (not kind.on_by_default, kind.name))


@cache
def direct_kinds() -> list[DirectKind]:
    return list(dict.fromkeys(declared_in("bot.posts", DirectKind)))


def news_is_in(context: Context, deadline: datetime) -> bool:
    """Advice waits for the forecast to take in the latest news, but never so long as to miss the deadline."""
    return context.app.refresher.is_current or deadline - context.now < _LAST_CALL_FOR_NEWS
