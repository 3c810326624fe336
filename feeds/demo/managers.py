"""Simulated managers who pick, transfer and play chips by the rules, and their pages in FPL's format."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from random import Random

import numpy as np

from feeds.demo.pages import Page
from feeds.demo.season import Season
from game.managers import Picks, Transfer
from game.records import Chip
from game.squads import (
    BUDGET,
    FEWEST_STARTERS,
    HIT,
    MOST_FREE_TRANSFERS,
    MOST_FROM_A_CLUB,
    SQUAD,
    STARTERS,
    multipliers,
    selling_price,
)

FIRST_ENTRY = 101
LATE_JOINER, LATE_START = 104, 3
_TEAM_NAMES = [
    "Route One", "Expected Toulouse", "Bench Warmers", "Fashionably Late", "Own Goal FC", "Net Six and Chill",
    "The Template", "Minus Four", "Parked Bus", "Differential Eq", "Last Minute Club", "Säsong Över",
]  # fmt: skip


@dataclass(frozen=True)
class _Week:
    picks: Picks
    moves: list[Transfer]


class Manager:
    def __init__(self, season: Season, entry: int) -> None:
        self.entry, self._season = entry, season
        lap, place = divmod(entry - FIRST_ENTRY, len(_TEAM_NAMES))
        self.name = _TEAM_NAMES[place] + (f" {lap + 1}" if lap else "")
        self.first_gameweek = LATE_START if entry == LATE_JOINER else 1
        self._dice = dice = Random(f"{season.seed}/manager/{entry}")
        self._chips = dict(zip(dice.sample(range(LATE_START + 1, 19), len(Chip)), Chip, strict=True))
        self._weeks: dict[int, _Week] = {}
        self._pages: dict[int, Page] = {}
        self._paid: dict[int, int] = {}
        self._bank, self._free = BUDGET, 0

    def profile(self) -> Page:
        names = {"player_first_name": "Manager", "player_last_name": str(self.entry)}
        return {"id": self.entry, "name": self.name, "started_event": self.first_gameweek, **names}

    def history(self, now: datetime) -> Page:
        weeks = self._played(now)
        return {
            "current": [self._picks_page(week, now)["entry_history"] for week in weeks],
            "chips": [{"name": chip, "event": week} for week, chip in sorted(self._chips.items()) if week in weeks],
        }

    def transfers(self, now: datetime) -> list[Page]:
        return [
            {
                "event": week,
                "element_in": move.bought,
                "element_in_cost": move.bought_for,
                "element_out": move.sold,
                "element_out_cost": move.sold_for,
            }
            for week in reversed(self._played(now))
            for move in reversed(self._week(week).moves)
        ]

    def picks(self, gameweek: int, now: datetime) -> Page | None:
        return self._picks_page(gameweek, now) if gameweek in self._played(now) else None

    def _played(self, now: datetime) -> range:
        return range(self.first_gameweek, self._season.calendar.current(now) + 1)

    def _picks_page(self, gameweek: int, now: datetime) -> Page:
        final = gameweek <= self._season.calendar.last_final(now)
        if final and gameweek in self._pages:
            return self._pages[gameweek]
        week = self._week(gameweek)
        picks, order = week.picks, list(week.picks.elements)
        points, counts = self._outcome(picks) if final else (dict.fromkeys(order, 0), {})
        swaps = []
        if final and picks.chip != Chip.BENCH_BOOST:
            off = [element for element in order[:STARTERS] if not counts[element]]
            swaps = list(zip([element for element in order[STARTERS:] if counts[element]], off, strict=True))
        for coming, leaving in swaps:
            first, second = order.index(coming), order.index(leaving)
            order[first], order[second] = leaving, coming
        scored = sum(points[element] * count for element, count in counts.items())
        earlier = self._picks_page(gameweek - 1, now) if gameweek > self.first_gameweek else None
        page = {
            "active_chip": picks.chip,
            "automatic_subs": [{"element_in": coming, "element_out": leaving} for coming, leaving in swaps],
            "entry_history": {
                "event": gameweek,
                "points": scored,
                "total_points": scored - picks.hit_cost + (earlier["entry_history"]["total_points"] if earlier else 0),
                "bank": picks.bank,
                "event_transfers": 0 if picks.chip in (Chip.WILDCARD, Chip.FREE_HIT) else len(week.moves),
                "event_transfers_cost": picks.hit_cost,
                "points_on_bench": sum(points[element] for element, count in counts.items() if not count),
            },
            "picks": [
                {
                    "element": element,
                    "position": place,
                    "is_captain": element == picks.captain,
                    "is_vice_captain": element == picks.vice_captain,
                }
                for place, element in enumerate(order, 1)
            ],
        }
        if final:
            self._pages[gameweek] = page
        return page

    def _outcome(self, picks: Picks) -> tuple[dict[int, int], dict[int, int]]:
        """Each pick's points, and how many times they count."""
        players = self._season.players
        after, before = self._season.totals(picks.gameweek), self._season.totals(picks.gameweek - 1)
        positions, played = np.zeros(len(players) + 1, int), np.zeros((len(players) + 1, 1), bool)
        points = {}
        for element in picks.elements:
            player = players[element]
            positions[element], played[element] = player.position, after[player]["minutes"] > before[player]["minutes"]
            points[element] = after[player]["total_points"] - before[player]["total_points"]
        return points, dict(zip(picks.elements, multipliers([picks], positions, played).ravel().tolist(), strict=True))

    def _week(self, gameweek: int) -> _Week:
        while (week := self.first_gameweek + len(self._weeks)) <= gameweek:
            self._weeks[week] = self._decide(week)
        return self._weeks[gameweek]

    def _decide(self, gameweek: int) -> _Week:
        chip, kept = self._chips.get(gameweek), (dict(self._paid), self._bank)
        market = self._season.market(gameweek)
        prices = {element: market[player]["value"] for element, player in self._season.players.items()}
        appeal = {element: self._appeal(element, gameweek) for element in prices}
        moves, hits = [], 0
        if not self._paid:
            for position in self._dice.sample([p for p, count in SQUAD.items() for _ in range(count)], 15):
                self._buy(position, self._bank - 52 * (14 - len(self._paid)), prices, appeal)
            self._free = 1
        else:
            unlimited = chip in (Chip.WILDCARD, Chip.FREE_HIT)
            for sold in sorted(self._paid, key=appeal.__getitem__)[: 8 if unlimited else self._dice.choice([0, 1, 2])]:
                moves.append(self._swap(sold, gameweek, prices, appeal))
            moves = [move for move in moves if move.sold != move.bought]
            if not unlimited:
                hits = max(0, len(moves) - self._free)
                self._free = min(MOST_FREE_TRANSFERS, max(0, self._free - len(moves)) + 1)
        order = self._line_up(appeal)
        captain, vice = sorted(order[1:STARTERS], key=lambda element: -appeal[element] * prices[element])[:2]
        picks = Picks(gameweek, order, captain, vice, chip, hits * HIT, self._bank)
        if chip == Chip.FREE_HIT:
            self._paid, self._bank = kept
        return _Week(picks, moves)

    def _appeal(self, element: int, gameweek: int) -> float:
        season, player = self._season, self._season.players[element]
        fit = not season.absence(player, season.calendar.deadline(gameweek))
        return fit * season.market(gameweek)[player]["selected"] * self._dice.uniform(0.3, 1)

    def _swap(self, sold: int, gameweek: int, prices: dict[int, int], appeal: dict[int, float]) -> Transfer:
        before = dict(self._paid), self._bank
        sold_for = selling_price(self._paid.pop(sold), prices[sold])
        self._bank += sold_for
        bought = self._buy(self._season.players[sold].position, self._bank, prices | {sold: sold_for}, appeal)
        if bought == sold:
            self._paid, self._bank = before
        return Transfer(gameweek, bought, prices[bought], sold, sold_for)

    def _buy(self, position: int, limit: int, prices: dict[int, int], appeal: dict[int, float]) -> int:
        players = self._season.players
        clubs = Counter(players[element].club for element in self._paid)
        options = [
            element
            for element, player in players.items()
            if player.position == position and element not in self._paid and clubs[player.club] < MOST_FROM_A_CLUB
        ]
        element = max(options, key=lambda option: (min(0, limit - prices[option]), appeal[option]))
        self._paid[element] = prices[element]
        self._bank -= prices[element]
        return element

    def _line_up(self, appeal: dict[int, float]) -> tuple[int, ...]:
        players = self._season.players
        ranked = sorted(self._paid, key=lambda element: -appeal[element])
        lines = {position: [e for e in ranked if players[e].position == position] for position in SQUAD}
        core = [element for position, fewest in FEWEST_STARTERS.items() for element in lines[position][:fewest]]
        (spare_keeper,) = next(iter(lines.values()))[1:]
        rest = [element for element in ranked if element not in core and element != spare_keeper]
        room = STARTERS - len(core)
        return (*sorted(core + rest[:room], key=lambda e: players[e].position), spare_keeper, *rest[room:])
