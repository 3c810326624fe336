"""What each part of the points forecast is worth: the same walk, with one part taken away at a time."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from game.forecast import Fitted
from game.history import ODDS, History
from game.records import Status
from game.snapshot import Snapshot
from pipeline.backtest import scores
from pipeline.backtest.deadlines import Replay
from pipeline.backtest.walk import deadlines
from pipeline.progress import track
from predictors.points import model
from predictors.points.cases import conclude
from predictors.points.coefficients import shipped
from predictors.points.evidence import gather

_EFFECTS = {
    "fitted news effects": ("start", "cameo"),
    "cover for team-mates": ("cover",),
    "the count of substitutes": ("bench",),
    "line-up strength": ("strength",),
    "penalty orders": ("penalties",),
}


def ablate(replay: Replay, gameweeks: range, refit_every: int) -> str:
    tables = []
    for fitted, history, snapshot in deadlines(replay, track(gameweeks, "Taking parts away"), refit_every, model.train):
        gameweek = snapshot.horizon(snapshot.taken_at)[0]
        xp = {
            name: cases[cases.gameweek == gameweek].groupby("element").xp.sum()
            for name, cases in _variants(fitted, history, snapshot, gameweek)
        }
        table = pd.DataFrame(xp).reindex(pd.Index(snapshot.players, name="element")).fillna(0)
        tables.append(table.reset_index().assign(gameweek=gameweek))
    table = scores.with_outcomes(pd.concat(tables), replay.history, replay.season)
    if table.empty:
        return "These gameweeks have no results yet, so there is nothing to score."
    results = pd.DataFrame({name: scores.points_scores(table, name) for name in xp}).T
    return f"Points in {len(table):,} forecasts, without:\n{results.round(4)}"


def _variants(fitted: Fitted, history: History, snapshot: Snapshot, week: int) -> Iterator[tuple[str, pd.DataFrame]]:
    def everyone(**changes: object) -> Snapshot:
        players = {element: replace(player, **changes) for element, player in snapshot.players.items()}  # type: ignore[arg-type]
        return replace(snapshot, players=players)

    no_odds = History(history.appearances, history.matches.assign(**dict.fromkeys(ODDS, np.nan)))
    inputs = {
        "team news": (fitted, history, everyone(status=Status.AVAILABLE, chance=None, news="", news_added=None)),
        "the crowd's transfers": (fitted, history, everyone(transfers_in=0, transfers_out=0)),
        "past odds": (fitted, no_odds, snapshot),
        "the minutes models": (fitted | {"minutes": b"", "starts": b""}, history, snapshot),
        "the boosted trees": (fitted | {"starts": b""}, history, snapshot),
        "the rates network": (fitted | {"rates": b""}, history, snapshot),
    }
    evidence, coefficients = gather(fitted, history, snapshot, [week], beyond=False), shipped()
    yield "nothing", conclude(evidence, coefficients)
    for name, given in inputs.items():
        yield name, conclude(gather(*given, [week], beyond=False), coefficients)
    for name, groups in _EFFECTS.items():
        yield name, conclude(evidence, coefficients | {group: {} for group in groups})
