"""Walk forward through a season, forecasting each gameweek from what was known at its deadline."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from game.history import History
from game.points import PointsForecast
from game.snapshot import Snapshot
from pipeline.backtest.deadlines import Replay
from predictors.points import model

Models = TypeVar("Models")


def deadlines(
    replay: Replay, gameweeks: Iterable[int], refit_every: int, train: Callable[[History], Models]
) -> Iterator[tuple[Models, History, Snapshot]]:
    """The models, the history and the snapshot for each deadline. Models are trained at the first, and then anew."""
    for step, gameweek in enumerate(gameweeks):
        snapshot = replay.snapshot(gameweek)
        history = replay.history.before(snapshot.taken_at)
        if step % refit_every == 0:
            models = train(history)
        yield models, history.recent(snapshot.season), snapshot


def walk_forward(
    replay: Replay, gameweeks: Iterable[int], *, refit_every: int = 10
) -> Iterator[tuple[Snapshot, PointsForecast]]:
    """The points forecast alone, over the full horizon."""
    for fitted, history, snapshot in deadlines(replay, gameweeks, refit_every, model.train):
        yield snapshot, model.predict(fitted, history, snapshot)
