"""Team news and price changes, for players who are owned in the league."""

from collections.abc import Callable, Mapping
from datetime import timedelta
from functools import partial

from bot.app import App
from bot.cards import Card, Line, Section, Strong
from bot.context import Context
from bot.league.cards import some_of
from bot.league.posts import about_the_league, diary_of, owners_in
from bot.post import Memos, Post, PostKind
from bot.words import count, money, news_of, player_data
from game.records import Player
from pipeline.journal import CHANGES_KEPT, Changes

SHOWN, NAMED = 15, 3
_FRESH = timedelta(minutes=30)  # For a server that was not yet getting these posts.
Owners = Mapping[int, list[str]]


async def _due(
    kind: str, card: Callable[[list[Player], Changes, Owners], Card], context: Context, league: int, sent: Memos
) -> list[Post]:
    diary, snapshot, posts = await diary_of(context), context.snapshot, []
    passed_over, prefix = context.app.shared(_passed_over), f"{snapshot.season}/{kind}/"
    for old in passed_over.keys() - {changes.seen_at.isoformat() for changes in diary.changes}:
        del passed_over[old]
    for changes in diary.changes:
        moment, elements = changes.seen_at.isoformat(), getattr(changes, kind)
        key = f"{prefix}{changes.seen_at:%Y%m%dT%H%M%S}"
        if not elements or key in sent or (kind, context.guild) in passed_over.get(moment, ()):
            continue
        if context.now - changes.seen_at < _FRESH or any(other.startswith(prefix) and other < key for other in sent):
            owners = await owners_in(context, league)
            players = [snapshot.players[e] for e in elements if e in owners and e in snapshot.players]
            if players := sorted(players, key=lambda player: (-len(owners[player.element]), player.element)):
                made = card(players, changes, owners)
                made.data["players"] = [player_data(player, snapshot) for player in players[:SHOWN]]
                posts.append(Post(key, made, changes.seen_at + CHANGES_KEPT))
                continue
        passed_over.setdefault(moment, set()).add((kind, context.guild))
    return posts


def _passed_over(_: App) -> dict[str, set[tuple[str, int | None]]]:
    """By when changes were seen: the kinds and servers for which they held nothing, and need not be looked at again."""
    return {}


def _news_card(players: list[Player], _: Changes, owners: Owners) -> Card:
    def line(player: Player) -> Line:
        news = news_of(player) if player.flagged else "Available again"
        return Strong(player.name), f": {news}. Owned by {some_of(owners[player.element], NAMED)}."

    return Card("Team news", line(players[0]), [Section("", [*map(line, players[1:SHOWN]), *_rest(players)])])


def _prices_card(players: list[Player], changes: Changes, owners: Owners) -> Card:
    rises = [player for player in players if player.price > changes.prices[player.element]]

    def lines(*, rising: bool) -> list[Line]:
        return [
            (Strong(player.name), f" to {money(player.price)}: {some_of(owners[player.element], NAMED)}.")
            for player in players[:SHOWN]
            if (player in rises) == rising
        ]

    return Card(
        "Price changes",
        f"{count(len(rises), 'rise')} and {count(len(players) - len(rises), 'fall')} among the league's players.",
        [Section("Up", lines(rising=True)), Section("Down", lines(rising=False)), Section("", _rest(players))],
    )


def _rest(players: list[Player]) -> list[Line]:
    return [f"Also {some_of([player.name for player in players[SHOWN:]], SHOWN)}."] if players[SHOWN:] else []


NEWS = PostKind("news", "team news for the league's players", about_the_league(partial(_due, "news", _news_card)))
PRICES = PostKind(
    "prices", "price changes for the league's players", about_the_league(partial(_due, "prices", _prices_card))
)
