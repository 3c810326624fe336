"""The pre-gameweek post: captains, top scorers, team news and the deadline."""

import json
from dataclasses import replace
from datetime import timedelta

from bot.cards import Card, Line, Section, Strong
from bot.commands.captain import captain_case, captain_picks, captain_table
from bot.commands.deadline import blanks_and_doubles, deadline_line
from bot.commands.topscorers import scorers_table
from bot.context import Context
from bot.post import Memos, Post, PostKind, news_is_in
from bot.rankings import by_chance_of_scoring, by_season_goals
from bot.words import flag_notes, news_of, percent, player_data
from game.records import Player, Status
from storage.records import Server

SCORERS_SHOWN, LIKELIEST_SHOWN, NEWS_SHOWN = 8, 3, 6
_NOTABLE_OWNERSHIP = 2  # Per cent.
_MOST_WATCHED = 30  # As many as fit in a memo.
_FIT = "a"


def preview_key(season: str, gameweek: int) -> str:
    return f"{season}/{gameweek}/preview"


def preview_card(context: Context) -> Card:
    snapshot, gameweek, players = context.snapshot, context.gameweek, context.snapshot.players.values()
    captains, differential = captain_picks(context)
    outsiders = [differential] if differential else []
    scorers = by_season_goals(context, players)[:SCORERS_SHOWN]
    likeliest = by_chance_of_scoring(context, players)[:LIKELIEST_SHOWN]
    chances = [
        f"{p.name} {percent(context.forecast.points.week(p.element, gameweek.number).p_goal)}" for p in likeliest
    ]
    picks = list(dict.fromkeys(captains + outsiders + scorers + likeliest))
    news = [player for player in _notable_news(context) if player not in picks]
    return Card(
        f"Gameweek {gameweek.number} preview",
        ("Captain ", Strong(captains[0].name), f": {captain_case(context, captains[0])}."),
        [
            Section("", [deadline_line(gameweek), *blanks_and_doubles(snapshot, gameweek.number)]),
            Section("Captain picks", captain_table(context, captains)),
            Section("", [f"Differential: {p.name}, {captain_case(context, p)}." for p in outsiders]),
            Section("Top scorers", scorers_table(context, scorers)),
            Section("", [f"Likeliest to score this week: {', '.join(chances)}."]),
            Section("Team news", [*flag_notes(picks), *(_news_line(player) for player in news)]),
        ],
        ["Pts: expected points. Now and Final: goals so far and projected. GW: chance of scoring this gameweek."],
        data={"players": [player_data(player, snapshot) for player in picks], "gameweek": gameweek.number},
    )


async def _due(context: Context, server: Server, sent: Memos) -> list[Post]:
    coming = context.snapshot.next_gameweek(context.now)
    if coming is None or not news_is_in(context, coming.deadline):
        return []
    key = preview_key(context.snapshot.season, coming.number)
    if key not in sent and context.now < coming.deadline - timedelta(hours=server.hours):
        return []
    # The memo has the deadline, and for each player ever picked his flag when first picked and when last shown.
    deadline = int(coming.deadline.timestamp())
    first_deadline, shown_deadline, watched = json.loads(sent[key]) if key in sent else (deadline, None, [])
    flags = {element: (first, _flag(context, element)) for element, first, _ in watched}
    if shown_deadline == deadline and all(flags[element][1] == shown for element, _, shown in watched):
        return []
    card = context.app.shared(_LatestCard).get(context)
    changes: list[Line] = ["The deadline has moved."] * (first_deadline != deadline)
    players = context.snapshot.players
    changes += [_news_line(players[e]) for e, (first, now) in flags.items() if first != now and e in players]
    for pick in card.data["players"]:
        flags.setdefault(pick["element"], (_flag(context, pick["element"]),) * 2)
    memo = [first_deadline, deadline, [[element, *both] for element, both in flags.items()][-_MOST_WATCHED:]]
    card = replace(card, sections=[Section("Changed since this was posted", changes), *card.sections])
    return [Post(key, card, coming.deadline, json.dumps(memo, separators=(",", ":")))]


class _LatestCard:
    """Every server gets the same card, so it is built once for each state of the game."""

    def __init__(self, _: object) -> None:
        self._cards: dict[object, Card] = {}

    def get(self, context: Context) -> Card:
        state = (context.snapshot, context.forecast, context.gameweek)
        if state not in self._cards:
            self._cards = {state: preview_card(context)}
        return self._cards[state]


def _flag(context: Context, element: int) -> str:
    player = context.snapshot.players.get(element)
    return f"{player.status}{player.chance or ''}" if player and player.flagged else _FIT


def _notable_news(context: Context) -> list[Player]:
    """The most owned of the flagged players. Those who have left the league are old news."""
    flagged = [
        player
        for player in context.snapshot.players.values()
        if player.flagged and player.status != Status.DEPARTED and player.ownership >= _NOTABLE_OWNERSHIP
    ]
    return sorted(flagged, key=lambda player: -player.ownership)[:NEWS_SHOWN]


def _news_line(player: Player) -> Line:
    return (Strong(player.name), f": {news_of(player)}")


KIND = PostKind("preview", "the pre-gameweek post", _due, on_by_default=True)
