"""What was known of each player before each of his rows: running sums that fade as he plays on."""

import numpy as np
import pandas as pd

from predictors.points.network import Array

Columns = dict[str, Array]
# Per 90 minutes and by position. Attacking stats are also per goal expected of his club, and saves per goal against.
USUAL = {
    "goals_scored": (0, 0.0002, 0.03, 0.11, 0.26),
    "xg": (0, 0.0002, 0.04, 0.115, 0.26),
    "steady_xg": (0, 0.002, 0.13, 0.27, 0.43),
    "steady_xa": (0, 0.01, 0.15, 0.24, 0.21),
    "threat": (0, 0.02, 5, 12.5, 26),
    "assists": (0, 0.003, 0.047, 0.11, 0.135),
    "xa": (0, 0.001, 0.038, 0.08, 0.067),
    "creativity": (0, 0.2, 6.3, 13, 10.5),
    "saves": (0, 2.1, 0, 0, 0),
    "actions": (0, 0.9, 7.4, 9, 4.7),
    "yellow_cards": (0, 0.05, 0.165, 0.165, 0.14),
    "open_bps": (0, 3.2, 7.1, 4.8, -1.5),
    "bonus": (0, 0.3, 0.25, 0.26, 0.54),
    "total_points": (0, 3.6, 3.2, 4, 4.8),
}
_ATTACKING = ("goals_scored", "xg", "steady_xg", "steady_xa", "threat", "assists", "xa", "creativity")
# In full matches: the half-life of each memory, and the weight of the position's usual rate in it.
MEMORIES = {"short": (4, 2), "mid": (12, 3), "long": (40, 4)}


class Careers:
    """Rows in time order, arranged so that a running sum takes one step for all players at once."""

    def __init__(self, codes: Array) -> None:
        order = np.argsort(codes, kind="stable")
        first = np.diff(codes[order], prepend=-1) != 0
        place = np.arange(len(codes))
        self.previous, number = np.empty((2, len(codes)), dtype=int)
        self.previous[order] = np.where(first, -1, np.roll(order, 1))
        number[order] = place - np.maximum.accumulate(place * first)
        self._steps = np.split(np.argsort(number, kind="stable"), np.bincount(number).cumsum()[:-1])[1:]

    def sums(self, values: Columns, keep: float | Array) -> Columns:
        """Sums over each player's earlier rows. Each row keeps a share `keep` of what came before it."""
        table = np.nan_to_num(np.array(list(values.values()), dtype=np.float32).T.copy(), copy=False)
        kept = np.broadcast_to(keep, len(table)).astype(np.float32)[:, None]
        sums = np.zeros_like(table)
        for rows in self._steps:
            before = self.previous[rows]
            sums[rows] = sums[before] * kept[before] + table[before]
        return dict(zip(values, sums.T, strict=True))

    def last(self, values: Array) -> Array:
        return np.where(self.previous >= 0, values[self.previous], np.nan).astype(np.float32)


