"""What each chip would gain in each coming gameweek, and when to play it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import product

from game.records import Chip, ChipWindow
from strategy.planner import best_plan, best_squad, ceiling
from strategy.plans import Plan, Question, week_value
from strategy.programme import Limit

# The gain to hold out for, with most of a half-season left in which a good week may come.
WORTH_WAITING_FOR = {Chip.WILDCARD: 20.0, Chip.FREE_HIT: 18.0, Chip.BENCH_BOOST: 13.0, Chip.TRIPLE_CAPTAIN: 9.0}
_CHANCE_OF_NO_BETTER = 0.75  # In each further week.


@dataclass(frozen=True)
class ChipAdvice:
    window: ChipWindow
    gains: dict[int, float]  # By gameweek, for each in the forecast in which it may be played.
    gameweek: int  # The best of them, given that only one chip may be played in a week.
    play: bool  # Whether that is better than waiting for a week that the forecast does not reach.


def advise_chips(question: Question, windows: Sequence[ChipWindow], limit: Limit) -> tuple[list[ChipAdvice], Plan]:
    """For the next of each kind of chip, in the order to play them, and the plan that they were measured against."""
    plan, gains = best_plan(question, limit), {}
    held = sorted(question.team.chips_held(windows, question.gameweeks[0]), key=lambda window: -window.first)
    for window in {window.chip: window for window in held}.values():
        weeks = [week for week in question.gameweeks if question.team.can_play(window.chip, [window], week)]
        if found := _gains(question, plan, window.chip, weeks, limit):
            gains[window] = found
    chosen = schedule(gains)
    advice = [
        ChipAdvice(window, found, chosen.get(window) or max(found, key=found.__getitem__), window in chosen)
        for window, found in gains.items()
    ]
    return sorted(advice, key=lambda chip: (not chip.play, chip.gameweek)), plan


def schedule(gains: dict[ChipWindow, dict[int, float]]) -> dict[ChipWindow, int]:
    """The weeks, one for each chip at most, that gain most in all. A chip with no week good enough is left out."""
    options = []
    for window, by_week in gains.items():
        rivals = sum(other.last == window.last for other in gains) - 1  # Each needs one of the weeks that are left.
        good = [week for week, gain in by_week.items() if gain > _bar(window.chip, window.last - week - rivals)]
        options.append([*good, 0])
    legal = (weeks for weeks in product(*options) if len(set(weeks) - {0}) == len(weeks) - weeks.count(0))
    best = max(legal, key=lambda weeks: sum(g.get(week, 0) for g, week in zip(gains.values(), weeks, strict=True)))
    return {window: week for window, week in zip(gains, best, strict=True) if week}


def next_to_plan_around(advice: Iterable[ChipAdvice]) -> dict[int, Chip]:
    """Never the Wildcard: its week often slips, and a plan that counted on it would have let the squad run down."""
    due = [(chip.gameweek, chip.window.chip) for chip in advice if chip.play and chip.window.chip != Chip.WILDCARD]
    return dict(sorted(due)[:1])


def free_hit_squad(question: Question, limit: Limit) -> Plan:
    """The best fifteen for the first gameweek alone."""
    return best_squad(replace(question.over(question.gameweeks[:1]), chips={}), limit)


def _bar(chip: Chip, weeks_left: int) -> float:
    return WORTH_WAITING_FOR[chip] * (1 - _CHANCE_OF_NO_BETTER ** max(0, weeks_left))


def _gains(question: Question, plan: Plan, chip: Chip, weeks: list[int], limit: Limit) -> dict[int, float]:
    gains = {}
    without = ceiling(question, limit) if chip == Chip.WILDCARD else None
    for team, step in zip([question.team, *(step.team for step in plan.steps)], plan.steps, strict=False):
        week = step.picks.gameweek
        if week not in weeks or (limit.reached and chip in (Chip.WILDCARD, Chip.FREE_HIT)):
            continue
        played, usual = replace(question, chips={week: chip}), week_value(question, step.picks)
        if chip == Chip.WILDCARD:
            if without is not None and (value := ceiling(played, limit)) is not None:
                gains[week] = max(0.0, value - without) / question.discount(week)
        elif chip == Chip.FREE_HIT:
            best = free_hit_squad(replace(question.over([week]), team=team), limit).steps[0].picks
            gains[week] = max(0.0, week_value(question, best) - usual)
        else:
            gains[week] = week_value(played, step.picks) - usual
    return gains
