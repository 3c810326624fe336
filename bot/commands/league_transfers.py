"""/league transfers: everyone's net moves."""

from collections import Counter
from collections.abc import Sequence

from bot.cards import Card, Line, Section, Strong
from bot.command import command
from bot.context import Context
from bot.league.cards import (
    GameweekOption,
    PageOption,
    chosen_week,
    element_data,
    league_card,
    paged,
    player_name,
    row_data,
    some_of,
    stage_words,
    with_teams,
)
from bot.league.lookup import LeagueOption
from bot.words import count
from game.snapshot import Snapshot
from strategy.league_story import Moves

PAGE, TRENDS = 10, 3


@command("league transfers", "Who moved whom this gameweek, and what it gained")
async def league_transfers(
    context: Context, league: LeagueOption = None, gameweek: GameweekOption = None, page: PageOption = 1
) -> Card:
    week = with_teams(await chosen_week(context, league, gameweek))
    snapshot, moves = context.snapshot, await week.moves()
    shown, begun = paged(moves, page, PAGE, "transfers", week), bool(week.points)
    lines: list[Line] = [
        (Strong(m.row.member.name), f"{moves_in_words(snapshot, m)}{f' ({m.gain(week.points):+})' * begun}.")
        for m in shown.items
    ]
    managers = [
        row_data(m.row, gain=m.gain(week.points))
        | {key: [element_data(snapshot, e) for e in side] for key, side in (("buy", m.bought), ("sell", m.sold))}
        for m in moves
    ]
    gains = "In brackets: the new players' points less the old ones' and the hit."
    notes = [f"{gains} {stage_words(snapshot, week.gameweek, week.stage)}"] if begun and moves else []
    return league_card(
        context,
        week,
        f"gameweek {week.gameweek} transfers",
        summary(moves, len(week.teams)),
        [Section("", trends(snapshot, moves)), Section("", lines)],
        {"managers": managers},
        [*notes, *shown.notes],
        buttons=shown.buttons,
    )


def summary(moves: Sequence[Moves], teams: int) -> str:
    if not moves:
        return "Nobody made a transfer."
    hits = sum(bool(made.row.hit_cost) for made in moves)
    total = count(sum(len(made.bought) for made in moves), "transfer")
    return f"{len(moves)} of {teams} made {total}, and {hits or 'nobody'} took a hit."


def trends(snapshot: Snapshot, moves: Sequence[Moves]) -> list[Line]:
    sides = {"bought": [e for made in moves for e in made.bought], "sold": [e for made in moves for e in made.sold]}
    common = {
        side: [f"{player_name(snapshot, e)} ({n})" for e, n in Counter(elements).most_common(TRENDS) if n > 1]
        for side, elements in sides.items()
    }
    return [f"Most {side}: {', '.join(players)}." for side, players in common.items() if players]


def moves_in_words(snapshot: Snapshot, moves: Moves, most: int = 15) -> str:
    """What follows a team's name: ", -4: Saka and Rice in, Salah and Foden out"."""
    picks = moves.row.picks
    cost = f", {picks.chip.label}" if moves.unlimited and picks and picks.chip else ""
    cost += f", -{moves.row.hit_cost}" if moves.row.hit_cost else ""
    if not moves.bought:
        return f"{cost}: back where they began"
    bought, sold = (some_of([player_name(snapshot, e) for e in side], most) for side in (moves.bought, moves.sold))
    return f"{cost}: {bought} in, {sold} out"
