"""The public record: each frozen forecast beside what happened."""

from dataclasses import dataclass

from game.accuracy import TOP, rmse, top_ten
from game.forecast import Frozen
from game.scoring import HAUL
from game.snapshot import Snapshot
from storage.cache import Cache
from storage.records import Records
from storage.results import Result, gameweek_results


@dataclass(frozen=True)
class Pick:
    element: int
    xp: float
    fpl_xp: float
    points: int


@dataclass(frozen=True)
class Scored:
    gameweek: int
    players: int
    rmse: float
    fpl_rmse: float
    top_ten: float
    fpl_top_ten: float
    expected: dict[str, float]  # How many players should have played, scored and hauled.
    happened: dict[str, int]
    picks: tuple[Pick, ...]


class TrackRecord:
    def __init__(self, records: Records, cache: Cache) -> None:
        self._records, self._cache = records, cache
        self._scored: dict[tuple[str, int], Scored] = {}  # A final gameweek never changes.

    async def scored(self, snapshot: Snapshot) -> list[Scored]:
        """The season's final gameweeks that have a frozen forecast, and all of whose matches have been imported."""
        season, weeks = snapshot.season, []
        for gameweek in await self._records.frozen_gameweeks(season):
            if not snapshot.gameweeks[gameweek].final:
                continue
            matches = len(snapshot.fixtures_in(gameweek))
            if (season, gameweek) not in self._scored and (
                results := await gameweek_results(self._cache, season, gameweek, matches)
            ):
                frozen = await self._records.frozen(season, gameweek)
                self._scored[season, gameweek] = _score(gameweek, list(frozen.values()), results)
            if week := self._scored.get((season, gameweek)):
                weeks.append(week)
        return weeks


def _score(gameweek: int, frozen: list[Frozen], results: dict[int, Result]) -> Scored:
    real = [results.get(player.element, Result(0, 0, 0)) for player in frozen]
    points, ours, theirs = [r.points for r in real], [p.xp for p in frozen], [p.fpl_xp for p in frozen]
    picks = [Pick(p.element, p.xp, p.fpl_xp, r.points) for p, r in zip(frozen, real, strict=True)]
    events = {
        "played": (sum(p.p_play for p in frozen), sum(r.minutes > 0 for r in real)),
        "scored": (sum(p.p_goal for p in frozen), sum(r.goals > 0 for r in real)),
        "hauled": (sum(p.p_haul for p in frozen), sum(r.points >= HAUL for r in real)),
    }
    return Scored(
        gameweek=gameweek,
        players=len(frozen),
        rmse=rmse(ours, points),
        fpl_rmse=rmse(theirs, points),
        top_ten=top_ten(ours, points),
        fpl_top_ten=top_ten(theirs, points),
        expected={name: said for name, (said, _) in events.items()},
        happened={name: seen for name, (_, seen) in events.items()},
        picks=tuple(reversed(sorted(picks, key=lambda pick: pick.xp)[-TOP:])),
    )
