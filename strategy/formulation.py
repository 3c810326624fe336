"""The rules of the game and the worth of a plan, as a mixed-integer programme.

Arrays are indexed by [gameweek, holding]. A holding is a player at a price: one who is owned and would sell for less
than he costs is two holdings, as buying him back is dearer than keeping him. Each week's budget is then one sum.
"""

from collections import Counter
from collections.abc import Collection, Iterable

import numpy as np
from numpy.typing import NDArray

from game.records import Chip, Position
from game.squads import FEWEST_STARTERS, HIT, MOST_FREE_TRANSFERS, MOST_FROM_A_CLUB, SQUAD, STARTERS
from game.teams import UNLIMITED_CHIPS, is_topped_up
from strategy.plans import TIE_BREAK, Plan, Question, follow
from strategy.programme import Limit, Programme, Solution

_SQUAD_SIZE = sum(SQUAD.values())


class Formulation:
    def __init__(self, question: Question, pool: Iterable[int]) -> None:
        """Only players in `pool` may be bought."""
        self.question, self.programme = question, Programme()
        players, selling = question.players, question.team.selling_prices(question.players)
        on_sale = {e for e in {*pool, *question.keep} if e not in selling and e not in question.avoid}
        bought_back = [e for e, price in selling.items() if price < players[e].price]
        self.elements = np.array([*selling, *sorted(on_sale), *bought_back])
        self.owned = np.arange(len(self.elements)) < len(selling)
        self.costs = np.array([*selling.values(), *(players[e].price for e in self.elements[len(selling) :])])
        self._positions = np.array([players[element].position for element in self.elements])
        self._clubs = np.array([players[element].club for element in self.elements])
        self._add_squads()
        self._add_line_ups()
        self._add_transfers()
        self._add_club_limits()

    def best(self, limit: Limit, gap: float = 0) -> Plan | None:
        if (solution := self.programme.solve(limit, gap=gap)) is None:
            return None
        return follow(self.question, [self.elements[row].tolist() for row in self.held(solution) > 0.5])

    def held(self, solution: Solution) -> NDArray[np.float64]:
        return solution.values[self._squad]

    def most_promising(self, relaxation: Solution, most: int) -> set[int]:
        """The signings that the relaxation uses, and those that come nearest to paying their way at its prices."""
        starts, leads, covers = (relaxation.margins[role] for role in self._roles)
        covers = np.where(self._positions == Position.GKP, 0, covers)
        roles = np.maximum(np.maximum(starts + np.maximum(leads, 0), covers), 0)
        weekly = relaxation.margins[self._distinct] + (roles if self.question.later_moves else roles.sum(axis=0))
        holding = best = np.full(len(self.elements), -np.inf)
        for margin, signing in zip(weekly, relaxation.margins[self._bought], strict=True):
            holding = np.maximum(holding, signing) + margin
            best = np.maximum(best, holding)
        nearest = [e for e in self.elements[np.argsort(-best)].tolist() if e not in self.question.team.paid]
        return {*nearest[:most], *self.elements[self.held(relaxation).max(axis=0) > 1e-6].tolist()}

    def forbid(self, signings: Collection[int]) -> None:
        """At most half of these may be bought in the first week. With none, somebody has to be.

        Those who must be in the squad do not count.
        """
        first, given = self._squad[:1], {*self.question.team.paid, *self.question.keep}
        if chosen := list(set(signings) - given):
            self.programme.require((np.isin(self.elements, chosen), first), most=len(chosen) // 2)
        else:
            self.programme.require((~np.isin(self.elements, list(given)), first), least=1)

    def _add_squads(self) -> None:
        question, require, players = self.question, self.programme.require, self.question.players
        weeks = question.gameweeks
        self._xp = np.array([[question.xp[w][e] * question.discount(w) for e in self.elements.tolist()] for w in weeks])
        self._shares = np.array([question.shares(week) for week in weeks]).T[..., None]
        allowed = np.tile(~np.isin(self.elements, list(question.avoid)), (len(weeks), 1))
        allowed[0] &= self.owned | ~np.isin(self.elements, list(question.team.paid))
        allowed[0] &= self.owned | [e in question.keep or not players[e].ruled_out for e in self.elements.tolist()]
        gain = self._xp * self._shares[3]
        if question.later_moves:
            self._squad = distinct = self.programme.variables(gain, most=allowed, whole=True)
        else:
            distinct = self.programme.variables(gain.sum(axis=0, keepdims=True), most=allowed[:1], whole=True)
            self._squad = distinct.repeat(len(weeks), axis=0)
        self._distinct = distinct
        require((self.costs, distinct), most=question.team.budget(players))
        for position, size in SQUAD.items():
            require((self._positions == position, distinct), least=size, most=size)
        for element, holdings in Counter(self.elements.tolist()).items():
            if holdings > 1 or element in question.keep:
                require((self.elements == element, distinct), least=element in question.keep, most=1)

    def _add_line_ups(self) -> None:
        """These need not be whole numbers: for a given squad, the best values are whole anyway."""
        programme, (starter, captain, first_sub, bench) = self.programme, self._shares
        keeper = self._positions == Position.GKP
        starts = programme.variables(self._xp * (starter - bench))
        leads = programme.variables(self._xp * captain)
        covers = programme.variables(self._xp * (first_sub - bench), most=~keeper)
        self._roles = starts, leads, covers
        programme.require((1, starts.ravel()), (1, covers.ravel()), (-1, self._squad.ravel()), most=0)
        programme.require((1, leads.ravel()), (-1, starts.ravel()), most=0)
        for role, size in ((starts, STARTERS), (leads, 1), (covers, 1)):
            programme.require((1, role), least=size, most=size)
        for position, fewest in FEWEST_STARTERS.items():
            most = fewest if position == Position.GKP else np.inf
            programme.require((self._positions == position, starts), least=fewest, most=most)

    def _add_transfers(self) -> None:
        question, programme, squad = self.question, self.programme, self._distinct
        weeks = question.gameweeks[: len(squad)]
        discounts = np.array([question.discount(week) for week in weeks])
        chips = [question.chips.get(week) for week in weeks]
        counted = np.array([not question.is_unlimited(week) for week in weeks])
        # A holding that is cheaper than the market can only be kept.
        buyable = self.costs == [question.players[element].price for element in self.elements.tolist()]
        is_open = np.array([chip != Chip.FREE_HIT for chip in chips])
        self._bought = bought = programme.variables(np.full(squad.shape, -TIE_BREAK), most=np.outer(is_open, buyable))
        programme.require((1, squad[0]), (-1, bought[0]), most=self.owned)
        programme.require((1, squad[1:].ravel()), (-1, squad[:-1].ravel()), (-1, bought[1:].ravel()), most=0)

        hits = programme.variables(-(HIT + question.weights.caution) * discounts, most=_SQUAD_SIZE, whole=True)
        used = programme.variables(np.zeros(len(weeks)), most=MOST_FREE_TRANSFERS * counted, whole=True)
        programme.require((1, bought[counted]), (-1, hits[counted]), (-1, used[counted]), most=0)
        if question.most_hits is not None:
            programme.require((1, hits[None]), most=question.most_hits)

        at_first = question.team.free_transfers
        savings = [question.saving_value(week) for week in question.gameweeks]
        gains = [0, *savings[: len(weeks) - 1], sum(savings[len(weeks) - 1 :])]
        free = programme.variables(gains, most=[at_first] + [MOST_FREE_TRANSFERS] * len(weeks))
        earned = [
            MOST_FREE_TRANSFERS
            if is_topped_up(question.season, week + 1)
            else chip not in UNLIMITED_CHIPS or (week == weeks[0] and not at_first)
            for week, chip in zip(weeks, chips, strict=True)
        ]
        programme.require((1, used), (-1, free[:-1]), most=0)
        programme.require((1, free[1:]), (-1, free[:-1]), (1, used), most=earned)

    def _add_club_limits(self) -> None:
        """Real-life moves can put a squad over the limit. It may stay there until its next transfer."""
        programme, squad = self.programme, self._distinct
        for club in np.unique(self._clubs):
            members = self._clubs == club
            excess = int((members & self.owned).sum()) - MOST_FROM_A_CLUB
            if excess > 0:
                unchanged = programme.variables(np.zeros(len(squad)), whole=True)
                programme.require((1, self._bought), (_SQUAD_SIZE, unchanged), most=_SQUAD_SIZE)
                programme.require((members, squad), (-excess, unchanged), most=MOST_FROM_A_CLUB)
            elif members.sum() > MOST_FROM_A_CLUB:
                programme.require((members, squad), most=MOST_FROM_A_CLUB)
