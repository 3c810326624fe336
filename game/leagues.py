"""What FPL publishes about a mini-league."""

from dataclasses import dataclass

MOST_MEMBERS = 1000
PAGE_SIZE = 50
WIN, DRAW = 3, 1  # League points in a head-to-head league.


@dataclass(frozen=True, slots=True)
class Member:
    """The figures are FPL's own, which lag the matches."""

    entry: int
    name: str
    manager: str
    rank: int = 0  # 0 until FPL has scored him in this league.
    points: int = 0  # In the latest gameweek. Head-to-head tables do not have it.
    total: int = 0  # FPL points since the league began.
    won: int = 0
    drawn: int = 0
    lost: int = 0


@dataclass(frozen=True, eq=False)
class League:
    id: int
    name: str
    first_gameweek: int
    members: tuple[Member, ...]  # In FPL's order, with the unscored last.
    head_to_head: bool = False
    cut_short: bool = False  # It has more than MOST_MEMBERS.


@dataclass(frozen=True, slots=True)
class Pairing:
    """A head-to-head match. In a league of odd size, None is the team that always scores FPL's average."""

    first: int
    second: int | None
    knockout: bool = False
