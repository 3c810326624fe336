"""/transfers: the best plan for the coming gameweeks, and two alternatives."""

from dataclasses import replace
from typing import Annotated, Any

from bot.cards import Card, Section, Strong, Table
from bot.command import command
from bot.commands.wildcard import squad_card
from bot.context import Context
from bot.options import Option
from bot.team.advice import (
    AvoidOption,
    ChipOption,
    ChipWeekOption,
    ForceOption,
    KeepOption,
    WeeksOption,
    armband_line,
    ask_about,
    chip_to_plan_around,
    elements_of,
    eleven_lines,
    hidden_moves_note,
    means,
    moves_data,
    names,
    span,
)
from bot.team.lookup import EntryOption, ManagedTeam, entry_meant, load_team, own_link, state
from bot.team.solving import solve
from bot.words import count, flag_notes, marked_name, money
from game.errors import Problem
from game.records import Chip, Player
from game.seasons import LAST_GAMEWEEK
from game.squads import MOST_FREE_TRANSFERS
from game.teams import Team
from strategy.planner import PLANNED_WEEKS, best_plans
from strategy.plans import Plan, Question, Step, do_nothing


@command("transfers", "Your best transfers for this week and the next few, with alternatives", shareable=True)
async def transfers(
    context: Context,
    entry: EntryOption = None,
    weeks: WeeksOption = PLANNED_WEEKS,
    keep: KeepOption = None,
    avoid: AvoidOption = None,
    force: ForceOption = None,
    max_hits: Annotated[int | None, Option("The most hits to take in the whole plan, at 4 points each", 0, 15)] = None,
    sold: Annotated[list[Player] | None, Option("Players you have already sold this week")] = None,
    bought: Annotated[list[Player] | None, Option("Players you have already bought this week")] = None,
    bank: Annotated[float | None, Option("Millions in your bank now", 0, 50)] = None,
    free_transfers: Annotated[int | None, Option("Free transfers you have left now", 0, MOST_FREE_TRANSFERS)] = None,
    reset: Annotated[bool, Option("Forget the moves, bank and free transfers that you stated before")] = False,
    chip: ChipOption = None,
    chip_week: ChipWeekOption = None,
) -> Card:
    needs_no_team = context.gameweek.number == 1 and not entry and not await own_link(context)
    managed = None if needs_no_team else await load_team(context, await entry_meant(context, entry))
    if managed is None or not managed.squad:
        draft = replace(ask_about(context, Team()), keep=elements_of(keep, force), avoid=elements_of(avoid))
        return await squad_card(context, draft, managed, Chip.WILDCARD)
    managed = await state(context, managed, sold or [], bought or [], bank, free_transfers, reset)
    if strangers := [player.element for player in keep or [] if player.element not in managed.team.paid]:
        raise Problem(f"The squad does not have {names(context, strangers)} to keep. Use force: to buy a player.")
    chips = chip_to_plan_around(context, managed.team, chip, chip_week)
    question = ask_about(context, managed.team, weeks, chips)
    question = replace(question, keep=elements_of(keep, force), avoid=elements_of(avoid), most_hits=max_hits)
    plans, cut_short = await solve(context, best_plans, question)
    return _card(context, managed, question, plans, cut_short)


def _card(context: Context, managed: ManagedTeam, question: Question, plans: list[Plan], cut_short: list[str]) -> Card:
    (best, *others), baseline = plans, do_nothing(question).points
    now, gain = best.steps[0], best.points - baseline
    later = [(Strong(f"GW{step.picks.gameweek}"), f" {_moves(context, step)}") for step in best.steps[1:]]
    alternatives = [f"{_moves(context, plan.steps[0])}: {_behind(best.value - plan.value)}." for plan in others]
    notes = flag_notes(question.players[element] for element in (*now.sell, *now.picks.elements))
    notes += ["Plans are ranked by expected points, with later weeks counted less and a value on saved transfers."]
    position = f"From {means(managed.team)}."
    if now.buy:
        position += f" These moves leave {money(now.picks.bank)}."

    def data(plan: Plan) -> dict[str, Any]:
        weeks = [moves_data(context, question, step) for step in plan.steps]
        totals = {
            "total_xp": round(plan.points, 2),
            "gain": round(plan.points - baseline, 2),
            "value": round(plan.value, 2),
        }
        return {**weeks[0], **totals, "plan": weeks}

    return Card(
        f"Transfers for {managed.entry.name}",
        (*_verdict(context, now), f" {_gain(best, gain, span(question.gameweeks))}"),
        [
            Section("", _table(question, now)),
            Section("", [position, hidden_moves_note(context, managed)]),
            Section(
                f"Gameweek {now.picks.gameweek} team",
                [armband_line(context, now.picks), *eleven_lines(context, now.picks)],
            ),
            Section("Later, if nothing changes", later if any(s.buy or s.picks.chip for s in best.steps[1:]) else []),
            Section("Alternatives", alternatives),
        ],
        notes,
        data={
            **managed.data,
            **data(best),
            "alternatives": list(map(data, others)),
            "time_limit_reached": bool(cut_short),
        },
        warnings=[*managed.warnings, *cut_short],
    )


def _verdict(context: Context, step: Step) -> tuple[str | Strong, ...]:
    if step.buy:
        hit = f", for a {step.picks.hit_cost}-point hit" if step.picks.hit_cost else ""
        return ("Sell ", Strong(names(context, step.sell)), " for ", Strong(names(context, step.buy)), f"{hit}.")
    if not step.free_transfers:
        return (Strong("Make no more moves"), " this week: none is worth a hit.")
    if step.team.free_transfers <= step.free_transfers or step.picks.gameweek == LAST_GAMEWEEK:
        return (Strong("Make no move"), ": none improves the team, though a free transfer goes unused.")
    return (
        Strong("Roll it"),
        f": make no move, and have {count(step.team.free_transfers, 'free transfer')} next week.",
    )


def _gain(plan: Plan, gain: float, weeks: str) -> str:
    if not _transfers_in(plan):
        return f"The squad as it is expects {plan.points:.1f} points {weeks}."
    return (
        f"With {count(_transfers_in(plan), 'transfer')} in all, the plan expects {abs(gain):.1f} points"
        f" {'more' if gain >= 0 else 'fewer'} than doing nothing {weeks}."
    )


def _behind(gap: float) -> str:
    return f"{gap:.1f} points behind" if gap >= 0.05 else "as good"


def _transfers_in(plan: Plan) -> int:
    return sum(len(step.buy) for step in plan.steps)


def _moves(context: Context, step: Step) -> str:
    swaps = [
        f"{names(context, [out])} → {names(context, [into])}" for out, into in zip(step.sell, step.buy, strict=True)
    ]
    chip = [step.picks.chip.label] if step.picks.chip else []
    return (", ".join(swaps + chip) or "Roll") + (f" (−{step.picks.hit_cost})" if step.picks.hit_cost else "")


def _table(question: Question, step: Step) -> Table:
    players, selling, weeks = question.players, question.team.selling_prices(question.players), question.gameweeks
    spans = {f"GW{weeks[0]}": weeks[:1]} | ({f"{len(weeks)}GW": weeks} if weeks[1:] else {})
    rows = [
        [side, marked_name(players[e]), f"{selling.get(e, players[e].price) / 10:.1f}"]
        + [f"{sum(question.xp[week][e] for week in covered):.1f}" for covered in spans.values()]
        for pair in zip(step.sell, step.buy, strict=True)
        for side, e in zip(("Out", "In"), pair, strict=True)
    ]
    return Table(["", "Player", "£m", *spans], "<<>" + ">" * len(spans), rows)
