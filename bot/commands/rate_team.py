"""/rate team: the best eleven, what it should score, and how the squad compares with the best for its money."""

import asyncio

from bot.cards import Card, Line, Section, Strong
from bot.command import command
from bot.context import Context
from bot.team.advice import (
    armband_line,
    ask_about,
    eleven_lines,
    hidden_moves_note,
    no_squad_card,
    pitch,
    span,
    squad_data,
)
from bot.team.lookup import EntryOption, entry_meant, load_team
from bot.team.solving import solve
from bot.words import flag_notes, money, player_data
from strategy.planner import PLANNED_WEEKS
from strategy.plans import Question, do_nothing
from strategy.rating import WeakSpot, appraise, points_range


@command("rate team", "Your best eleven, its expected points, a score and the weakest spots", shareable=True)
async def rate_team(context: Context, entry: EntryOption = None) -> Card:
    managed = await load_team(context, await entry_meant(context, entry))
    snapshot, gameweek = context.snapshot, context.gameweek.number
    title = f"{managed.entry.name} in gameweek {gameweek}"
    if not managed.squad:
        return no_squad_card(title, managed)
    question = ask_about(context, managed.team, PLANNED_WEEKS)
    held, weeks, budget = do_nothing(question), span(question.gameweeks), managed.team.budget(snapshot.players)
    picks, xp = held.steps[0].picks, held.steps[0].points
    (best, spots), cut_short = await solve(context, appraise, question)
    low, high = await asyncio.to_thread(points_range, picks, context.forecast.points, snapshot)
    best_points = max(best.points, held.points)
    score = int(100 * held.points / best_points) if best_points else 100
    comparison = (
        f"Unchanged, it expects {held.points:.1f} points {weeks}."
        f" The best squad for its {money(budget)} expects {best_points:.1f}."
    )
    return Card(
        title,
        (
            "Expect ",
            Strong(f"{xp:.1f} points"),
            f", likely {low} to {high}. The squad scores ",
            Strong(f"{score} out of 100"),
            ".",
        ),
        [
            Section("", [armband_line(context, picks), *eleven_lines(context, picks)]),
            Section("The score", [comparison]),
            Section(
                "Weakest spots", [_spot_line(question, spot) for spot in spots] or ["No one transfer gains a point."]
            ),
        ],
        [
            *flag_notes(managed.squad),
            "Four weeks in five end in the likely range, which counts substitutes.",
            hidden_moves_note(context, managed),
        ],
        pitch(context, question, picks, title),
        data={
            **managed.data,
            "xp": round(xp, 2),
            "low": low,
            "high": high,
            "score": score,
            **squad_data(context, question, picks),
            "free_transfers": managed.team.free_transfers,
            "bank": managed.team.bank / 10,
            "budget": budget / 10,
            "weakest": [
                player_data(
                    snapshot.players[spot.element],
                    snapshot,
                    replacement=player_data(snapshot.players[spot.replacement], snapshot),
                    gain=round(spot.gain, 2),
                )
                for spot in spots
            ],
        },
        warnings=[*managed.warnings, *cut_short],
    )


def _spot_line(question: Question, spot: WeakSpot) -> Line:
    weak, better = question.players[spot.element], question.players[spot.replacement]
    return (Strong(weak.name), f": {better.name} ({money(better.price)}) in his place adds {spot.gain:.1f}.")
