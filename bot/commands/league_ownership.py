"""/league ownership: whose points move the league, and which of them help or hurt one team."""

import asyncio
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from bot.cards import Card, Line, Section, Strong, Table
from bot.command import command
from bot.context import Context
from bot.league.cards import chosen_week, league_card, manager_data, team_names, with_teams
from bot.league.lookup import LeagueOption
from bot.team.lookup import EntryOption, find_entry, own_link
from bot.words import count, flag_notes, marked_name, player_data
from game.errors import Problem
from game.managers import Picks
from game.snapshot import Snapshot
from pipeline.league_weeks import LeagueWeek
from strategy.league_story import effective_ownership, stakes, swings
from strategy.lineup import expected_points
from strategy.standings import Standing

SHOWN, SWINGS = 12, 5
RARE = 0.15  # Effective ownership.


@dataclass(frozen=True)
class _Outlook:
    """The gameweek that can still change."""

    gameweek: int
    teams: dict[Standing, Picks]
    points: dict[int, float]  # By element.
    note: str


@command("league ownership", "Effective ownership in the league, with threats and differentials")
async def league_ownership(context: Context, league: LeagueOption = None, entry: EntryOption = None) -> Card:
    week = with_teams(await chosen_week(context, league))
    snapshot, players, outlook = context.snapshot, context.snapshot.players, await _outlook(context, week)
    subject = await _subject(context, week, outlook, entry)
    effective = {e: share for e, share in effective_ownership(list(week.teams.values())).items() if e in players}
    owners = Counter(element for team in week.teams.values() for element in team.elements)
    top = list(effective)[:SHOWN]
    rows = [[marked_name(players[e]), str(owners[e]), f"{effective[e]:.0%}", str(week.points[e])] for e in top]
    sections, lists = _for_one_team(snapshot, outlook, subject) if subject else _for_everyone(snapshot, outlook)
    shown = [
        player_data(players[e], snapshot, effective_ownership=100 * effective[e], owners=owners[e])
        | {"points": week.points[e]}
        for e in top
    ]
    return league_card(
        context,
        week,
        f"gameweek {week.gameweek} ownership",
        (Strong(players[top[0]].name), f" leads with an effective ownership of {effective[top[0]]:.0%}."),
        [Section("", Table(["Player", "Own", "EO", f"GW{week.gameweek}"], "<>>>", rows)), *sections],
        {"players": shown, "team": subject and manager_data(subject.member), **lists},
        [
            f"Own: of {count(len(week.teams), 'team')}. EO counts starters once and captains twice. {outlook.note}",
            *["For one team's threats, /link it or give it as entry."] * (not subject),
            *flag_notes(players[e] for e in [*top, *(player["element"] for some in lists.values() for player in some)]),
        ],
    )


async def _subject(context: Context, week: LeagueWeek, outlook: _Outlook, entry: str | None) -> Standing | None:
    by_entry = {row.member.entry: row for row in outlook.teams}
    if not entry:
        link = await own_link(context)
        return by_entry.get(link.entry) if link else None
    if (wanted := await find_entry(context, entry)) not in by_entry:
        raise Problem(f"Team {wanted} has no side in {week.league.name} this gameweek.")
    return by_entry[wanted]


async def _outlook(context: Context, week: LeagueWeek) -> _Outlook:
    players = context.snapshot.players
    points = {element: float(week.points[element]) for element in players}
    with suppress(Problem):
        race = await week.race(context.forecast.points)
        if not race.handed_in:
            likely = zip(race.rows, await asyncio.to_thread(lambda: race.teams), strict=True)
            xp = expected_points(players.values(), race.forecast, race.gameweek)
            note = f"Gameweek {race.gameweek} takes each squad's best eleven, and Pts are expected."
            return _Outlook(race.gameweek, {row: team for row, team in likely if team}, xp, note)
        for match in context.snapshot.fixtures_in(week.gameweek):
            rates = {} if match.started else race.forecast.rates.get(match.id, {})
            points |= {element: points[element] + rates[element].xp for element in rates.keys() & points}
        return _Outlook(week.gameweek, week.teams, points, "Pts: so far, plus those expected from matches to come.")
    return _Outlook(week.gameweek, week.teams, points, "Pts: so far.")


def _for_one_team(snapshot: Snapshot, outlook: _Outlook, subject: Standing) -> tuple[list[Section], dict[str, Any]]:
    own, others = outlook.teams[subject], [team for row, team in outlook.teams.items() if row is not subject]
    gains, mine, theirs = swings(own, others, outlook.points), stakes(own), effective_ownership(others)
    lists = {
        "threats": [element for element in list(gains)[:SWINGS] if gains[element] < 0],
        "differentials": [element for element in list(gains)[::-1][:SWINGS] if gains[element] > 0],
    }

    def cells(element: int) -> list[str]:
        shares = [f"{mine[element]:.0%}", f"{theirs.get(element, 0):.0%}"]
        return [
            marked_name(snapshot.players[element]),
            *shares,
            f"{outlook.points[element]:.1f}",
            f"{gains[element]:+.1f}",
        ]

    sections = [
        Section(
            f"{name.title()} for {subject.member.name} in gameweek {outlook.gameweek}",
            Table(["Player", "Has", "Rest", "Pts", "Net"], "<>>>>", [cells(element) for element in elements]),
        )
        for name, elements in lists.items()
    ]
    return sections, {
        name: [player_data(snapshot.players[e], snapshot, swing=round(gains[e], 2)) for e in elements]
        for name, elements in lists.items()
    }


def _for_everyone(snapshot: Snapshot, outlook: _Outlook) -> tuple[list[Section], dict[str, Any]]:
    """The league's best rare picks."""
    teams, points = {row: stakes(team) for row, team in outlook.teams.items()}, outlook.points
    shares = effective_ownership(list(outlook.teams.values()))
    rare = [e for e, share in shares.items() if points.get(e, 0) > 0 and 0 < share <= max(RARE, 1 / len(teams))]
    best = sorted(rare, key=lambda element: -points[element])[:SWINGS]
    lines: list[Line] = [
        (
            Strong(snapshot.players[e].name),
            f", {points[e]:.1f} pts: {team_names((r for r in teams if teams[r][e]), 2)}.",
        )
        for e in best
    ]
    data = [player_data(snapshot.players[element], snapshot, xp=round(points[element], 2)) for element in best]
    return [Section(f"Differentials in gameweek {outlook.gameweek}", lines)], {"threats": [], "differentials": data}
