"""/chips: the best week for each chip still held, and what it would gain."""

from collections.abc import Sequence

from bot.cards import Button, Card, Line, Section, Strong, Table
from bot.command import command
from bot.context import Context
from bot.team.advice import ask_about, hidden_moves_note, names, no_squad_card
from bot.team.lookup import EntryOption, entry_meant, load_team
from bot.team.solving import solve
from bot.words import count, listing
from game.records import Chip, ChipWindow
from game.squads import STARTERS
from strategy.chips import ChipAdvice, advise_chips, next_to_plan_around
from strategy.plans import Plan

_WARNED_WEEKS = 4


@command("chips", "The best week to play each of your chips, and what it gains", shareable=True)
async def chips(context: Context, entry: EntryOption = None) -> Card:
    managed = await load_team(context, await entry_meant(context, entry))
    title, windows, horizon = f"Chips for {managed.entry.name}", context.snapshot.chips, context.horizon
    if not managed.squad:
        return no_squad_card(title, managed)
    held = managed.team.chips_held(windows, horizon[0])
    later = [window for window in held if window.first > horizon[0]]
    coming = [
        f"New from gameweek {first}: {_labels([w for w in later if w.first == first])}."
        for first in sorted({w.first for w in later})
    ]
    if all(window.first > horizon[-1] for window in held):
        data = {**managed.data, "chips": []}
        return Card(
            title, "This team has no chips to play for now.", notes=coming, data=data, warnings=managed.warnings
        )
    question = ask_about(context, managed.team)
    (advice, plan), cut_short = await solve(context, advise_chips, question, windows)
    rows = [
        [
            chip.window.chip.label,
            str(chip.gameweek),
            f"{chip.gains[chip.gameweek]:+.1f}",
            "play" if chip.play else "hold",
        ]
        for chip in advice
    ]
    return Card(
        title,
        _verdict(advice, horizon[0]),
        [
            Section("", _expiry_warnings(held, horizon[0])),
            Section("", Table(["Chip", "GW", "Gain", "Advice"], "<>><", rows)),
            Section("", [_reason(context, chip, plan) for chip in advice]),
        ],
        [
            f"GW is the best week up to gameweek {horizon[-1]}, and Gain is in points, against your best transfers"
            " without the chip. Hold means that a better week is likely to come.",
            *coming,
            hidden_moves_note(context, managed),
        ],
        buttons=_next_step(advice, managed.entry.id, horizon[0]),
        data={
            **managed.data,
            "chips": [
                {
                    "chip": chip.window.chip,
                    "gameweek": chip.gameweek,
                    "gain": round(chip.gains[chip.gameweek], 2),
                    "play": chip.play,
                    "expires": chip.window.last,
                    "gains": {week: round(gain, 2) for week, gain in chip.gains.items()},
                }
                for chip in advice
            ],
        },
        warnings=[*managed.warnings, *cut_short],
    )


def _verdict(advice: Sequence[ChipAdvice], gameweek: int) -> Line:
    if not advice or not advice[0].play:
        return (Strong("Hold your chips"), ": no week in sight is good enough.")
    first = advice[0]
    label, gain = Strong(first.window.chip.label), f"for about {first.gains[first.gameweek]:.1f} points."
    if first.gameweek == gameweek:
        return ("Play your ", label, f" this week, {gain}")
    return ("No chip this week. Next is your ", label, f" in gameweek {first.gameweek}, {gain}")


def _next_step(advice: Sequence[ChipAdvice], entry: int, gameweek: int) -> list[Button]:
    now = next((chip.window.chip for chip in advice if chip.play and chip.gameweek == gameweek), None)
    if now == Chip.FREE_HIT:
        return [Button("Free Hit squad", f"/wildcard entry:{entry} mode:free hit")]
    around = "".join(f" chip:{chip.label} chip_week:{week}" for week, chip in next_to_plan_around(advice).items())
    if now == Chip.WILDCARD:
        return [Button("Wildcard squad", f"/wildcard entry:{entry}{around}")]
    return [Button("Transfers to match", f"/transfers entry:{entry}{around}")]


def _expiry_warnings(held: Sequence[ChipWindow], gameweek: int) -> list[Line]:
    lines: list[Line] = []
    for last in sorted({window.last for window in held}):
        expiring, left = [window for window in held if window.last == last], last - gameweek + 1
        if left <= max(_WARNED_WEEKS, len(expiring) + 1):
            when = "this gameweek" if left == 1 else f"gameweek {last}"
            squeeze = f" With one chip a week, {count(len(expiring) - left, 'chip')} will be lost." * (
                len(expiring) > left
            )
            lines.append((Strong("About to expire"), f" after {when}: {_labels(expiring)}.{squeeze}"))
    return lines


def _reason(context: Context, advice: ChipAdvice, plan: Plan) -> Line:
    chip, week = advice.window.chip, advice.gameweek
    picks = plan.steps[week - context.gameweek.number].picks
    idle = sum(not context.snapshot.fixtures_of(context.snapshot.players[e].club, week) for e in picks.elements)
    doubles = sum(len(context.snapshot.fixtures_of(club, week)) > 1 for club in context.snapshot.clubs)
    unusual = [f"{idle} of the squad would have no match"] * bool(idle) + [f"{doubles} clubs play twice"] * bool(
        doubles
    )
    reasons = {
        Chip.TRIPLE_CAPTAIN: f"on {names(context, [picks.captain])}",
        Chip.BENCH_BOOST: f"with {names(context, picks.elements[STARTERS:])} on the bench",
        Chip.FREE_HIT: listing(unusual) or "no blank or double to use it on",
        Chip.WILDCARD: "/wildcard shows the squad that it would buy now",
    }
    return (Strong(chip.label), f": {reasons[chip]}. Use by gameweek {advice.window.last}.")


def _labels(windows: Sequence[ChipWindow]) -> str:
    return listing([window.chip.label for window in windows])
