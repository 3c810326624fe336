"""/wildcard: the best fifteen for the money, as a Wildcard, a Free Hit or a fresh draft."""

from dataclasses import replace
from typing import Annotated, Literal

from bot.cards import Card, Line, Section, Strong, Table
from bot.command import command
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
    hidden_moves_note,
    moves_data,
    names,
    pitch,
    span,
)
from bot.team.lookup import EntryOption, ManagedTeam, entry_meant, load_team, own_link
from bot.team.solving import solve
from bot.words import count, flag_notes, marked_name, money
from game.errors import Problem
from game.records import Chip
from game.snapshot import HORIZON
from game.teams import Team
from strategy.planner import best_squad
from strategy.plans import Plan, Question, do_nothing

Mode = Literal["wildcard", "free hit", "draft"]


@command("wildcard", "The best 15 for your budget, on a Wildcard, a Free Hit or as a fresh draft", shareable=True)
async def wildcard(
    context: Context,
    entry: EntryOption = None,
    mode: Annotated[Mode, Option("A Free Hit is for one week, and a draft starts from nothing")] = "wildcard",
    weeks: WeeksOption = HORIZON,
    budget: Annotated[float | None, Option("Millions to spend, in place of what the team is worth", 50, 150)] = None,
    keep: KeepOption = None,
    avoid: AvoidOption = None,
    force: ForceOption = None,
    chip: ChipOption = None,
    chip_week: ChipWeekOption = None,
) -> Card:
    has_team = mode != "draft" and (entry or await own_link(context))
    managed = await load_team(context, await entry_meant(context, entry)) if has_team else None
    team = managed.team if managed else Team()
    if budget is not None:
        team = replace(team, bank=team.bank + round(budget * 10) - team.budget(context.snapshot.players))
    if mode == "free hit" and chip:
        raise Problem("A Free Hit squad lasts one gameweek, so there is no other chip to plan it around.")
    chips = chip_to_plan_around(context, team, chip, chip_week, taken=bool(team.paid))
    question = ask_about(context, team, 1 if mode == "free hit" else weeks, chips)
    question = replace(question, keep=elements_of(keep, force), avoid=elements_of(avoid))
    card = await squad_card(context, question, managed, Chip.FREE_HIT if mode == "free hit" else Chip.WILDCARD)
    if mode == "draft" or has_team or context.gameweek.number == 1:
        return card
    return replace(card, notes=[*card.notes, "No team is linked this season. /link yours to use its own money."])


async def squad_card(context: Context, question: Question, managed: ManagedTeam | None, chip: Chip) -> Card:
    plan, cut_short = await solve(context, best_squad, question)
    players, team, gameweek = question.players, question.team, question.gameweeks[0]
    step = replace(
        plan.steps[0], picks=replace(plan.steps[0].picks, chip=chip if team.paid else plan.steps[0].picks.chip)
    )
    title = f"{chip.label if team.paid or chip == Chip.FREE_HIT else 'Draft'} for gameweek {gameweek}"
    gain = plan.points - do_nothing(question).points if team.paid else None
    versus = "" if gain is None else f", {abs(gain):.1f} {'more' if gain >= 0 else 'fewer'} than the present squad"
    spending = f"It costs {money(team.budget(players) - step.picks.bank)}, which leaves {money(step.picks.bank)}."
    changes: list[Line] = [f"{count(len(step.sell), 'change')}. Out: {names(context, step.sell)}."] if step.sell else []
    notes = [*flag_notes(players[e] for e in step.picks.elements), "Pts: expected over those gameweeks."]
    if team.paid:
        notes[-1] += " +: a new signing. Those kept are at their selling prices."
    notes += [f"It is planned around a {other.label} in gameweek {week}." for week, other in question.chips.items()]
    if managed and team.paid:
        held = team.can_play(chip, context.snapshot.chips, gameweek)
        notes += [
            "/chips says whether this is the week for it."
            if held
            else f"This team has no {chip.label} to play this week."
        ]
        notes += [hidden_moves_note(context, managed)]
    elif managed:
        notes += [f"FPL shows no squad for {managed.entry.name} until its first deadline, so this is a draft."]
    return Card(
        title,
        ("This squad expects ", Strong(f"{plan.points:.1f} points"), f" {span(question.gameweeks)}{versus}."),
        [
            Section("", _table(context, question, plan)),
            Section("", [armband_line(context, step.picks), spending, *changes]),
        ],
        notes,
        pitch(context, question, step.picks, title),
        data={
            **(managed.data if managed else {}),
            **moves_data(context, question, step),
            "gameweeks": question.gameweeks,
            "budget": team.budget(players) / 10,
            "total_xp": round(plan.points, 2),
            "gain": gain and round(gain, 2),
            "time_limit_reached": bool(cut_short),
        },
        warnings=[*(managed.warnings if managed else []), *cut_short],
    )


def _table(context: Context, question: Question, plan: Plan) -> Table:
    selling = question.team.selling_prices(question.players)
    totals = {element: sum(xp[element] for xp in question.xp.values()) for element in plan.steps[0].picks.elements}
    rows = [
        [
            player.position.name,
            "+" * bool(selling and player.element not in selling) + marked_name(player),
            context.snapshot.clubs[player.club].short_name,
            f"{selling.get(player.element, player.price) / 10:.1f}",
            f"{totals[player.element]:.1f}",
        ]
        for player in sorted(map(question.players.__getitem__, totals), key=lambda p: (p.position, -totals[p.element]))
    ]
    return Table(["", "Player", "Club", "£m", "Pts"], "<<<>>", rows)
