"""A gameweek's points as they stand, and how settled they are."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from game.records import Fixture
from game.scoring import bonus_points
from game.snapshot import Snapshot

_BONUS_FROM = 30  # Minutes. Any earlier, half of the pitch is level on BPS.


class Stage(StrEnum):
    LIVE = "live"  # A match is in play.
    PROVISIONAL = "provisional"
    FINAL = "final"


@dataclass(frozen=True, slots=True)
class Score:
    """One player's gameweek so far."""

    points: int
    minutes: dict[int, int]  # By fixture.


@dataclass(frozen=True, eq=False)
class Live:
    scores: dict[int, Score]  # By element, for those who have played. A card counts as playing.
    with_bonus: frozenset[int] = frozenset()  # The fixtures whose bonus is already inside the points.

    def minutes_in(self, fixture: int) -> dict[int, int]:
        return {element: score.minutes[fixture] for element, score in self.scores.items() if fixture in score.minutes}

    @property
    def minutes_played(self) -> int:
        return sum(sum(score.minutes.values()) for score in self.scores.values())


def stage_of(snapshot: Snapshot, gameweek: int) -> Stage:
    if snapshot.gameweeks[gameweek].final:
        return Stage.FINAL
    playing = any(match.started and not match.ended for match in snapshot.fixtures_in(gameweek))
    return Stage.LIVE if playing else Stage.PROVISIONAL


def latest_gameweek(snapshot: Snapshot) -> int:
    """The latest gameweek whose teams FPL has published, or 0. It lags the deadline by up to an hour."""
    begun = {match.gameweek for match in snapshot.fixtures if match.started}
    return max((n for n, week in snapshot.gameweeks.items() if week.current or week.final or n in begun), default=0)


def matches_left(snapshot: Snapshot, gameweek: int) -> list[Fixture]:
    """Those in play, and those still to kick off."""
    return [match for match in snapshot.fixtures_in(gameweek) if not match.ended]


def points_so_far(live: Live, snapshot: Snapshot, gameweek: int) -> Counter[int]:
    """By element. Since 2026-27 FPL projects bonus itself, so it is added only where FPL has not."""
    points = Counter({element: score.points for element, score in live.scores.items()})
    for match in snapshot.fixtures_in(gameweek):
        if not match.settled and match.id not in live.with_bonus:
            minutes = max(live.minutes_in(match.id).values(), default=0)
            points.update(bonus_in(match) if minutes >= _BONUS_FROM else {})
    return points


def bonus_in(match: Fixture) -> dict[int, int]:
    """By element, the most first: FPL's own if it shows any, or else what the BPS so far would earn."""
    bonus, bps = tally_of(match, "bonus"), tally_of(match, "bps")
    if not bonus and len(bps) >= 3 and match.minutes >= _BONUS_FROM:
        bonus = Counter(dict(zip(bps, bonus_points(np.array(list(bps.values()))).tolist(), strict=True)))
    return dict((+bonus).most_common())


def tally_of(match: Fixture, stat: str, home: bool | None = None) -> Counter[int]:
    """By element, for one side or both."""
    return Counter({t.element: t.value for t in match.tallies if t.stat == stat and home in (None, t.home)})


def score_of(match: Fixture) -> tuple[int, int]:
    """In play it is counted from the scorers, whom FPL lists before it changes its score."""
    if match.ended:
        return match.home_goals or 0, match.away_goals or 0
    home, away = (
        tally_of(match, "goals_scored", side).total() + tally_of(match, "own_goals", not side).total()
        for side in (True, False)
    )
    return home, away
