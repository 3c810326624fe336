"""A player's style: what he does per 90 minutes, by FPL's own stats."""

from datetime import datetime

import numpy as np
import pandas as pd

from predictors.roles.clusters import steady_rate

HALF_LIFE = 200  # Days.
PRIOR_NINETIES = 2
PRICE_BAND = 0.12  # Players within about this fraction of his price stand in for one who has hardly played.


def styles(appearances: pd.DataFrame, squads: pd.DataFrame, stats: list[str], now: datetime) -> pd.DataFrame:
    """Roots of rates, for `squads`: position and price by code. A stat that was never measured is left out."""
    weight = 0.5 ** ((pd.Timestamp(now) - appearances.kickoff).dt.days / HALF_LIFE)
    counts = _by_player(appearances[stats].mul(weight, axis=0), appearances, squads)
    nineties = _by_player(
        appearances[stats].notna().mul(weight * appearances.minutes / 90, axis=0), appearances, squads
    )
    price, position = np.log(squads.price.to_numpy()), squads.position.to_numpy()
    peers = (np.exp(-(((price[:, None] - price) / PRICE_BAND) ** 2)) + 1e-3) * (position[:, None] == position) + 1e-9
    usual = {
        stat: pd.Series(peers @ counts[stat] / (peers @ nineties[stat]), squads.index)
        for stat in stats
        if counts[stat].any()
    }
    rates = {stat: steady_rate(counts[stat], nineties[stat], PRIOR_NINETIES, usual[stat]) for stat in usual}
    return pd.DataFrame(rates, squads.index)


def _by_player(amounts: pd.DataFrame, appearances: pd.DataFrame, squads: pd.DataFrame) -> pd.DataFrame:
    return amounts.groupby(appearances.code).sum().reindex(squads.index, fill_value=0)
