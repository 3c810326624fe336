"""After the deadline: the league's captains, chips and transfers."""

from dataclasses import replace
from datetime import datetime, timedelta

from bot.cards import Button, Line, Section, Strong
from bot.commands.league_captains import captains_card
from bot.commands.league_transfers import moves_in_words, summary, trends
from bot.context import Context
from bot.league.posts import about_the_league, fit_to_post, once_for_all, week_for_a_post
from bot.post import Memos, Post, PostKind
from game.live import latest_gameweek

MOVES_SHOWN, PLAYERS_NAMED = 10, 3
_WINDOW = timedelta(hours=12)
_FOR_STRAGGLERS = timedelta(minutes=90)  # Until the first kick-off, it waits for teams that FPL has yet to show.


async def _due(context: Context, league: int, sent: Memos) -> list[Post]:
    snapshot, gameweek = context.snapshot, latest_gameweek(context.snapshot)
    key = f"{snapshot.season}/{gameweek}/captains"
    if not gameweek or key in sent or context.now >= (deadline := snapshot.gameweeks[gameweek].deadline) + _WINDOW:
        return []
    return await _post(context, league, gameweek, key, deadline)


@once_for_all
async def _post(context: Context, league: int, gameweek: int, key: str, deadline: datetime) -> list[Post]:
    snapshot, week = context.snapshot, await week_for_a_post(context, league, gameweek)
    incomplete = any(not row.picks for row in week.rows if row.scored or gameweek == 1)
    overdue = context.now >= deadline + _FOR_STRAGGLERS
    if not week.teams or (incomplete and not overdue):
        return []
    card, moves = captains_card(context, week, with_points=False), await week.moves()
    boldest = sorted(moves, key=lambda made: -made.row.hit_cost)[:MOVES_SHOWN]
    lines: list[Line] = [summary(moves, len(week.teams)), *trends(snapshot, moves)] if gameweek > 1 else []
    lines += [(Strong(m.row.member.name), f"{moves_in_words(snapshot, m, PLAYERS_NAMED)}.") for m in boldest]
    names = ["table", "odds", *["transfers"] * bool(moves)]
    buttons = [Button(name.title(), f"/league {name} league:{league}") for name in names]
    card = replace(card, sections=[*card.sections, Section("Transfers", lines)], buttons=buttons)
    return [Post(key, card, deadline + _WINDOW)] if fit_to_post(week, overdue=overdue) else []


KIND = PostKind("captains", "the league's captains, chips and transfers", about_the_league(_due), on_by_default=True)
