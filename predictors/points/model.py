"""Train the points models and forecast with them. The live bot and the backtest both come through here."""

from dataclasses import fields, replace

import numpy as np
import pandas as pd

from game.forecast import Fitted
from game.history import History
from game.points import PointsForecast, Rates
from game.snapshot import Snapshot
from predictors.points import minutes, rates
from predictors.points.cases import conclude
from predictors.points.coefficients import shipped
from predictors.points.evidence import gather
from predictors.points.features import training_features
from predictors.points.past import prepare
from predictors.points.reasons import explain
from predictors.points.schedule import match_forecasts
from predictors.points.weeks import summarise

_SLIGHT = 0.002  # A chance of playing that is not worth simulating.


def train(history: History) -> Fitted:
    rows, _ = prepare(history)
    features = training_features(rows)
    fitted, lessons = rates.train(rows, features), minutes.lessons_from(rows, features)
    del rows, features  # They hold a quarter of a gigabyte.
    return fitted | minutes.train(lessons)


def predict(fitted: Fitted, history: History, snapshot: Snapshot) -> PointsForecast:
    gameweeks = snapshot.horizon(snapshot.taken_at)
    evidence = gather(fitted, history, snapshot, gameweeks, beyond=True)
    cases = conclude(evidence, shipped())
    coming = cases[cases.gameweek >= min(gameweeks, default=np.inf)]
    rest = (coming.xp * coming.matches).groupby(coming.element).sum().reindex(list(snapshot.players), fill_value=0.0)
    cases = cases[cases.fixture >= 0]
    forecast = PointsForecast(
        weeks={},
        matches=match_forecasts(pd.concat([evidence.sides, cases.drop_duplicates("side")])),
        reasons=explain(cases, snapshot, gameweeks[0]) if gameweeks else {},
        rest_of_season=dict(zip(snapshot.players, rest.round(2).tolist(), strict=True)),
        rates=_rates(cases[cases.p_play > _SLIGHT]),
    )
    return replace(
        forecast, weeks={week: summarise(forecast, snapshot, week, gameweeks.index(week)) for week in gameweeks}
    )


def _rates(cases: pd.DataFrame) -> dict[int, dict[int, Rates]]:
    table = cases[[field.name for field in fields(Rates)]].to_numpy(float).round(4).tolist()
    by_fixture: dict[int, dict[int, Rates]] = {}
    for fixture, element, row in zip(cases.fixture.tolist(), cases.element.tolist(), table, strict=True):
        by_fixture.setdefault(fixture, {})[element] = Rates(*row)
    return by_fixture
