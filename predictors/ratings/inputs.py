"""What the LSTM is shown for a start: the last ten matches of the player and both clubs, and long-run averages."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from game.records import Position
from predictors.ratings.lines import Lines
from predictors.ratings.timeline import Table, Timeline

PLAYER_MEMORY = {"half_life": 25, "prior": 6}  # In matches.
CLUB_MEMORY = {"half_life": 18, "prior": 8}
CONTEXT = len(Position) + 2  # The long-run inputs begin with this many for his position and the venue.
_SIDE = ["season", "fixture", "kickoff", "club", "opponent", "home"]
Norms = dict[str, Table]


@dataclass(frozen=True)
class Inputs:
    player_matches: Table
    club_matches: Table
    # For each start, ten row numbers in the tables above.
    player: NDArray[np.intp]
    club: NDArray[np.intp]
    opponent: NDArray[np.intp]
    long_run: Table


def norms(lines: Lines) -> Norms:
    """Means and spreads of the training data, which put every later input on one footing."""
    starts = lines.rows[lines.rows.started]
    stats = _performances(lines)[lines.rows.started]
    by_position = stats.groupby(starts.position).mean().reindex(range(len(Position) + 1)).fillna(stats.mean())
    found: dict[str, pd.DataFrame | pd.Series[float]] = {"position_mean": by_position}
    for name, table in {"player": stats, "club": _sides(lines), "known": starts[lines.known_before]}.items():
        found |= {f"{name}_mean": table.mean(), f"{name}_spread": table.std().where(table.std() > 0, 1)}
    return {name: np.ascontiguousarray(table.fillna(0), np.float32) for name, table in found.items()}


def build(lines: Lines, starts: pd.DataFrame, norms: Norms) -> Inputs:
    """`starts` has code, position, club, opponent, home, kickoff and what is known before. Later lines are unseen."""
    rows, when = lines.rows, starts.kickoff
    stats = _scaled(_performances(lines), norms["position_mean"][rows.position], norms["player_spread"])
    players = Timeline(rows.code, rows.kickoff, np.hstack([stats, rows[["started", "home"]].to_numpy(np.float32)]))
    started = Timeline(rows.code[rows.started], rows.kickoff[rows.started], stats[rows.started])
    sides = _sides(lines)
    played = sides.index.to_frame()
    form = _scaled(sides, norms["club_mean"], norms["club_spread"])
    clubs = Timeline(played.club, played.kickoff, np.hstack([form, played[["home"]].to_numpy(np.float32)]))
    # How players in each position have rated against each club.
    faced = pd.Series(stats[:, 0], rows.index)[rows.started].groupby([_match_up(rows), rows.kickoff]).mean()
    keys = faced.index.set_names(["match_up", "kickoff"]).to_frame()
    match_ups = Timeline(keys.match_up, keys.kickoff, faced.to_numpy()[:, None])
    long_run: list[NDArray[np.floating]] = [
        np.eye(len(Position) + 1)[starts.position],
        starts[["home"]].to_numpy(float) - 0.5,
        _scaled(starts[lines.known_before], norms["known_mean"], norms["known_spread"]),
        match_ups.average(_match_up(starts), when, **CLUB_MEMORY)[:, :1],
        started.average(starts.code, when, **PLAYER_MEMORY),
        clubs.average(starts.club, when, **CLUB_MEMORY),
        clubs.average(starts.opponent, when, **CLUB_MEMORY),
    ]
    return Inputs(
        players.values,
        clubs.values,
        players.last(starts.code, when),
        clubs.last(starts.club, when),
        clubs.last(starts.opponent, when),
        np.hstack(long_run, dtype=np.float32),
    )


def _performances(lines: Lines) -> pd.DataFrame:
    rows = lines.rows
    side = rows.rating.where(rows.started).groupby([rows.season, rows.fixture, rows.club]).transform("mean")
    return rows[["rating", *lines.stats]].assign(above_his_side=rows.rating - side)


def _match_up(rows: pd.DataFrame) -> "pd.Series[int]":
    return rows.opponent * (len(Position) + 1) + rows.position


def _sides(lines: Lines) -> pd.DataFrame:
    """A row for each club in each match: what its players did, then what their opponents did."""
    totals = {"goals_for": "first", "rating": "mean", **dict.fromkeys(lines.stats, "sum")}
    own = lines.rows.groupby(_SIDE).agg(totals).drop(columns="minutes", errors="ignore")
    other = own.groupby(["season", "fixture"]).transform("sum") - own
    return own.join(other.add_suffix("_against"))


def _scaled(table: pd.DataFrame, mean: Table, spread: Table) -> Table:
    """A stat that was not measured counts as average."""
    return np.asarray(np.nan_to_num((table.to_numpy(np.float32) - mean) / spread).clip(-5, 5))
