"""Leaving out players who are very unlikely to be in the best plan, which makes solving many times quicker."""

import numpy as np

from game.records import Position, Status
from game.squads import SQUAD
from strategy.plans import Question


def market(question: Question) -> list[int]:
    """Everyone who may be bought."""
    return [
        element
        for element, player in question.players.items()
        if player.status != Status.DEPARTED and element not in question.avoid and element not in question.team.paid
    ]


def shortlist(question: Question) -> list[int]:
    """Those who, over some run of gameweeks, are beaten by few players of the same position who cost no more."""
    weeks, elements = question.gameweeks, np.array(market(question), dtype=int)
    players = [question.players[element] for element in elements.tolist()]
    prices, positions = np.array([p.price for p in players]), np.array([p.position for p in players])
    xp = np.array([[question.xp[week][p.element] * question.discount(week) for p in players] for week in weeks])
    xp[0] -= [1000 * player.ruled_out for player in players]
    runs = [xp[first:].sum(axis=0) for first in range(len(weeks) if question.later_moves else 1)]
    runs += [xp[: last + 1].sum(axis=0) for last in range(len(weeks) - 1)]
    kept = np.zeros(len(elements), dtype=bool)
    for position in Position:
        (line,) = np.nonzero(positions == position)
        no_dearer = prices[line] <= prices[line, None]
        for run in runs:
            rank = np.argsort(np.lexsort((prices[line], -run[line])))
            kept[line] |= (no_dearer & (rank < rank[:, None])).sum(axis=1) < SQUAD[position]
    return [int(element) for element in elements[kept]]
