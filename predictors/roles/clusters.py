"""Grouping players by what they do, for the study's four clusters and the bot's finer roles alike."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.cluster import KMeans
from sklearn.mixture import GaussianMixture


def steady_rate(
    count: "pd.Series[float]", chances: "pd.Series[float]", prior: float, usual: "pd.Series[float] | None" = None
) -> "pd.Series[float]":
    """A rate, as if he had also had `prior` chances at the usual one. The root evens out a count's noise."""
    return ((count + prior * (count.sum() / chances.sum() if usual is None else usual)) / (chances + prior)) ** 0.5


def standardise(styles: pd.DataFrame, regulars: "pd.Series[bool]") -> pd.DataFrame:
    spread = styles[regulars].std()
    return (styles - styles[regulars].mean()) / spread.where(spread > 1e-6, 1)


def find_groups(styles: pd.DataFrame, regulars: "pd.Series[bool]", groups: int) -> NDArray[np.int64]:
    """Each player's group. Only regulars shape the groups: a player seen once is mostly noise.

    Positions are long, tilted clouds of unequal size, which a Gaussian mixture can follow and K-means cannot.
    """
    mixture = GaussianMixture(groups, reg_covar=0.05, n_init=10, max_iter=500, random_state=0)
    return np.asarray(mixture.fit(styles[regulars]).predict(styles))


def settle_groups(styles: pd.DataFrame, regulars: "pd.Series[bool]", centres: pd.DataFrame) -> NDArray[np.int64]:
    """The same for groups that have names. K-means stays near the given centres, where a mixture may swap them."""
    return np.asarray(KMeans(len(centres), init=centres[styles.columns]).fit(styles[regulars]).predict(styles))
