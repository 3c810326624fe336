"""The weeks whose teams are not known yet: squads drift together, and each manager makes moves of his own.

The constants were measured on a real league: see docs/leagues.md.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game.managers import Picks
from game.points import PointsForecast
from game.snapshot import Snapshot
from game.squads import STARTERS
from strategy.lineup import best_eleven
from strategy.standings import Standing

KEPT_NEXT_WEEK = 0.8  # How much of the luck of today's best eleven its manager still has at the next deadline.
KEPT_EACH_WEEK = 0.91  # And of that, at each deadline after.
WEEKLY_SPREAD = 12.3  # Points: how far a manager's week falls from the league's, by luck alone.
_SQUAD_SPREAD = 11.6  # The same for a squad that is left alone.
_EDGE_KEPT = 0.9  # Of a squad's lead in expected points, each week.
_FORM_WEEKS = 40  # A lead in past points is believed as if this many average weeks came before it.
_SKILL_SPREAD = 3  # Points a week by which a manager may be better or worse than all of that suggests.
_VARIANCE_PER_POINT = 2.9  # Of a player's week, for each expected point.


@dataclass(frozen=True)
class Future:
    """Points over some weeks, by team."""

    mean: NDArray[np.float32]
    stakes: NDArray[np.float32]  # [team, player]: points gained for each standard deviation of a player's luck.
    own_spread: float  # The luck that no two teams share.

    def draw(self, draws: int, rng: np.random.Generator) -> NDArray[np.float32]:
        shared = self.stakes @ rng.standard_normal((self.stakes.shape[1], draws), dtype=np.float32)
        own = rng.standard_normal(shared.shape, dtype=np.float32) * np.float32(self.own_spread)
        return np.asarray(self.mean[:, None] + shared + own)


def own_spread(kept: float) -> float:
    """A manager's luck in one week, beyond that of the share of today's squad that he has kept."""
    return float(np.sqrt(WEEKLY_SPREAD**2 - (kept * _SQUAD_SPREAD) ** 2))


def likely_team(squad: Picks, xp: Mapping[int, float], snapshot: Snapshot, gameweek: int) -> Picks | None:
    """The squad's best eleven, unless it has a player who is newer than the snapshot."""
    if any(element not in snapshot.players for element in squad.elements):
        return None
    return best_eleven([snapshot.players[element] for element in squad.elements], xp, gameweek)


def future(
    rows: Sequence[Standing],
    squads: Mapping[int, Picks],
    forecast: PointsForecast,
    snapshot: Snapshot,
    seen: int,
    weeks: range,
) -> Future:
    """`seen` is the gameweek that `rows` and `squads` are from. A team with no squad is taken to have the usual one."""
    known = [week for week in weeks if week in forecast.weeks]
    xp = {element: forecast.total(element, known) / max(len(known), 1) for element in snapshot.players}
    owned = sorted({element for squad in squads.values() for element in squad.elements if element in xp})
    counts = np.full((len(rows), len(owned)), np.nan, dtype=np.float32)
    for row, count in zip(rows, counts, strict=True):
        if (squad := squads.get(row.member.entry)) and (team := likely_team(squad, xp, snapshot, seen)):
            count[:] = np.bincount(np.searchsorted(owned, [*team.elements[:STARTERS], team.captain]), None, len(owned))
    missing = np.isnan(counts).any(axis=1)
    usual = counts[~missing].sum(axis=0) / max((~missing).sum(), 1)
    counts[missing] = usual
    means = np.array([max(xp[element], 0) for element in owned], dtype=np.float32)
    ahead = np.array(weeks) - seen
    kept = KEPT_NEXT_WEEK * KEPT_EACH_WEEK ** (ahead - 1.0)
    mean = usual @ means * len(weeks) + (counts - usual) @ means * (_EDGE_KEPT**ahead).sum() + _form(rows) * len(weeks)
    stakes = (counts - usual) * np.sqrt(_VARIANCE_PER_POINT * means * (kept**2).sum())
    spread = np.sqrt(sum(own_spread(share) ** 2 for share in kept) + (_SKILL_SPREAD * len(weeks)) ** 2)
    return Future(mean.astype(np.float32), stakes.astype(np.float32), float(spread))


def _form(rows: Sequence[Standing]) -> NDArray[np.float64]:
    """How many points a week better than the league each manager seems to be."""
    played, scored = np.array([len(row.past) for row in rows]), np.array([row.before for row in rows])
    return np.asarray((scored - played * scored.sum() / max(played.sum(), 1)) * (played > 0) / (played + _FORM_WEEKS))
