"""Each player's role, named for the cluster that his numbers fall in."""

import pandas as pd

from game.history import History
from game.outlook import Role
from game.records import Position
from game.snapshot import Snapshot
from predictors.roles.clusters import settle_groups, standardise
from predictors.roles.styles import styles

KEEPING = ["saves", "goals_conceded"]
OUTFIELD = [
    "expected_goals", "threat", "expected_assists", "creativity", "clearances_blocks_interceptions", "tackles",
    "recoveries",
]  # fmt: skip
# Where each cluster starts, in standard deviations of the stats above, which keeps its name true from week to week.
# FPL's stats cannot tell a full-back from a holding midfielder, so the name also depends on the listed position.
CLUSTERS = [
    ((-0.7, -0.8, -0.9, -1.2, 1.4, -0.2, 0.0), ("stopper", "holding midfielder", "link forward")),
    ((-0.6, -0.7, -0.3, -0.3, 0.4, 1.2, 0.8), ("ball-winning defender", "holding midfielder", "link forward")),
    ((-0.3, -0.4, 0.5, 0.5, -0.1, 0.6, 0.5), ("creative defender", "all-round midfielder", "link forward")),
    ((0.8, 1.0, 1.5, 1.4, -1.0, -0.3, 0.4), ("creative defender", "playmaker", "link forward")),
    ((0.6, 0.8, 0.3, 0.4, -0.9, -0.7, -0.4), ("creative defender", "goalscoring midfielder", "link forward")),
    ((1.8, 1.5, -0.8, -0.5, -0.9, -1.4, -1.5), ("creative defender", "goalscoring midfielder", "striker")),
]
USUAL = {
    Position.GKP: "goalkeeper",
    Position.DEF: "stopper",
    Position.MID: "all-round midfielder",
    Position.FWD: "striker",
}
KNOWN_MINUTES = 360
FEWEST_REGULARS = 60
# A defender plays like an attacker when he is expected to score and assist more than this share of midfielders.
ATTACKING_SHARE = 1 / 3


def assign(history: History, snapshot: Snapshot) -> dict[int, Role]:
    players = snapshot.players.values()
    squads = pd.DataFrame(
        [(p.element, p.position, p.price - p.price_rise) for p in players],
        index=[p.code for p in players],
        columns=["element", "position", "price"],
    )
    rows = history.appearances[history.appearances.minutes > 0]
    squads["known"] = rows.groupby("code").minutes.sum().reindex(squads.index, fill_value=0) >= KNOWN_MINUTES
    squads["name"], squads["attacking"] = squads.position.map(USUAL), False
    keepers, outfield = squads[squads.position == Position.GKP], squads[squads.position != Position.GKP]
    keeping = standardise(styles(rows, keepers, KEEPING, snapshot.taken_at), keepers.known)
    rates = styles(rows, outfield, OUTFIELD, snapshot.taken_at)
    playing = standardise(rates, outfield.known)
    if outfield.known.sum() >= FEWEST_REGULARS and not playing.empty:
        outfield = outfield.assign(name=_names(playing, outfield), attacking=_attacking_defenders(rates, outfield))
    return {**_roles(keepers, keeping), **_roles(outfield, playing)}


def _names(playing: pd.DataFrame, outfield: pd.DataFrame) -> list[str]:
    start = pd.DataFrame([centre for centre, _ in CLUSTERS], columns=OUTFIELD)
    clusters = settle_groups(playing, outfield.known, start)
    return [
        CLUSTERS[cluster][1][position - Position.DEF]
        for cluster, position in zip(clusters, outfield.position, strict=True)
    ]


def _attacking_defenders(rates: pd.DataFrame, outfield: pd.DataFrame) -> "pd.Series[bool]":
    involvement = (rates.filter(like="expected_") ** 2).sum(axis=1)
    bar = involvement[outfield.known & (outfield.position == Position.MID)].quantile(ATTACKING_SHARE)
    return outfield.known & (outfield.position == Position.DEF) & (involvement > bar)


def _roles(squads: pd.DataFrame, playing: pd.DataFrame) -> dict[int, Role]:
    names = squads["name"].mask(squads.attacking, "attacking defender")
    vectors = map(tuple, playing.fillna(0).round(2).to_numpy().tolist())
    roles = map(Role, names, vectors, squads.known.tolist(), squads.attacking.tolist())
    return dict(zip(squads.element.tolist(), roles, strict=True))
