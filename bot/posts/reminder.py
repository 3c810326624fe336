"""The direct message before a deadline, for a team with something to fix."""

from datetime import timedelta

from bot.cards import Button, Card, Line, Section, Strong
from bot.commands.deadline import deadline_line
from bot.context import Context
from bot.post import DirectKind, Memos, Post, news_is_in
from bot.team.advice import hidden_moves_note
from bot.team.lookup import ManagedTeam, load_team
from bot.words import count, news_of, percent
from game.records import Player
from game.seasons import LAST_GAMEWEEK
from game.squads import STARTERS
from game.teams import free_transfers_after
from storage.records import Link

_RECHECK_SECONDS = 300
_DOUBTFUL_CAPTAIN = 0.6  # His chance of starting, when FPL has not flagged him.


def things_to_fix(context: Context, managed: ManagedTeam) -> list[Line]:
    picks, stated, gameweek = managed.last_picks, managed.stated, context.gameweek.number
    if picks is None:
        return []
    players = context.snapshot.players
    # In FPL a signing takes the place of the player who was sold, armband included.
    sold, bought = (sorted(side, key=lambda e: players[e].position) for side in (stated.sold, stated.bought))
    in_place_of = dict(zip(sold, bought, strict=True))
    lines: list[Line] = []
    for element in sorted(picks.elements[:STARTERS], key=lambda element: element != picks.captain):
        player, is_captain = players[in_place_of.get(element, element)], element == picks.captain
        if worry := _worry(context, player, is_captain):
            lines.append((Strong(player.name), f"{', your captain' * is_captain}: {worry}"))
    free = managed.team.free_transfers
    unused, used = (free_transfers_after(context.snapshot.season, gameweek, free, moves, None) for moves in (0, 1))
    if free and (unused == used or gameweek == LAST_GAMEWEEK):
        lines.append((Strong("A free transfer"), f" will be wasted unless you make a move: you have {free}."))
    return lines


def _worry(context: Context, player: Player, is_captain: bool) -> str:
    gameweek = context.gameweek.number
    if not context.snapshot.fixtures_of(player.club, gameweek):
        return "No match this gameweek"
    if player.flagged:
        return news_of(player)
    chance = context.forecast.points.week(player.element, gameweek).p_start
    return f"Only {percent(chance)} likely to start" if is_captain and chance < _DOUBTFUL_CAPTAIN else ""


async def _due(context: Context, link: Link, sent: Memos) -> list[Post]:
    season, coming = context.snapshot.season, context.snapshot.next_gameweek(context.now)
    if coming is None or context.now < coming.deadline - timedelta(hours=link.remind_hours or 0):
        return []
    key = f"{season}/{coming.number}/reminder"
    if key in sent:
        return []
    if link.season != season:
        headline = f"Your link is from {link.season}. Reminders start again once you /link this season's team."
        return [Post(key, Card("Link your new team", headline), coming.deadline)] if coming.number == 1 else []
    checked = context.app.shared(_Checked).lately(context)
    if link in checked or not news_is_in(context, coming.deadline):
        return []
    checked.add(link)
    # What FPL shows of a team changes only at a deadline, so one fetch serves the whole gameweek.
    managed = await load_team(context, link.entry, fresh_for=timedelta.max)
    if not (lines := things_to_fix(context, managed)):
        return []
    checked.discard(link)  # It stays due until it has been sent.
    card = Card(
        f"{managed.entry.name}: {count(len(lines), 'thing')} to check",
        deadline_line(coming),
        [Section("", lines), Section("", [hidden_moves_note(context, managed)])],
        ["/remind off stops these messages."],
        buttons=[Button("Best eleven", "/rate team"), Button("Transfers", "/transfers")],
        warnings=managed.warnings,
    )
    return [Post(key, card, coming.deadline)]


class _Checked:
    """Those who had nothing to fix, or whose team could not be read. They wait for news, or for a few minutes."""

    def __init__(self, _: object) -> None:
        self._links: dict[object, set[Link]] = {}

    def lately(self, context: Context) -> set[Link]:
        moment = (context.snapshot.taken_at, context.forecast.made_at, context.now.timestamp() // _RECHECK_SECONDS)
        self._links = {moment: self._links.get(moment, set())}
        return self._links[moment]


KIND = DirectKind(_due)
