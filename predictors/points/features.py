"""The models' inputs. A forecast appends today's players to history as one more row each, so one code serves both."""

import numpy as np
import pandas as pd

from game.snapshot import Snapshot
from predictors.points.form import Careers, playing_form, selection_form

SQUAD_SIZE = 15
_FEW_TRANSFERS = 0.002  # Per manager. With fewer, as before the first deadline, the crowd has said nothing yet.


def training_features(rows: pd.DataFrame) -> pd.DataFrame:
    once = ~rows.duplicated(["season", "gameweek", "code"])
    week = [rows.season, rows.gameweek]
    # Clubs with a blank have no rows, so a week's owners can seem fewer than they were.
    managers = ((rows.selected * once).groupby(week).transform("sum") / SQUAD_SIZE).groupby(rows.season).cummax()
    rows = rows.assign(
        ownership=(100 * rows.selected / managers).round(1),  # As coarse as FPL shows it before a deadline.
        transfers=(rows.transfers_in * once).groupby(week).transform("sum"),
        managers=managers,
    )
    return _with_standing(rows, _form(rows))


def forecast_features(rows: pd.DataFrame, snapshot: Snapshot, next_day: "pd.Series[float]") -> pd.DataFrame:
    """A row for each of the snapshot's players, in order. `next_day` is each club's next match."""
    columns = ["code", "club", "position", "price", "ownership", "transfers_in", "transfers_out"]
    today = pd.DataFrame([[getattr(p, name) for name in columns] for p in snapshot.players.values()], columns=columns)
    today = today.rename(columns={"price": "value"}).assign(
        season=snapshot.season,
        side=today.club,
        day=today.club.map(next_day),
        transfers=today.transfers_in.sum(),
        managers=snapshot.managers or np.nan,
    )
    past = rows[rows.code.isin(today.code)]
    past = past.astype(dict.fromkeys(past.select_dtypes(bool), "float32"))
    form = _form(pd.concat([past, today], ignore_index=True), last=len(today))
    return _with_standing(today, form)


def _form(rows: pd.DataFrame, last: int = 0) -> pd.DataFrame:
    careers = Careers(rows.code.to_numpy())
    form = selection_form(rows, careers) | playing_form(rows, careers)
    price = rows.value.to_numpy(float)
    form["price_move"] = np.where(form["season_matches"] > 0, price - careers.last(price), np.nan)
    return pd.DataFrame({name: values[-last:].astype(np.float32) for name, values in form.items()})


def _with_standing(rows: pd.DataFrame, form: pd.DataFrame) -> pd.DataFrame:
    """Add what FPL and its managers think of him, and how he stands among his rivals for a place."""
    transfers = rows.transfers.where(rows.transfers > _FEW_TRANSFERS * rows.managers)
    # Shares of the week's transfers, which can be read long before the deadline.
    bought, sold = 100 * rows.transfers_in / transfers, 100 * rows.transfers_out / transfers
    standing = {
        "position": rows.position,
        "price": rows.value,
        "ownership": rows.ownership,
        "bought": bought,
        "sold": sold,
        "bought_per_owner": bought / (rows.ownership + 0.05),
        "sold_per_owner": sold / (rows.ownership + 0.05),
        "buying": np.log((bought + 1e-4) / (sold + 1e-4)),
    }
    place = rows.side * 5 + rows.position
    recent = form["minutes_over_1.5"].fillna(0)
    for name, values in {"price": rows.value, "ownership": rows.ownership, "minutes": recent, "bought": bought}.items():
        standing[f"{name}_rank"] = values.groupby(place).rank(ascending=False)
    standing["price_lead"] = rows.value - rows.value.groupby(place).transform("mean")
    standing["bought_share"] = bought / bought.groupby(place).transform("sum")
    standing["club_buying"] = standing["buying"] - standing["buying"].groupby(rows.side).transform("median")
    standing["places"] = recent.groupby(place).transform("sum") / 90
    return pd.concat([form, pd.DataFrame(standing).astype("float32")], axis=1)
