"""Goals, assists and red cards as they happen, with who in the league gains. A correction edits the message."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from datetime import timedelta
from functools import lru_cache

from bot.cards import Card, Line, Section, Strong
from bot.commands.live import scoreline
from bot.context import Context
from bot.league.cards import player_name, some_of
from bot.league.lookup import league_of
from bot.league.posts import diary_of, once_for_all, teams_in
from bot.post import Memos, Post, PostKind
from game.errors import Problem
from game.incidents import GOAL, OWN_GOAL, RED_CARD, Incident
from game.leagues import Member
from game.managers import Picks
from game.records import Fixture
from game.scoring import FLAT_POINTS, rules_for
from game.snapshot import Snapshot
from pipeline.journal import MATCHES_FOLLOWED, Diary
from storage.records import Server
from strategy.league_story import stakes

NAMED = 8
# How long an unsent incident stays news: briefly for a server that has just joined in, longer after an interruption.
_FRESH, _CATCH_UP = timedelta(minutes=10), timedelta(hours=1)
_PATIENCE_SECONDS = 45  # For the league's teams. After that the goal goes out without them.
_IN_A_MATCH = "/match/"
_TITLES = {GOAL: "Goal", OWN_GOAL: "Own goal", RED_CARD: "Red card"}
_ARMBANDS = {1: "", 2: " (C)", 3: " (TC)"}
Teams = Mapping[Member, Picks | None]


async def _due(context: Context, server: Server, sent: Memos) -> list[Post]:
    due, incidents = [], _newsworthy(await diary_of(context), context.snapshot)
    for place, (key, memo, match, incident) in enumerate(incidents):
        age = context.now - incident.seen_at
        if key in sent:
            wanted = sent[key] != memo
        elif incident.withdrawn or age >= _CATCH_UP:
            wanted = False
        else:
            later = {key for key, *_ in incidents[place:]}
            wanted = age < _FRESH or any(_IN_A_MATCH in other and other not in later for other in sent)
        if wanted:
            making = _with_the_league(context, league_of(context, server), match, incident)
            due.append((key, making, incident.seen_at + MATCHES_FOLLOWED, memo))
    cards = await asyncio.gather(*(making for _, making, *_ in due))
    return [Post(key, card, expires, memo) for (key, _, expires, memo), card in zip(due, cards, strict=True)]


@lru_cache(maxsize=1)
def _newsworthy(diary: Diary, snapshot: Snapshot) -> list[tuple[str, str, Fixture, Incident]]:
    """Each with its post's key and memo, the oldest first. It is the same for every server."""
    found = [
        (f"{diary.season}{_IN_A_MATCH}{match.id}/{i.id}", f"{i.stat} {i.element} {i.assist} {i.withdrawn:d}", match, i)
        for match in snapshot.fixtures
        for i in diary.incidents.get(match.id, [])
        if i.news
    ]
    return sorted(found, key=lambda item: item[-1].seen_at)


@once_for_all
async def _with_the_league(context: Context, league: int | None, match: Fixture, incident: Incident) -> Card:
    teams: Teams = {}
    if league and match.gameweek:
        with suppress(Problem, TimeoutError):
            teams = await asyncio.wait_for(teams_in(context, league, match.gameweek), _PATIENCE_SECONDS)
    return _card(context.snapshot, match, incident, teams)


def _card(snapshot: Snapshot, match: Fixture, incident: Incident, teams: Teams) -> Card:
    name, title = player_name(snapshot, incident.element), _TITLES[incident.stat]
    score = scoreline(snapshot, match, incident.score)
    data = {"element": incident.element, "name": name, "fixture": match.id, "stat": incident.stat}
    data |= {"assist": incident.assist, "score": incident.score, "withdrawn": incident.withdrawn}
    if incident.withdrawn:
        verdict = "rescinded" if incident.stat == RED_CARD else "disallowed"
        return Card(f"{title} {verdict}: {name}", (Strong(score), ". FPL has taken it back."), data=data)
    player, assist = snapshot.players.get(incident.element), ""
    worth = FLAT_POINTS.get(incident.stat) or rules_for(snapshot.season).goal[player.position if player else 0]
    lines = _who_has(snapshot, incident.element, worth, teams)
    if incident.assist:
        provider = player_name(snapshot, incident.assist)
        assist = f" Assist: {provider}" + ("." if incident.assist_is_sure else ", for this goal or the one beside it.")
        lines += _who_has(snapshot, incident.assist, FLAT_POINTS["assists"], teams)
    first = incident.first_given_to
    notes = [f"FPL first gave it to {player_name(snapshot, first)}."] if first else []
    return Card(f"{title}: {name}", (Strong(score), f".{assist}"), [Section("", lines)], notes, data=data)


def _who_has(snapshot: Snapshot, element: int, worth: int, teams: Teams) -> list[Line]:
    gain = Strong(f"{player_name(snapshot, element)} {worth:+}")
    counts = {member: stakes(team)[element] for member, team in teams.items() if team and element in team.elements}
    if not counts:
        return [(gain, ": nobody here has him.")] if teams and all(teams.values()) else []
    playing = [member.name + _ARMBANDS[n] for member, n in sorted(counts.items(), key=lambda count: -count[1]) if n]
    benched = [member.name for member, n in counts.items() if not n]
    groups = [some_of(playing, NAMED), f"on the bench for {some_of(benched, NAMED // 2)}" * bool(benched)]
    return [(gain, f": {'; '.join(filter(None, groups))}.")]


KIND = PostKind("goals", "goals, assists and red cards, with who in the league gains", _due)