def selection_form(rows: pd.DataFrame, careers: Careers) -> Columns:
    """How his managers have used him."""
    minutes, played, started, hour, full, day = (
        rows[name].to_numpy(float) for name in ("minutes", "played", "started", "hour", "full", "day")
    )
    one, day = np.ones(len(rows)), day - 17_000  # Small enough for single precision.
    form = {"minutes_1": careers.last(minutes), "started_1": careers.last(started)}
    for lag in (2, 3, 4):
        form[f"minutes_{lag}"] = careers.last(form[f"minutes_{lag - 1}"])
    for life in (1.5, 4, 12, 40):
        sums = careers.sums({"rows": one, "minutes": minutes, "played": played, "started": started}, 0.5 ** (1 / life))
        form |= {f"{name}_over_{life}": ratio(sums[name], sums["rows"]) for name in ("minutes", "played", "started")}
    form["experience"] = sums["rows"]
    for life in (2, 8):
        used = {"played": played, "started": started, "minutes": minutes, "hour": hour, "full": full}
        sums = careers.sums(used | {"as_starter": minutes * started}, 0.5 ** (played / life))
        form |= {f"{name}_when_used_{life}": ratio(sums[name], sums["played"]) for name in ("started", "minutes")}
        form |= {f"{name}_{life}": ratio(sums[name], sums["started"]) for name in ("hour", "full", "as_starter")}
    absence = careers.sums({"missed": 1 - played, "day": day * played, "minutes": minutes}, 1 - played)
    form |= {"missed": absence["missed"], "last_minutes": absence["minutes"]}
    form["days_away"] = np.where(absence["day"] != 0, day - absence["day"], np.nan)
    form["since_start"] = careers.sums({"rows": 1 - started}, 1 - started)["rows"]
    form["start_run"] = careers.sums({"rows": started}, started)["rows"]
    form["days_idle"] = day - careers.last(day)
    year = pd.factorize(rows.season)[0]
    for name, group in (("season", year), ("club", rows.club.to_numpy())):
        same = careers.last(group) == group
        sums = careers.sums({"rows": one, "started": started, "played": played}, same)
        form[f"{name}_matches"] = np.minimum(sums["rows"] * same, 38)
        form |= {f"{name}_{stat}": ratio(sums[stat], sums["rows"] * same) for stat in ("started", "played")}
    price = rows.value.to_numpy(float)
    form["price_move"] = np.where(form["season_matches"] > 0, price - careers.last(price), np.nan)
    form["red_1"] = careers.last(rows.red_cards.to_numpy())
    form |= {f"{stat}_1": careers.last(rows[stat].to_numpy()) for stat in ("total_points", "bps", "influence", "xg")}
    form["days_idle_1"] = careers.last(form["days_idle"])
    form["points_over_4"] = careers.sums({"points": rows.total_points.to_numpy()}, 0.5 ** (1 / 4))["points"]
    return form


def club_form(rows: pd.DataFrame, careers: Careers) -> Columns:
    """How his club's matches have gone, and how much it changes its side."""
    started = rows.started.to_numpy(float)
    values = {
        "club_strength": np.log(rows.goals_for / rows.goals_against).to_numpy(),
        "club_changes": rows.changes.to_numpy(float),
        "club_subs": rows.subs.to_numpy(float),
        "rotation": np.abs(started - careers.last(started)),
    }
    sums = careers.sums(values | {"rows": np.ones(len(rows))}, 0.93)
    return {
        **{name: ratio(sums[name], sums["rows"]) for name in values},
        **{f"{name}_1": careers.last(values[name]) for name in ("club_strength", "club_changes")},
        **{f"{name}_1": careers.last(rows[name].to_numpy(float)) for name in ("margin", "goals_conceded")},
    }


def playing_form(rows: pd.DataFrame, careers: Careers) -> Columns:
    """His rate of each stat while on the pitch, drawn towards the usual one for his position."""
    nineties, position = np.nan_to_num(rows.nineties.to_numpy(float)), rows.position.to_numpy()
    attack, defence = nineties * rows.goals_for.to_numpy(), nineties * rows.goals_against.to_numpy()
    values = {"nineties": nineties}
    for stat in USUAL:
        values[stat] = rows[stat].to_numpy(float)
        chances = attack if stat in _ATTACKING else defence if stat == "saves" else nineties
        values[f"{stat}_chances"] = chances * np.isfinite(values[stat])
    form = {}
    for memory, (life, prior) in MEMORIES.items():
        sums = careers.sums(values, 0.5 ** (nineties / life))
        for stat, usual in USUAL.items():
            form[f"{stat}_{memory}"] = (sums[stat] + prior * np.array(usual)[position]) / (
                sums[f"{stat}_chances"] + prior
            )
    return form | {"nineties_seen": sums["nineties"]}


def ratio(top: Array, bottom: Array) -> Array:
    return np.where(bottom > 1e-3, top / np.maximum(bottom, 1e-3), np.nan)
