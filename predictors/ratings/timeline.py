"""Looking back from any moment over the matches of a player or a club."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

WINDOW = 10
Table = NDArray[np.float32]


class Timeline:
    """Rows of values, each with an owner and a kick-off. A look-up sees only kick-offs before its own."""

    def __init__(self, owners: "pd.Series[int]", kickoffs: "pd.Series[pd.Timestamp]", values: Table) -> None:
        keys = _keys(owners, kickoffs)
        order = np.argsort(keys, kind="stable")
        # Row 0 stands for "no match". The last column is 1 for the real ones.
        self._keys = np.concatenate([[-1], keys[order]])
        self.values = np.pad(np.pad(values[order], [(0, 0), (0, 1)], constant_values=1), [(1, 0), (0, 0)])

    def last(
        self, owners: "pd.Series[int]", kickoffs: "pd.Series[pd.Timestamp]", count: int = WINDOW
    ) -> NDArray[np.intp]:
        """Row numbers in `values` of each owner's last matches, oldest first."""
        keys = _keys(owners, kickoffs)
        rows = (np.searchsorted(self._keys, keys)[:, None] + np.arange(-count, 0)).clip(min=0)
        return np.where(self._keys[rows] >> 32 == keys[:, None] >> 32, rows, 0)

    def average(
        self, owners: "pd.Series[int]", kickoffs: "pd.Series[pd.Timestamp]", half_life: float, prior: float
    ) -> Table:
        """Means that favour recent matches, shrunk by `prior` matches of zeros. The last column is their weight."""
        owner = self._keys >> 32
        growth = 2 ** (pd.Series(owner).groupby(owner).cumcount().to_numpy()[:, None] / half_life)
        sums = pd.DataFrame(self.values * growth).groupby(owner).cumsum().to_numpy() / growth
        means = (sums / (sums[:, -1:] + prior)).astype(np.float32)
        return np.asarray(means[self.last(owners, kickoffs, 1)[:, 0]])


def _keys(owners: "pd.Series[int]", kickoffs: "pd.Series[pd.Timestamp]") -> NDArray[np.int64]:
    """One number that sorts by owner, then by time."""
    return np.asarray(owners.to_numpy(np.int64) << 32 | kickoffs.dt.as_unit("s").astype("int64").to_numpy())
