"""What FPL publishes about a manager's team."""

from dataclasses import dataclass
from datetime import datetime

from game.records import Chip


@dataclass(frozen=True, slots=True)
class Entry:
    id: int
    name: str
    manager: str
    first_gameweek: int


@dataclass(frozen=True, slots=True)
class Picks:
    """A team as it was handed in, before automatic substitutions."""

    gameweek: int
    elements: tuple[int, ...]  # The eleven with the keeper first, then the bench with the keeper first.
    captain: int
    vice_captain: int
    chip: Chip | None = None
    hit_cost: int = 0
    bank: int = 0


@dataclass(frozen=True, slots=True)
class GameweekResult:
    gameweek: int
    points: int  # Before hits.
    total: int  # After hits.
    transfers: int  # 0 in a Wildcard or Free Hit week.
    hit_cost: int
    bank: int
    bench_points: int
    chip: Chip | None = None


@dataclass(frozen=True, slots=True)
class Transfer:
    gameweek: int
    bought: int
    bought_for: int
    sold: int
    sold_for: int


@dataclass(frozen=True)
class TeamRecord:
    """All that is needed to rebuild a team, as FPL showed it at one moment."""

    entry: Entry
    fetched_at: datetime
    results: tuple[GameweekResult, ...]
    transfers: tuple[Transfer, ...]
    picks: Picks | None  # The latest outside a Free Hit. None until the team's first deadline.
    opening_prices: dict[int, int]  # By element: what a late joiner paid for those he has had from the start.
