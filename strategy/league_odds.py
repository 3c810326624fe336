"""Each manager's chance of winning the gameweek and the season."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.leagues import Pairing
from game.live import Live, matches_left
from game.managers import Picks
from game.points import PointsForecast
from game.seasons import LAST_GAMEWEEK
from game.simulation import DRAWS
from game.snapshot import Snapshot
from strategy.drift import KEPT_NEXT_WEEK, WEEKLY_SPREAD, future, likely_team, own_spread
from strategy.lineup import expected_points
from strategy.standings import Standing
from strategy.team_draws import NOT_STARTED, gameweek_scores

PODIUM = 3
_FOR_A_MEAN = 300
_AT_A_TIME = 400  # Draws, to keep a big league small in memory.


@dataclass(frozen=True)
class Race:
    """A league at one moment. The week at stake is the table's own while it has matches left, and then the next."""

    rows: Sequence[Standing]
    squads: Mapping[int, Picks]  # By entry, with Free Hits undone.
    seen: int  # The table's gameweek.
    live: Live
    forecast: PointsForecast
    snapshot: Snapshot
    last: int = LAST_GAMEWEEK

    @property
    def handed_in(self) -> bool:
        """Whether the teams for the week at stake are known."""
        return bool(matches_left(self.snapshot, self.seen)) or self.seen == self.last

    @property
    def gameweek(self) -> int:
        return self.seen + (not self.handed_in)

    @cached_property
    def teams(self) -> list[Picks | None]:
        """For the week at stake, by row: as handed in, or else each squad's best eleven."""
        if self.handed_in:
            return [row.picks for row in self.rows]
        xp = expected_points(self.snapshot.players.values(), self.forecast, self.gameweek)
        squads = (self.squads.get(row.member.entry) for row in self.rows)
        return [squad and likely_team(squad, xp, self.snapshot, self.gameweek) for squad in squads]


@dataclass(frozen=True)
class Odds:
    week: float
    season: float
    podium: float
    points: float  # Expected in the week at stake, after hits.
    total: float  # Expected at the end of the season.


def league_odds(race: Race, draws: int = DRAWS) -> list[Odds]:
    """In the order of the rows. Those who finish level share the win."""
    sums = np.zeros((5, len(race.rows)))
    for week, season in race_draws(race, draws):
        bronze = np.partition(season.T, -min(PODIUM, len(season)))[:, -min(PODIUM, len(season))]
        sums += [figure.sum(axis=1) for figure in (_wins(week), _wins(season), season >= bronze, week, season)]
    return [Odds(*figures) for figures in (sums / draws).T.tolist()]


def pairing_odds(race: Race, pairings: Sequence[Pairing], draws: int = DRAWS) -> list[tuple[float, float, float]]:
    """The chances that the first team wins, draws and loses. FPL's average is taken to move with the league's own."""
    index: dict[int | None, int] = {None: -1} | {row.member.entry: n for n, row in enumerate(race.rows)}
    first, second = [index[p.first] for p in pairings], [index[p.second] for p in pairings]
    average_so_far = race.snapshot.gameweeks[race.gameweek].average * race.handed_in
    head_start = average_so_far - np.mean([row.net for row in race.rows]) if average_so_far else 0
    counts = np.zeros((3, len(pairings)))
    for week in week_draws(race, draws):
        scores = np.vstack([week, np.rint(week.mean(axis=0) + head_start)])
        margins = scores[first] - scores[second]
        counts += [(margins > 0).sum(axis=1), (margins == 0).sum(axis=1), (margins < 0).sum(axis=1)]
    return [(win, draw, loss) for win, draw, loss in (counts / draws).T.tolist()]


def projected_points(race: Race) -> list[float]:
    """After hits. The draws are centred on each player's expected points, so a few are enough."""
    return list(next(week_draws(race, _FOR_A_MEAN)).mean(axis=1).tolist())


def race_draws(race: Race, draws: int) -> Iterator[tuple[NDArray[Any], NDArray[Any]]]:
    """Points in the week at stake and totals at the end, as [team, draw], a few draws at a time."""
    weeks = range(race.gameweek + 1, race.last + 1)
    later = future(race.rows, race.squads, race.forecast, race.snapshot, race.seen, weeks)
    before = np.array([row.before if race.handed_in else row.total for row in race.rows], dtype=np.float32)[:, None]
    rng = np.random.default_rng(race.last)
    for week in week_draws(race, draws):
        yield week, before + week + later.draw(week.shape[1], rng)


def week_draws(race: Race, draws: int) -> Iterator[NDArray[np.float32]]:
    """Points after hits in the week at stake, as [team, draw], a few draws at a time."""
    rows, snapshot, rng = race.rows, race.snapshot, np.random.default_rng([race.gameweek, race.seen])
    teams = race.teams
    known, live = np.array([team is not None for team in teams]), race.live if race.handed_in else NOT_STARTED
    scores = gameweek_scores([t for t in teams if t], race.forecast, snapshot, race.gameweek, live, draws)
    so_far, hits = np.array([(row.points, row.hit_cost) for row in rows], np.float32).T[..., None] * race.handed_in
    # A team that cannot be seen gains what the others do, give or take. One that does not exist yet gains nothing.
    playing = np.array([row.official or not race.handed_in for row in rows])[~known, None]
    share_left = len(matches_left(snapshot, race.gameweek)) / max(len(snapshot.fixtures_in(race.gameweek)), 1)
    for start in range(0, draws, _AT_A_TIME):
        some = scores[:, start : start + _AT_A_TIME].astype(np.float32)
        week = np.empty((len(rows), some.shape[1]), dtype=np.float32)
        usual = some.mean(axis=0)
        if not race.handed_in:
            moves = rng.standard_normal(some.shape, dtype=np.float32) * own_spread(KEPT_NEXT_WEEK)
            some = usual + KEPT_NEXT_WEEK * (some - usual) + moves
        luck = rng.standard_normal((len(playing), len(usual))) * WEEKLY_SPREAD * share_left**0.5
        week[known], week[~known] = some, so_far[~known] + playing * (usual - so_far[known].mean() + luck)
        yield np.rint(week - hits)


def _wins(scores: NDArray[Any]) -> NDArray[Any]:
    top = scores == scores.max(axis=0)
    return np.asarray(top / top.sum(axis=0, dtype=np.float32))
