"""Once a gameweek is final: its story in the league."""

from datetime import datetime, timedelta

from bot.commands.league_recap import recap_card
from bot.context import Context
from bot.league.posts import about_the_league, fit_to_post, once_for_all, week_for_a_post
from bot.post import Memos, Post, PostKind

_WINDOW = timedelta(days=4)  # From the last kick-off.


async def _due(context: Context, league: int, sent: Memos) -> list[Post]:
    snapshot, gameweek = context.snapshot, context.snapshot.last_final
    key = f"{snapshot.season}/{gameweek}/recap"
    if not gameweek or key in sent:
        return []
    kickoffs = [match.kickoff for match in snapshot.fixtures_in(gameweek) if match.kickoff]
    if not kickoffs or context.now >= max(kickoffs) + _WINDOW:
        return []
    return await _post(context, league, gameweek, key, max(kickoffs) + _WINDOW)


@once_for_all
async def _post(context: Context, league: int, gameweek: int, key: str, expires: datetime) -> list[Post]:
    week = await week_for_a_post(context, league, gameweek)
    if not week.teams or gameweek < week.league.first_gameweek:
        return []
    card = await recap_card(context, week)
    return [Post(key, card, expires)] if fit_to_post(week, overdue=context.now > expires - _WINDOW / 2) else []


KIND = PostKind("recap", "the league's recap, once a gameweek is final", about_the_league(_due), on_by_default=True)
