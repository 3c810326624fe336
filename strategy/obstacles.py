"""Why a manager's wishes cannot be met, in a sentence."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from game.errors import Problem
from game.records import Status
from game.squads import MOST_FROM_A_CLUB, SQUAD
from strategy.formulation import Formulation
from strategy.plans import Question
from strategy.programme import Limit
from strategy.shortlist import market

_ANY_PLAN = 1e9  # A gap so wide that the first legal plan ends the search.


def check_wishes(question: Question) -> None:
    """The causes that need no solver."""
    players, owned = question.players, question.team.paid
    if both := question.keep & question.avoid:
        raise Problem(f"{_names(question, both)} cannot be both in the squad and avoided.")
    if gone := [e for e in question.keep if e not in owned and players[e].status == Status.DEPARTED]:
        raise Problem(f"{_names(question, gone)} cannot be bought, having left the league.")
    for position, size in SQUAD.items():
        if len(line := [e for e in question.keep if players[e].position == position]) > size:
            raise Problem(
                f"A squad has {size} {position.name}s, so there is no room for all of {_names(question, line)}."
            )
    must_move = question.keep - owned.keys() or question.avoid & owned.keys()
    for club, wanted in Counter(players[element].club for element in question.keep).items():
        if wanted > MOST_FROM_A_CLUB and must_move:
            mates = _names(question, (e for e in question.keep if players[e].club == club))
            raise Problem(f"{mates} play for one club, and a squad may have only {MOST_FROM_A_CLUB} from it.")
    if (short := _least_cost(question) - question.team.budget(players)) > 0:
        wanted_in = _names(question, question.keep - owned.keys() or question.keep) or "a squad without those avoided"
        raise Problem(
            f"There is not enough money for {wanted_in}: even with the cheapest players in all the other places,"
            f" the team is £{short / 10:.1f}m short."
        )


def explain_failure(question: Question, limit: Limit) -> str:
    """For a question that passed `check_wishes` and still has no plan."""
    first = replace(question.over(question.gameweeks[:1]), most_hits=None)
    if question.most_hits is None or not Formulation(first, market(first)).best(limit, _ANY_PLAN):
        return f"No squad within the budget meets those conditions with at most {MOST_FROM_A_CLUB} from each club."
    owned = question.team.paid.keys()
    wishes = [("buying", question.keep - owned), ("selling", question.avoid & owned)]
    moves = " and ".join(f"{verb} {_names(question, elements)}" for verb, elements in wishes if elements)
    return (
        f"Within the budget and the club limit, {moves} takes more transfers than {question.team.free_transfers} free"
        f" and {question.most_hits} on hits. Allow more hits."
    )


def _least_cost(question: Question) -> int:
    players = question.players
    costs = {e: players[e].price for e in (*market(question), *question.keep)} | question.team.selling_prices(players)
    total = 0
    for position, size in SQUAD.items():
        line = [e for e in costs if players[e].position == position and e not in question.avoid]
        total += sum(costs[e] for e in sorted(line, key=lambda e: (e not in question.keep, costs[e]))[:size])
    return total


def _names(question: Question, elements: Iterable[int]) -> str:
    *others, last = sorted(question.players[element].name for element in elements) or [""]
    return f"{', '.join(others)} and {last}" if others else last
