"""What FPL's managers think of a player. Their transfers carry team news that no archive keeps."""

import numpy as np
import pandas as pd

from predictors.points.form import Careers, Columns, ratio

SQUAD_SIZE = 15
_FEW_TRANSFERS = 0.002  # Per manager. With fewer, as before the first deadline, the crowd has said nothing yet.


def past_market(rows: pd.DataFrame) -> dict[str, "pd.Series[float]"]:
    once = ~rows.duplicated(["season", "gameweek", "code"])
    week = rows.groupby(["season", "gameweek"]).ngroup()
    # Clubs with a blank have no rows, so a week's owners can seem fewer than they were.
    managers = ((rows.selected * once).groupby(week).transform("sum") / SQUAD_SIZE).groupby(rows.season).cummax()
    ownership = (100 * rows.selected / managers).round(1)  # As coarse as FPL shows it before a deadline.
    return {"ownership": ownership} | shares(rows, (rows.transfers_in * once).groupby(week).transform("sum"), managers)


def shares(
    rows: pd.DataFrame, transfers: "float | pd.Series[float]", managers: "float | pd.Series[float]"
) -> dict[str, "pd.Series[float]"]:
    """Per cent of the week's transfers, which unlike their number can be read long before the deadline."""
    total = np.where(transfers > _FEW_TRANSFERS * np.maximum(managers, 1), transfers, np.nan)
    return {"bought": 100 * rows.transfers_in / total, "sold": 100 * rows.transfers_out / total}


def crowd_form(rows: pd.DataFrame, careers: Careers) -> Columns:
    """This week's buying and selling, and how it differs from earlier weeks'."""
    bought, sold, owners = rows.bought.to_numpy(), rows.sold.to_numpy(), rows.ownership.to_numpy() + 0.05
    now = {
        "bought_per_owner": np.log(bought / owners + 1e-3),
        "sold_per_owner": np.log(sold / owners + 1e-3),
        "buying": np.log((bought + 1e-4) / (sold + 1e-4)),
    }
    sums = careers.sums(now | {"weeks": np.isfinite(bought)}, 0.75)
    form = {"crowd_bought": bought, "crowd_sold": sold}
    for name, values in now.items():
        form[f"{name}_1"] = careers.last(values)
        form[f"crowd_{name}"] = values
        form[f"crowd_{name}_jump"] = values - form[f"{name}_1"]
        form[f"crowd_{name}_swing"] = values - ratio(sums[name], sums["weeks"])
    return form
