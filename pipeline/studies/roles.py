"""The role study: do four clusters of players' stats find goalkeepers, defenders, midfielders and forwards?"""

from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.cluster import AgglomerativeClustering, KMeans
from sklearn.decomposition import PCA
from sklearn.metrics import davies_bouldin_score, silhouette_score
from sklearn.preprocessing import minmax_scale

from game.errors import Problem
from game.records import Position
from pipeline.settings import Settings
from pipeline.studies import stat_lines
from pipeline.studies.archive import read_past
from pipeline.studies.report import Report
from predictors.ratings.scale import DEFENDING
from predictors.roles.clusters import find_groups, standardise, steady_rate
from predictors.roles.styles import PRIOR_NINETIES

GROUPS = len(Position)
REGULAR_STARTS, FEWEST_REGULARS = 5, 20
TUNED_BEFORE = "2016-17"  # Our features for WhoScored's data were chosen on the seasons before it.
OURS = "Ours: rates and a Gaussian mixture"
Labels = NDArray[np.int64]


def run(report: Report, settings: Settings, data: Path | None) -> None:
    if data:
        source = stat_lines.from_whoscored(data)
    else:
        past = read_past(settings)
        source = stat_lines.from_archive(past, sorted(set(past.history.appearances.dropna(subset=DEFENDING).season)))
        report.note(
            f"The archive's seasons with defensive actions: {', '.join(source.rows.season.unique()) or 'none'}."
        )
    starts = source.rows[source.rows.started]
    styles, groups = _ours(starts, per_touch=bool(data))
    # The mean of each normalised feature. On the archive these are all FPL's columns: its 13 say little of defending.
    features = source.chosen if data else source.every
    prototypes = minmax_scale(starts.groupby("code")[features].mean().fillna(0))
    spaces = {"": prototypes, "PCA(4) and ": PCA(4, random_state=0).fit_transform(prototypes)}
    methods = {"K-means": KMeans(GROUPS, n_init=10, random_state=0), "agglomerative": AgglomerativeClustering(GROUPS)}
    found = {
        prefix + name: (space, method.fit_predict(space))
        for name, method in methods.items()
        for prefix, space in spaces.items()
    }
    found[OURS] = (styles.to_numpy(), groups)
    positions = _positions(starts)
    table = pd.DataFrame(
        [
            (
                name[0].upper() + name[1:],
                purity(labels, positions),
                davies_bouldin_score(space, labels),
                silhouette_score(space, labels),
            )
            for name, (space, labels) in found.items()
        ],
        columns=["Method", "Purity (%)", "Davies-Bouldin", "Silhouette"],
    )
    report.table("clusters", f"Four clusters of the {len(positions):,} players who started a match", table)
    named = positions.map(lambda position: Position(position).name)
    report.table(
        "our-clusters",
        "Our clusters, by position",
        pd.crosstab(groups + 1, named.to_numpy(), rownames=["Cluster"]).reset_index(),
    )
    later = starts[starts.season >= TUNED_BEFORE]
    if data and 0 < len(later) < len(starts):
        unseen = purity(_ours(later, per_touch=True)[1], _positions(later))
        report.note(
            f"On the matches from {TUNED_BEFORE} on alone, which played no part in its design, ours has {unseen:.1f}%."
        )
    # Named for their commonest position, so that both maps give it the same colour.
    names = {group: f"Mostly {named[groups == group].mode()[0]} (cluster {group + 1})" for group in set(groups)}
    clusters = pd.Series(groups).map(names)
    _draw_map(report, styles, {"By position": named.to_numpy(), "By our cluster": clusters.to_numpy()})


def purity(groups: Labels, positions: "pd.Series[int]") -> float:
    """The share of players, in per cent, who have their group's commonest position."""
    return float(100 * pd.crosstab(groups, positions.to_numpy()).max(axis=1).sum() / len(positions))


def _positions(starts: pd.DataFrame) -> "pd.Series[int]":
    return starts.groupby("code").position.agg(lambda played: played.mode()[0])


def _ours(starts: pd.DataFrame, *, per_touch: bool) -> tuple[pd.DataFrame, Labels]:
    totals = starts.select_dtypes("float32").astype(float).assign(matches=1.0).groupby(starts.code).sum()
    regulars = totals.matches >= REGULAR_STARTS
    if regulars.sum() < FEWEST_REGULARS:
        raise Problem(f"The role study needs {FEWEST_REGULARS} players with {REGULAR_STARTS} starts or more.")
    styles = standardise(_whoscored_styles(totals) if per_touch else _fpl_styles(totals), regulars).fillna(0)
    return styles, find_groups(styles, regulars, GROUPS)


def _whoscored_styles(totals: pd.DataFrame) -> pd.DataFrame:
    """Mostly per touch, so that a side's share of the ball does not decide its players' clusters."""
    touches, duels = totals.touches, totals.aerial_won + totals.aerial_lost
    # What is left is mostly clearances, interceptions and throw-ins.
    other = (touches - totals.total_pass - totals.total_scoring_att - totals.total_tackle - totals.won_contest).clip(
        lower=0
    )
    per_touch = ("total_scoring_att", "aerial_lost", "total_tackle", "fouls")
    return pd.DataFrame(
        {
            **{stat: steady_rate(totals[stat], touches, prior=50) for stat in per_touch},
            "keeping": steady_rate(totals.saves + totals.good_high_claim, touches, prior=0),
            "aerial_share": steady_rate(totals.aerial_won, duels, prior=6),
            "touches": steady_rate(touches, totals.matches, prior=1),
            "other_touches": steady_rate(other, totals.matches, prior=1),
        }
    )


def _fpl_styles(totals: pd.DataFrame) -> pd.DataFrame:
    nineties = totals.minutes / 90
    rates = {
        stat: steady_rate(totals[stat], nineties, PRIOR_NINETIES / 4) for stat in ["threat", "creativity", *DEFENDING]
    }
    return pd.DataFrame({**rates, "saves": steady_rate(totals.saves, nineties, prior=0)})


def _draw_map(report: Report, styles: pd.DataFrame, colourings: dict[str, np.ndarray]) -> None:
    points = PCA(2, random_state=0).fit_transform(styles)
    with report.plot(
        "map", "The players, on the first two components of our features", panels=2, sharey=True
    ) as panels:
        for axes, (title, labels) in zip(panels, colourings.items(), strict=True):
            for label, marker in zip(np.unique(labels), "os^x", strict=False):
                axes.scatter(*points[labels == label].T, s=11, alpha=0.7, marker=marker, label=label)
            axes.set(title=title, xticks=[], yticks=[])
            axes.legend(loc="upper left", fontsize=8)
