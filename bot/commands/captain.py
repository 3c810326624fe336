"""/captain: who should wear the armband."""

import asyncio
from dataclasses import asdict
from typing import Annotated

from bot.cards import Card, Section, Strong, Table
from bot.chances import CHANCES_NOTE, chances_table, reason_lines
from bot.command import command
from bot.context import Context
from bot.league.lookup import suggest_members
from bot.league.rivals import rival_card
from bot.options import Option
from bot.rankings import by_points, top
from bot.team.advice import hidden_moves_note
from bot.team.lookup import EntryOption, ManagedTeam, entry_meant, find_entry, load_team, own_link
from bot.words import flag_notes, marked_name, opponents, opponents_in_words, player_data
from game.errors import Problem
from game.records import Player

SHOWN, EXPLAINED = 5, 2
DIFFERENTIAL_OWNERSHIP = 10


def captain_picks(context: Context) -> tuple[list[Player], Player | None]:
    """The best captains, and the best of the rest whom few managers own."""
    ranked = by_points(context, context.snapshot.players.values())
    return top(ranked, SHOWN), next((p for p in ranked[SHOWN:] if p.ownership < DIFFERENTIAL_OWNERSHIP), None)


def captain_table(context: Context, players: list[Player]) -> Table:
    snapshot, gameweek, points = context.snapshot, context.gameweek.number, context.forecast.points
    rows = [
        [marked_name(p), opponents(snapshot, p.club, gameweek), f"{p.ownership:.0f}%", f"{week.xp:.1f}"]
        for p in players
        for week in [points.week(p.element, gameweek)]
    ]
    return Table(["Player", "Match", "Own", "Pts"], "<<>>", rows)


def captain_case(context: Context, player: Player) -> str:
    gameweek = context.gameweek.number
    xp = context.forecast.points.week(player.element, gameweek).xp
    return f"{xp:.1f} expected points, {opponents_in_words(context.snapshot, player.club, gameweek)}"


@command(
    "captain",
    "The best captains for the coming gameweek: your own once linked, or against a rival",
    shareable=True,
    only_if_linked=True,
)
async def captain(
    context: Context,
    rival: Annotated[str | None, Option("A team to catch or stay ahead of", suggest=suggest_members)] = None,
    entry: EntryOption = None,
) -> Card:
    if rival:
        pair = await entry_meant(context, entry), await find_entry(context, rival)
        return await rival_card(context, *await asyncio.gather(*(load_team(context, number) for number in pair)))
    if entry:
        team = await load_team(context, await entry_meant(context, entry))
        return _card(context, team, team.warnings)
    if link := await own_link(context):
        try:
            team = await load_team(context, link.entry)
        except Problem as problem:
            return _card(context, None, [f"Your team is left out. {problem}"])
        return _card(context, team, team.warnings)
    return _card(context, None, [])


def _card(context: Context, team: ManagedTeam | None, warnings: list[str]) -> Card:
    snapshot, gameweek, points = context.snapshot, context.gameweek.number, context.forecast.points
    overall, differential = captain_picks(context)
    own = by_points(context, team.squad)[:SHOWN] if team else []
    best, outsiders = own or overall, [differential] if differential and not own else []
    others = [player for player in overall if player not in best]
    data = {
        p: player_data(p, snapshot, **asdict(points.week(p.element, gameweek)), reasons=points.reasons[p.element])
        for p in best + overall + ([differential] if differential else [])
    }
    vice = f" Vice-captain: {own[1].name}." if own[1:] else ""
    notes = [*flag_notes(best + outsiders + others), CHANCES_NOTE]
    if team:
        hidden = hidden_moves_note(context, team)
        notes.append(hidden if own else f"FPL shows no squad for {team.entry.name} yet, so these are everyone's best.")
    return Card(
        f"Captain for gameweek {gameweek}" + (f": {team.entry.name}" if team and own else ""),
        ("Captain ", Strong(best[0].name), f": {captain_case(context, best[0])}.{vice}"),
        [
            Section("", captain_table(context, best)),
            Section(
                "Differential", [f"{p.name}, {p.ownership:.0f}% owned: {captain_case(context, p)}." for p in outsiders]
            ),
            Section("Chances", chances_table(context, best + outsiders)),
            Section("Likely range, and why", reason_lines(context, best[:EXPLAINED] + outsiders)),
            Section("The best that are not in the squad", captain_table(context, others)),
        ],
        notes,
        data={
            "players": [data[player] for player in best],
            "differential": differential and data[differential],
            "gameweek": gameweek,
        }
        | ({"team": team.data, "others": [data[player] for player in others]} if team else {}),
        warnings=warnings,
    )
