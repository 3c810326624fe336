"""How good a squad is: its likely range of points, and its weakest spots."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from game.managers import Picks
from game.points import PointsForecast
from game.snapshot import Snapshot
from game.squads import MOST_FROM_A_CLUB
from strategy.planner import best_squad
from strategy.plans import Plan, Question, do_nothing, follow
from strategy.programme import Limit
from strategy.shortlist import market
from strategy.team_draws import NOT_STARTED, gameweek_scores

_DRAWS = 2000
_TRIED = 3  # Replacements for each player.
_WORTH_A_MENTION = 1.0  # Points.


@dataclass(frozen=True)
class WeakSpot:
    element: int
    replacement: int
    gain: float  # Expected points over the question's gameweeks.


def points_range(picks: Picks, forecast: PointsForecast, snapshot: Snapshot) -> tuple[int, int]:
    """Four times in five, the team's points fall in it, with substitutes and the vice-captain counted."""
    low, high = np.percentile(
        gameweek_scores([picks], forecast, snapshot, picks.gameweek, NOT_STARTED, _DRAWS), [10, 90]
    )
    return round(low), round(high)


def appraise(question: Question, limit: Limit) -> tuple[Plan, list[WeakSpot]]:
    """The best squad for the same money, and the weakest spots."""
    return best_squad(question, limit), _weak_spots(question)


def _weak_spots(question: Question, most: int = 3) -> list[WeakSpot]:
    """The players whom one affordable transfer improves on most, each with a different replacement."""
    players, team, weeks = question.players, question.team, question.gameweeks
    totals = {element: sum(question.xp[week][element] for week in weeks) for element in market(question)}
    ranked = [players[e] for e in sorted(totals, key=lambda e: -totals[e]) if not players[e].ruled_out]
    as_it_is, spots = do_nothing(question).points, []
    for element, price in team.selling_prices(players).items():
        rest = [other for other in team.paid if other != element]
        clubs = Counter(players[other].club for other in rest)
        if max(clubs.values()) > MOST_FROM_A_CLUB:
            continue
        fitting = [
            player.element
            for player in ranked
            if player.position == players[element].position
            and player.price <= team.bank + price
            and clubs[player.club] < MOST_FROM_A_CLUB
        ]
        for replacement in fitting[:_TRIED]:
            steps = follow(question, [[*rest, replacement]] * len(weeks)).steps
            spots.append(WeakSpot(element, replacement, sum(step.points for step in steps) - as_it_is))
    chosen: list[WeakSpot] = []
    for spot in sorted(spots, key=lambda spot: -spot.gain):
        is_new = all(spot.element != other.element and spot.replacement != other.replacement for other in chosen)
        if is_new and spot.gain >= _WORTH_A_MENTION:
            chosen.append(spot)
    return chosen[:most]
