"""What a league's managers did in a gameweek: who they own, who they moved, and how lucky they were."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from game.forecast import Frozen
from game.managers import Picks
from game.records import Chip
from game.snapshot import Snapshot
from game.squads import STARTERS
from strategy.standings import Standing
from strategy.team_draws import team_scores

_LINE_UPS = 500


@dataclass(frozen=True)
class Moves:
    """Net moves: a player who was sold and bought back is in neither list."""

    row: Standing
    bought: list[int]
    sold: list[int]

    @property
    def unlimited(self) -> bool:
        return bool(self.row.picks and self.row.picks.chip in (Chip.WILDCARD, Chip.FREE_HIT))

    def gain(self, points: Counter[int]) -> int:
        """The new players' points less the old ones', and less the hit."""
        return sum(points[e] for e in self.bought) - sum(points[e] for e in self.sold) - self.row.hit_cost


def net_moves(rows: Iterable[Standing], squads_before: Mapping[int, Picks]) -> list[Moves]:
    moves = []
    for row in rows:
        if row.picks and (before := squads_before.get(row.member.entry)):
            new, old = row.picks.elements, before.elements
            moves.append(Moves(row, [e for e in new if e not in old], [e for e in old if e not in new]))
    return [made for made in moves if made.bought or made.row.hit_cost]


def stakes(team: Picks) -> Counter[int]:
    """By element: how many times his points count if everyone plays."""
    counts = Counter(team.elements if team.chip == Chip.BENCH_BOOST else team.elements[:STARTERS])
    counts[team.captain] += 2 if team.chip == Chip.TRIPLE_CAPTAIN else 1
    return counts


def effective_ownership(teams: Sequence[Picks]) -> dict[int, float]:
    """By element, the highest first: what each of his points adds to the league's average. Benched players have 0."""
    total = Counter({element: 0 for team in teams for element in team.elements})
    for team in teams:
        total.update(stakes(team))
    return {element: count / len(teams) for element, count in total.most_common()}


def expected_by(frozen: Mapping[int, Frozen], teams: Sequence[Picks], snapshot: Snapshot) -> list[float]:
    """What the forecast at the deadline made of each team, before hits, with its bench and vice-captain as cover."""
    xp, p_play = np.zeros((2, max(frozen) + 1, 1), dtype=np.float32)
    for element, player in frozen.items():
        xp[element], p_play[element] = player.xp, player.p_play
    evenly = np.tile((np.arange(_LINE_UPS, dtype=np.float32) + 0.5) / _LINE_UPS, (len(xp), 1))
    played = np.random.default_rng(0).permuted(evenly, axis=1) < p_play
    points = played * (xp / np.maximum(played.mean(axis=1, keepdims=True, dtype=np.float32), 1e-9))
    return list(team_scores(teams, snapshot, points, played).mean(axis=1).tolist())


def swings(own: Picks, others: Sequence[Picks], points: Mapping[int, float]) -> dict[int, float]:
    """By element, the costliest first: the points that each player gains a team on the average of the others."""
    mine, theirs = stakes(own), effective_ownership(others)
    gains = {e: (mine[e] - theirs.get(e, 0)) * points[e] for e in sorted({*mine, *theirs}) if points.get(e, 0) > 0}
    return dict(sorted(gains.items(), key=lambda gain: gain[1]))
