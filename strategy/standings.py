"""A league's table in one gameweek, worked out from the teams as they were handed in."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.leagues import DRAW, WIN, League, Member, Pairing
from game.live import Live, latest_gameweek, matches_left, points_so_far
from game.managers import GameweekResult, Picks
from game.records import Chip
from game.snapshot import Snapshot
from game.squads import STARTERS, multipliers


@dataclass(eq=False)
class Standing:
    member: Member
    picks: Picks | None  # None if he had no team, or FPL does not show it.
    past: Sequence[GameweekResult]  # The league's earlier gameweeks.
    before: int  # His total in the league before this gameweek.
    transfers: int  # FPL's tie-break: the fewer the better.
    points: int = 0  # Before hits.
    hit_cost: int = 0
    counts: dict[int, int] = field(default_factory=dict)  # By element: how many times his points count just now.
    left: int = 0  # Players who count and have a match to finish.
    official: bool = False  # The points are FPL's own figure, as they could not be worked out.
    rank: int = 0
    last_rank: int = 0  # 0 if he had none.
    total: int = 0

    @property
    def net(self) -> int:
        return self.points - self.hit_cost

    @property
    def armband(self) -> int | None:
        """Whoever has it just now: nobody, if neither the captain nor his deputy can play."""
        return next((element for element, count in self.counts.items() if count > 1), None)

    @property
    def substitutes(self) -> list[int]:
        """Those who come on as it stands."""
        bench = self.picks.elements[STARTERS:] if self.picks and self.picks.chip != Chip.BENCH_BOOST else ()
        return [element for element in bench if self.counts.get(element)]

    @property
    def scored(self) -> bool:
        return bool(self.picks or self.past or self.official)


def standings(
    league: League,
    snapshot: Snapshot,
    gameweek: int,
    picks: Mapping[int, Picks],
    results: Mapping[int, Sequence[GameweekResult]],
    live: Live | None,
) -> list[Standing]:
    """By total, the leader first. `picks` and `results` are by entry."""
    latest = gameweek == latest_gameweek(snapshot)
    rows = []
    for member in league.members:
        row = _before_the_matches(league, member, gameweek, picks.get(member.entry), results.get(member.entry, ()))
        listed = latest and member.rank and not league.head_to_head
        if listed and member.entry not in results:
            row.before = member.total - member.points + row.hit_cost
        if row.picks and live:
            row.official = False
        elif listed:  # FPL's table is fresher than the manager's own pages.
            row.official, row.points = True, member.total - row.before + row.hit_cost
        rows.append(row)
    if live:
        _score([row for row in rows if row.picks], snapshot, gameweek, live)
    return _ranked(rows, counts=gameweek >= league.first_gameweek)


def ranks(keys: Sequence[Any]) -> list[int]:
    """The lowest key is first, and equal keys share a rank."""
    first = {key: place for place, key in reversed(list(enumerate(sorted(keys), 1)))}
    return [first[key] for key in keys]


def position_table(snapshot: Snapshot, teams: Iterable[Picks]) -> NDArray[np.int8]:
    """By element. It is 0 for a player who is newer than the snapshot."""
    table = np.zeros(max([*snapshot.players, *(max(team.elements) for team in teams)]) + 1, dtype=np.int8)
    table[list(snapshot.players)] = [player.position for player in snapshot.players.values()]
    return table


@dataclass(frozen=True)
class Record:
    """A line of a head-to-head table."""

    row: Standing
    won: int
    drawn: int
    lost: int
    scored: int

    @property
    def league_points(self) -> int:
        return WIN * self.won + DRAW * self.drawn


def head_to_head_table(
    league: League, gameweek: int, rows: Sequence[Standing], pairings: Sequence[Pairing], average: int
) -> list[Record]:
    """FPL's table, with the gameweek's matches as they stand if it has yet to take them in."""
    net: dict[int | None, int] = {None: average} | {row.member.entry: row.net for row in rows}
    margins = {
        entry: net[entry] - net[other]
        for pairing in pairings
        for entry, other in ((pairing.first, pairing.second), (pairing.second, pairing.first))
        if not pairing.knockout and entry in net and other in net
    }
    records = []
    for row in rows:
        member = row.member
        record = Record(row, member.won, member.drawn, member.lost, member.total)
        if member.entry in margins and member.won + member.drawn + member.lost <= gameweek - league.first_gameweek:
            margin = margins[member.entry]
            outcomes = member.won + (margin > 0), member.drawn + (margin == 0), member.lost + (margin < 0)
            record = Record(row, *outcomes, member.total + row.net)
        records.append(record)
    return sorted(records, key=lambda record: (-record.league_points, -record.scored))


def _before_the_matches(
    league: League, member: Member, gameweek: int, picks: Picks | None, results: Sequence[GameweekResult]
) -> Standing:
    past = [week for week in results if league.first_gameweek <= week.gameweek < gameweek]
    before, transfers = sum(week.points - week.hit_cost for week in past), sum(week.transfers for week in past)
    row = Standing(member, picks, past, before, transfers)
    if this := next((week for week in reversed(results) if week.gameweek == gameweek), None):
        row.points, row.hit_cost, row.official = this.points, this.hit_cost, True
        row.transfers += this.transfers
    if picks:
        row.hit_cost = picks.hit_cost
    return row


def _score(rows: Sequence[Standing], snapshot: Snapshot, gameweek: int, live: Live) -> None:
    teams = [row.picks for row in rows if row.picks]
    if not teams:
        return
    clubs = {club for match in matches_left(snapshot, gameweek) for club in (match.home, match.away)}
    to_play = {element for element, player in snapshot.players.items() if player.club in clubs}
    positions, points = position_table(snapshot, teams), points_so_far(live, snapshot, gameweek)
    played = np.isin(np.arange(len(positions)), [*live.scores, *to_play])
    counts = multipliers(teams, positions, played[:, None])[..., 0].T.tolist()
    for row, team, times in zip(rows, teams, counts, strict=True):
        row.counts = dict(zip(team.elements, times, strict=True))
        row.points = sum(points[element] * count for element, count in row.counts.items())
        row.left = sum(element in to_play for element, count in row.counts.items() if count)


def _ranked(rows: list[Standing], *, counts: bool) -> list[Standing]:
    for row in rows:
        row.total = row.before + row.net if counts else 0
    for row, rank in zip(rows, ranks([(not row.scored, -row.total, row.transfers) for row in rows]), strict=True):
        row.rank = rank
    earlier = [row for row in rows if row.past]
    keys = [(-row.before, sum(week.transfers for week in row.past)) for row in earlier]
    for row, rank in zip(earlier, ranks(keys), strict=True):
        row.last_rank = rank
    return sorted(rows, key=lambda row: row.rank)
