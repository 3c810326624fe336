"""The models' inputs. A forecast appends today's players to history as one more row each, so one code serves both."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from game.records import Position
from game.snapshot import Snapshot
from predictors.points.crowd import crowd_form, shares
from predictors.points.form import MEMORIES, USUAL, Careers, club_form, playing_form, selection_form
from predictors.points.network import sigmoid

PLAYING = [f"{stat}_{memory}" for stat in USUAL for memory in MEMORIES]
POSITIONS = [position.name for position in Position]
_AGAINST_RIVALS = [
    "minutes_over_12", "minutes_over_40", "minutes_when_used_8", "total_points_mid", "open_bps_short", "crowd_buying",
]  # fmt: skip
_AGAINST_CLUB = [f"crowd_{move}_per_owner{change}" for move in ("bought", "sold") for change in ("", "_jump")]


def player_table(snapshot: Snapshot) -> pd.DataFrame:
    whole = ["element", "code", "club", "position", "price", "transfers_in", "transfers_out"]
    types = dict.fromkeys(whole, int) | dict.fromkeys(["ownership", "penalty_order"], float)
    table = [[getattr(player, name) for name in types] for player in snapshot.players.values()]
    return pd.DataFrame(table, columns=list(types)).astype(types)


def training_features(rows: pd.DataFrame) -> pd.DataFrame:
    return _with_standing(rows, _form(rows))


def forecast_features(rows: pd.DataFrame, players: pd.DataFrame, snapshot: Snapshot) -> pd.DataFrame:
    """A row for each of `players`."""
    today = players.rename(columns={"price": "value", "next_day": "day"}).assign(
        season=snapshot.season,
        gameweek=0,
        side=players.club,
        **shares(players, players.transfers_in.sum(), snapshot.managers),
    )
    past = rows[rows.code.isin(today.code)]
    past = past.astype(dict.fromkeys(past.select_dtypes(bool), "float32"))
    both = pd.concat([past, today[today.columns.intersection(past.columns)]], ignore_index=True)
    return _with_standing(today, _form(both, last=len(today)))


def _form(rows: pd.DataFrame, last: int = 0) -> pd.DataFrame:
    careers = Careers(rows.code.to_numpy())
    parts = (selection_form, club_form, playing_form, crowd_form)
    return pd.concat([_block(part(rows, careers), last) for part in parts], axis=1)


def _block(columns: Mapping[str, Any], last: int = 0) -> pd.DataFrame:
    """One array, which goes back to the system when it is freed, as many small ones would not."""
    table = np.array([np.asarray(values)[-last:] for values in columns.values()], dtype=np.float32)
    return pd.DataFrame(table.T, columns=list(columns), copy=False)


def _with_standing(rows: pd.DataFrame, form: pd.DataFrame) -> pd.DataFrame:
    """Add who he is, and how he stands among his rivals for a place."""
    place, buying = rows.side * 5 + rows.position, form.crowd_buying
    recent = form["minutes_over_1.5"].fillna(0) / 90
    leaving = recent * sigmoid(-2 * buying - 4)
    returning = (form.minutes_when_used_8.fillna(0) / 90 - recent).clip(lower=0) * sigmoid(2 * buying + 1)
    ranked = {"price": rows.value, "ownership": rows.ownership, "minutes": recent, "crowd": rows.bought}
    owned, presence = np.log(rows.ownership + 0.05), form.minutes_over_4.fillna(0) + 1
    price_band = rows.groupby(["season", "gameweek", "position", rows.value // 5]).ngroup()
    leads = {"price_lead": _lead(rows.value, place), "ownership_lead": _lead(owned, place)}
    rivalled = {"price": rows.value, "ownership": owned} | {name: form[name] for name in _AGAINST_RIVALS}
    # Before a club's first match, the crowd has watched pre-season and history has not.
    summer = leads | {"ownership": owned, "minutes": form.minutes_over_12}
    standing = {
        **leads,
        **{f"{name}_edge": _lead(values, place, presence) for name, values in rivalled.items()},
        **{f"{name}_in_club": _lead(form[name], rows.side, presence) for name in _AGAINST_CLUB},
        **{f"summer_{name}": values.where(form.season_matches == 0) for name, values in summer.items()},
        "ownership_share": np.exp(owned) / np.exp(owned).groupby(place).transform("sum"),
        "ownership_for_price": _lead(owned, price_band),
        **{position.name: rows.position == position for position in Position},
        **{f"{name}_rank": values.groupby(place).rank(ascending=False) for name, values in ranked.items()},
        "position": rows.position,
        # Codes are handed out in order, at about the same age.
        "youth": rows.code.groupby([rows.season, rows.gameweek]).rank(pct=True),
        "price": rows.value,
        "ownership": rows.ownership,
        "places": recent.groupby(place).transform("sum"),
        "crowd_share": rows.bought / rows.bought.groupby(place).transform("sum"),
        "crowd_lead": _lead(np.log(rows.bought + 1e-4), place),
        "crowd_rivals_sold": leaving.groupby(place).transform("sum") - leaving,
        "crowd_rivals_back": returning.groupby(place).transform("sum") - returning,
    }
    return pd.concat([form, _block(standing)], axis=1)


def _lead(values: Any, group: "pd.Series[int]", weight: "float | pd.Series[float]" = 1) -> Any:
    """How far each value is above its group's weighted mean."""
    weights = values.notna() * weight
    return values - (values * weights).groupby(group).transform("sum") / weights.groupby(group).transform("sum")
