"""The one path from history to a forecast, for the live bot and the backtest alike."""

import math
from importlib import import_module

from game.errors import Problem
from game.forecast import Fitted, Forecast
from game.history import History
from game.snapshot import Snapshot
from predictors.points import model as points_model
from predictors.scorers import model as scorers_model

MODELS = ("points", "scorers", "ratings")
_MOST_XP, _LEAST_BEST_XP = 40, 1.5


def train(name: str, history: History) -> Fitted:
    # Imported by name, as torch takes seconds to load and a forecast after team news has no need of it.
    fitted: Fitted = import_module(f"predictors.{name}.model").train(history)
    return fitted


def make_forecast(
    models: dict[str, Fitted], history: History, snapshot: Snapshot, unchanged: Forecast | None = None
) -> Forecast:
    """`unchanged` is an earlier forecast with the same models, history and squads: its ratings and roles hold."""
    history = history.before(snapshot.taken_at).recent(snapshot.season)
    points = points_model.predict(models["points"], history, snapshot)
    scorers = scorers_model.predict(models["scorers"], history, snapshot, points)
    if unchanged:
        ratings, roles = unchanged.ratings, unchanged.roles
    else:
        from predictors.ratings import model as ratings_model
        from predictors.roles.model import assign

        ratings = ratings_model.predict(models["ratings"], history, snapshot)
        roles = assign(history, snapshot)
    return Forecast(snapshot.season, snapshot.taken_at, points, scorers, ratings, roles)


def check_sense(forecast: Forecast, snapshot: Snapshot) -> None:
    """Refuse a forecast that no working model could have made. Each test is written so that NaN fails it."""
    weeks = [week for players in forecast.points.weeks.values() for week in players.values()]
    horizon = snapshot.horizon(snapshot.taken_at)
    checks = {
        "gameweeks": all(forecast.points.weeks.get(week, {}).keys() == snapshot.players.keys() for week in horizon),
        "points": all(-2 < week.xp < _MOST_XP for week in weeks)
        and (not any(map(snapshot.fixtures_in, horizon)) or max(week.xp for week in weeks) > _LEAST_BEST_XP),
        "chances": all(0 <= chance <= 1 for week in weeks for chance in (week.p_play, week.p_goal, week.p_haul)),
        "goals": all(0 <= goals.projected < 100 for goals in forecast.scorers.values()),
        "ratings": all(math.isfinite(r.predicted) and 0 <= r.predicted <= 10 for r in forecast.ratings.values()),
    }
    if failed := [name for name, passed in checks.items() if not passed]:
        raise Problem(f"The new forecast's {' and '.join(failed)} make no sense, so it was not published.")
