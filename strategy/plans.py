"""What the planner is asked, what it answers, and what a plan is worth."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from game.managers import Picks
from game.points import PointsForecast
from game.records import Chip, Player
from game.seasons import LAST_GAMEWEEK
from game.snapshot import Snapshot
from game.squads import HIT, STARTERS
from game.teams import Team, free_transfers_after
from strategy.lineup import best_eleven, eleven_points, expected_points

TIE_BREAK = 0.01  # The cost of any move, so that none is made for nothing.
Points = Mapping[int, Mapping[int, float]]  # Expected, by gameweek and then by element.


@dataclass(frozen=True)
class Weights:
    """What a plan is judged by, besides its eleven's expected points."""

    discount: float = 0.85  # Each gameweek counts this much of the one before, as plans change with the news.
    first_sub: float = 0.45  # The share of his expected points that counts.
    bench: float = 0.12  # The same for the other three.
    free_transfer: float = 2.5  # Points that a banked one is worth.
    caution: float = 1.0  # Points that a hit must gain on top of its cost.


@dataclass(frozen=True)
class Question:
    season: str
    players: Mapping[int, Player]
    xp: Points  # The plan covers its gameweeks.
    team: Team
    chips: Mapping[int, Chip] = field(default_factory=dict)  # By gameweek. In a Free Hit's week the squad sits out.
    keep: frozenset[int] = frozenset()  # In the squad in every week, whether owned now or not.
    avoid: frozenset[int] = frozenset()  # In it in none.
    most_hits: int | None = None
    later_moves: bool = True  # Whether transfers may be made after the first week.
    weights: Weights = Weights()

    @property
    def gameweeks(self) -> list[int]:
        return list(self.xp)

    def over(self, gameweeks: Sequence[int]) -> "Question":
        return replace(self, xp={gameweek: self.xp[gameweek] for gameweek in gameweeks})

    def is_unlimited(self, gameweek: int) -> bool:
        return self.chips.get(gameweek) == Chip.WILDCARD or (not self.team.paid and gameweek == self.gameweeks[0])

    def discount(self, gameweek: int) -> float:
        return self.weights.discount ** (gameweek - self.gameweeks[0])

    def shares(self, gameweek: int) -> tuple[float, float, float, float]:
        """How much of a player's points count: as a starter, again as captain, as first sub, and lower on the bench."""
        chip, weights = self.chips.get(gameweek), self.weights
        if chip == Chip.FREE_HIT:
            return 0, 0, 0, 0
        bench = (1.0, 1.0) if chip == Chip.BENCH_BOOST else (weights.first_sub, weights.bench)
        return 1, 2 if chip == Chip.TRIPLE_CAPTAIN else 1, *bench

    def saving_value(self, gameweek: int) -> float:
        """The worth of each free transfer held after a gameweek. In all, it puts a price on using one."""
        if gameweek == LAST_GAMEWEEK:
            return 0
        later = 0 if gameweek == self.gameweeks[-1] else self.discount(gameweek + 1)
        return self.weights.free_transfer * (self.discount(gameweek) - later)


@dataclass(frozen=True)
class Step:
    picks: Picks  # With the chip, the cost of hits and the bank.
    sell: tuple[int, ...]
    buy: tuple[int, ...]  # Each in the position of the one sold in his place.
    free_transfers: int  # Before the moves.
    points: float  # Expected, with the captain and any chip, before hits.
    team: Team  # As it goes into the next gameweek.


@dataclass(frozen=True)
class Plan:
    steps: tuple[Step, ...]
    value: float  # What the planner maximises.

    @property
    def points(self) -> float:
        """Expected over all its weeks, after hits."""
        return sum(step.points - step.picks.hit_cost for step in self.steps)

    @property
    def squads(self) -> list[tuple[int, ...]]:
        return [step.picks.elements for step in self.steps]


def question_for(team: Team, snapshot: Snapshot, forecast: PointsForecast, gameweeks: Sequence[int]) -> Question:
    xp = {week: {element: forecast.week(element, week).xp for element in snapshot.players} for week in gameweeks[1:]}
    first = expected_points(snapshot.players.values(), forecast, gameweeks[0])
    return Question(snapshot.season, snapshot.players, {gameweeks[0]: first, **xp}, team)


def follow(question: Question, squads: Sequence[Collection[int]]) -> Plan:
    """The plan that holds each of `squads` in turn."""
    players, team, steps, value = question.players, question.team, [], 0.0
    for gameweek, squad in zip(question.gameweeks, squads, strict=True):
        xp, chip = question.xp[gameweek], question.chips.get(gameweek)
        sell, buy = (
            tuple(sorted(side, key=lambda element: (players[element].position, -players[element].price, element)))
            for side in (team.paid.keys() - squad, set(squad) - team.paid.keys())
        )
        free, moved = team.free_transfers, team.with_squad(squad, players)
        hits = 0 if question.is_unlimited(gameweek) else max(0, len(buy) - free)
        picks = best_eleven([players[element] for element in squad], xp, gameweek)
        picks = replace(picks, chip=chip, hit_cost=HIT * hits, bank=moved.bank)
        team = replace(
            moved,
            free_transfers=free_transfers_after(question.season, gameweek, free, len(buy), chip),
            chips_played=team.chips_played | ({gameweek: chip} if chip else {}),
        )
        steps.append(Step(picks, sell, buy, free, points_with_chip(picks, xp), team))
        cost = hits * (HIT + question.weights.caution)
        value += question.discount(gameweek) * (week_value(question, picks) - cost)
        value += question.saving_value(gameweek) * team.free_transfers - TIE_BREAK * len(buy)
    return Plan(tuple(steps), value)


def do_nothing(question: Question) -> Plan:
    return follow(question, [question.team.paid] * len(question.gameweeks))


def points_with_chip(picks: Picks, xp: Mapping[int, float]) -> float:
    extra = {Chip.TRIPLE_CAPTAIN: (picks.captain,), Chip.BENCH_BOOST: picks.elements[STARTERS:]}
    return eleven_points(picks, xp) + sum(xp[element] for element in (extra.get(picks.chip, ()) if picks.chip else ()))


def week_value(question: Question, picks: Picks) -> float:
    """Expected points with the bench's share, undiscounted and before hits."""
    xp, (starter, captain, first_sub, bench) = question.xp[picks.gameweek], question.shares(picks.gameweek)
    shares = [starter] * STARTERS + [bench, first_sub, bench, bench]
    return captain * xp[picks.captain] + sum(share * xp[e] for share, e in zip(shares, picks.elements, strict=True))
