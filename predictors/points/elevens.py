"""From each player's own chance of a start to a club's eleven: who covers for whom, and how strong the side is."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from game.records import Position
from predictors.points.network import Array, sigmoid

_REMEMBERED_DAYS = 400
_HALF_LIVES = (8, 2)  # In matches: for who plays with whom, and for a player's usual share.
_RIDGE = 0.4
_RIVALRY = 0.1  # Assumed between any two players of one position.


@dataclass(frozen=True)
class Habits:
    """How a club has shared out its minutes lately."""

    cases: Array  # A row for each of its coming matches and a column for each player.
    usual: Array  # Each player's share of a match.
    cover: Array  # How much more each (column) plays when each team-mate (row) does: negative between rivals.


def habits(rows: pd.DataFrame, cases: pd.DataFrame) -> list[Habits]:
    rows = rows.loc[rows.played & (rows.day > rows.day.max() - _REMEMBERED_DAYS), ["club", "day", "code", "nineties"]]
    found = []
    for club, coming in cases.groupby("club").indices.items():
        squad, past = pd.Index(cases.code.iloc[coming].unique()), rows[rows.club == club]
        (days, match), player = np.unique(past.day, return_inverse=True), squad.get_indexer(pd.Index(past.code))
        if len(days) < 2:
            continue
        shares = np.zeros((len(days), len(squad)))
        shares[match[player >= 0], player[player >= 0]] = past.nineties.to_numpy()[player >= 0]
        weight, lately = (0.5 ** (np.arange(len(days))[::-1] / life) for life in _HALF_LIVES)
        swings = shares - weight @ shares / weight.sum()
        position = cases.position.to_numpy()[np.asarray(coming)[: len(squad)]]
        precision = np.linalg.inv((swings.T * weight) @ swings + _RIDGE * np.eye(len(squad)))
        precision += _RIVALRY * (position[:, None] == position)
        cover = np.eye(len(squad)) - precision / precision.diagonal()
        found.append(Habits(np.reshape(coming, (-1, len(squad))), lately @ shares / lately.sum(), cover))
    return found


def cover_terms(clubs: list[Habits], odds: Array, cases: pd.DataFrame) -> dict[str, Array]:
    """What his team-mates' chances say of his own, going by who has played with whom and in place of whom."""
    start, (opening, gap) = sigmoid(odds), np.zeros((2, len(odds)))
    for club in clubs:
        opening[club.cases] = (start[club.cases] - club.usual) @ club.cover
        gap[club.cases] = club.usual - start[club.cases]
    now = cases.ahead.to_numpy() == 0
    return {
        "opening": opening * now,
        "below_usual": gap * now,
        "opening_later": opening * ~now,
        "below_usual_later": gap * ~now,
    }


def bench_terms(start: Array, cameo: Array, cases: pd.DataFrame) -> dict[str, Array]:
    """How far a side's likely cameos fall short of the number that clubs have been making. Both are log odds."""
    side = cases.side.to_numpy()
    cameos = np.bincount(side, sigmoid(-start) * sigmoid(cameo))[side]
    return {"too_few": np.nan_to_num(np.log((cases.league_subs + 0.1) / (cameos + 0.1)))}


def pick_elevens(odds: Array, cases: pd.DataFrame) -> Array:
    """Log odds of a start, moved so that each side starts one keeper and ten others."""
    group = (2 * cases.side + (cases.position != Position.GKP)).to_numpy()
    places = np.tile([1, 10], group.max(initial=0) // 2 + 1)
    shift = np.zeros(len(places))
    for _ in range(12):
        chance = sigmoid(odds + shift[group])
        total, slope = (np.bincount(group, values, len(places)) for values in (chance, chance * (1 - chance)))
        shift += np.clip((places - total) / (slope + 1e-6), -1, 1)
    return np.asarray(odds + shift[group])


def strength_terms(cases: pd.DataFrame, features: pd.DataFrame) -> tuple[dict[str, Array], dict[str, Array]]:
    """How the likely elevens compare with those that earned the clubs their ratings: for goals scored, and conceded."""
    side, lately = cases.side.to_numpy(), features.started_over_4.fillna(0).to_numpy() + 1e-3
    sides = cases.drop_duplicates("side")
    place = {key: n for n, key in enumerate(zip(sides.fixture, sides.club, strict=True))}
    opponent = np.array([place.get(key, -1) for key in zip(sides.fixture, sides.opponent, strict=True)], dtype=int)
    scored, conceded = dict[str, Array](), dict[str, Array]()
    for name, quality in {
        "price": np.log(features.price),
        "regulars": features.minutes_over_12.fillna(30) / 90,
    }.items():
        likely, usual = (
            np.bincount(side, w * quality) / (np.bincount(side, w) + 1e-9) for w in (cases.p_start, lately)
        )
        change = pd.Series(likely - usual)
        change -= change.groupby(sides.gameweek.to_numpy()).transform("mean")
        # An average match beyond the horizon has no opponent, and is left as it is.
        own, theirs = (np.where(opponent >= 0, values, 0)[side] for values in (change, change.to_numpy()[opponent]))
        scored |= {f"own_{name}": own, f"their_{name}": theirs}
        conceded |= {f"own_{name}": theirs, f"their_{name}": own}
    return scored, conceded
