"""The best plan of transfers, its alternatives, and the best squad for the money."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from game.errors import Problem
from game.records import Chip
from strategy.formulation import Formulation
from strategy.obstacles import check_wishes, explain_failure
from strategy.plans import Plan, Question, do_nothing
from strategy.programme import Limit
from strategy.shortlist import market, shortlist

PLANNED_WEEKS = 5
GAP = 0.2  # Points. The search stops when no plan can be better by more.
_CONTENDERS, _CONTENDERS_FOR_A_SQUAD = 18, 40
_ALTERNATIVE_GAP = 0.4


def best_plan(question: Question, limit: Limit) -> Plan:
    """If the limit is reached, the best so far."""
    check_wishes(question)
    owned = question.team.paid.keys()
    may_stand_still = owned and question.team.bank >= 0 and question.keep <= owned and not question.avoid & owned
    found = [_search(question, limit, [], GAP), do_nothing(question) if may_stand_still else None]
    if plan := max(filter(None, found), key=lambda plan: plan.value, default=None):
        return plan
    if limit.reached:
        raise Problem("Time ran out before any plan was found. Try again, with fewer weeks or fewer conditions.")
    raise Problem(explain_failure(question, limit))


def best_plans(question: Question, limit: Limit, most: int = 3) -> list[Plan]:
    """The best first. This week, an alternative does without at least half of each earlier plan's signings."""
    plans = [best_plan(question, limit)]
    while len(plans) < most and not limit.reached:
        plan = _search(question, limit, [plan.steps[0].buy for plan in plans], _ALTERNATIVE_GAP)
        if plan is None:
            break
        plans.append(plan)
    return sorted(plans, key=lambda plan: -plan.value)


def best_squad(question: Question, limit: Limit) -> Plan:
    """The best fifteen to hold through all of the gameweeks, as on a Wildcard."""
    chips = {question.gameweeks[0]: Chip.WILDCARD} if question.team.paid else {}
    return best_plan(replace(question, chips={**question.chips, **chips}, later_moves=False), limit)


def ceiling(question: Question, limit: Limit) -> float | None:
    """The best plan's value if players could be split. It is quick to find, and seldom a point too high."""
    relaxation = Formulation(question, shortlist(question)).programme.solve(limit, relaxed=True)
    return relaxation.objective if relaxation and not limit.reached else None


def _search(question: Question, limit: Limit, forbidden: Sequence[Collection[int]], gap: float) -> Plan | None:
    """The relaxation over a shortlist picks the contenders. Everyone is tried only if they make no legal plan."""

    def formulate(pool: Collection[int]) -> Formulation:
        formulation = Formulation(question, pool)
        for signings in forbidden:
            formulation.forbid(signings)
        return formulation

    wide = formulate(shortlist(question))
    if relaxation := wide.programme.solve(limit, relaxed=True):
        rebuilding = any(question.is_unlimited(week) for week in question.gameweeks)
        contenders = wide.most_promising(relaxation, _CONTENDERS_FOR_A_SQUAD if rebuilding else _CONTENDERS)
        if plan := formulate(contenders).best(limit, gap):
            return plan
    return None if limit.reached else formulate(market(question)).best(limit, gap)
