"""Walk forward through a season, forecasting each gameweek from what was known at its deadline."""

from collections.abc import Iterable, Iterator

from game.forecast import Fitted
from game.history import History
from game.points import PointsForecast
from game.snapshot import HORIZON, Snapshot
from pipeline.backtest.deadlines import Replay
from predictors.points import model

REFIT_EVERY = 10


def deadlines(replay: Replay, gameweeks: Iterable[int], refit_every: int) -> Iterator[tuple[Snapshot, History, bool]]:
    """Each deadline's snapshot, all history before it, and whether the models are due a refit."""
    for step, gameweek in enumerate(gameweeks):
        snapshot = replay.snapshot(gameweek)
        yield snapshot, replay.history.before(snapshot.taken_at), step % refit_every == 0


def walk_forward(
    replay: Replay, gameweeks: Iterable[int], *, refit_every: int = REFIT_EVERY, horizon: int = HORIZON
) -> Iterator[tuple[Snapshot, PointsForecast]]:
    fitted: Fitted = {}
    for snapshot, history, refit in deadlines(replay, gameweeks, refit_every):
        if refit:
            fitted = model.train(history)
        yield snapshot, model.predict(fitted, history.recent(snapshot.season), snapshot, horizon=horizon)
