"""What FPL publishes about players, clubs, gameweeks and matches. Money is in tenths of a million."""

from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum, StrEnum


class Position(IntEnum):
    GKP = 1
    DEF = 2
    MID = 3
    FWD = 4


class Status(StrEnum):
    AVAILABLE = "a"
    DOUBTFUL = "d"
    INJURED = "i"
    SUSPENDED = "s"
    DEPARTED = "u"
    INELIGIBLE = "n"


class Chip(StrEnum):
    WILDCARD = "wildcard"
    FREE_HIT = "freehit"
    BENCH_BOOST = "bboost"
    TRIPLE_CAPTAIN = "3xc"

    @property
    def label(self) -> str:
        return self.name.replace("_", " ").title()


@dataclass(frozen=True, slots=True)
class Club:
    code: int  # The same in every season, unlike FPL's club id, which never leaves the feeds.
    name: str
    short_name: str


@dataclass(frozen=True, slots=True)
class Totals:
    """A player's season so far. Before the first deadline, FPL shows last season's."""

    points: int = 0
    minutes: int = 0
    starts: int = 0
    goals: int = 0
    assists: int = 0
    expected_goals: float = 0
    expected_assists: float = 0


@dataclass(frozen=True, slots=True)
class Player:
    element: int  # This season's id.
    code: int  # The same in every season.
    name: str  # FPL's `web_name`, which is not unique.
    club: int
    position: Position
    price: int
    full_name: str = ""
    known_name: str = ""
    price_rise: int = 0  # Since the season began.
    price_change: int = 0  # Since the last deadline.
    price_pressure: float | None = None  # FPL's own predictor: the price moves at +100 or -100.
    ownership: float = 0  # Per cent.
    transfers_in: int = 0  # So far, for the coming deadline.
    transfers_out: int = 0
    status: Status = Status.AVAILABLE
    chance: int | None = None  # Of playing next round, in per cent.
    news: str = ""
    news_added: datetime | None = None
    penalty_order: int | None = None
    fpl_xp: float = 0  # FPL's own forecast for the next gameweek.
    totals: Totals = Totals()

    @property
    def flagged(self) -> bool:
        return self.status != Status.AVAILABLE

    @property
    def ruled_out(self) -> bool:
        return self.status not in (Status.AVAILABLE, Status.DOUBTFUL) or self.chance == 0


@dataclass(frozen=True, slots=True)
class Gameweek:
    number: int
    deadline: datetime
    final: bool = False  # Finished, with its data checked.
    current: bool = False  # FPL has switched to it, which can lag the deadline by most of an hour.
    average: int = 0


@dataclass(frozen=True, slots=True)
class Tally:
    """A player's running total of one stat in one match."""

    stat: str
    element: int
    value: int
    home: bool  # The player's own side, for own goals too.


@dataclass(frozen=True, slots=True)
class Fixture:
    id: int
    home: int
    away: int
    gameweek: int | None  # None, like the kick-off, while it is postponed.
    kickoff: datetime | None
    started: bool = False
    ended: bool = False  # The final whistle has gone.
    settled: bool = False  # Bonus and stats are confirmed.
    minutes: int = 0
    home_goals: int | None = None
    away_goals: int | None = None
    tallies: tuple[Tally, ...] = ()

    def opponent_of(self, club: int) -> int:
        return self.away if club == self.home else self.home


@dataclass(frozen=True, slots=True)
class ChipWindow:
    chip: Chip
    first: int
    last: int


@dataclass(frozen=True, slots=True)
class Month:
    name: str
    first: int
    last: int
