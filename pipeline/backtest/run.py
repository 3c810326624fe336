"""The backtest: the live bot's own forecast at each past deadline, written out and scored."""

from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from game.forecast import Fitted
from game.history import History
from pipeline import forecasting
from pipeline.backtest import scores
from pipeline.backtest.deadlines import Replay
from pipeline.backtest.walk import deadlines
from pipeline.export import FORECAST_COLUMNS, forecast_rows, write_csv
from pipeline.progress import track

MATCH_COLUMNS = ["season", "gameweek", "fixture", "p_home", "p_draw", "p_away"]


def run(replay: Replay, gameweeks: range, refit_every: int, out: Path | None, matches: Path | None) -> Iterator[str]:
    """Gives paragraphs for the terminal."""
    player_rows: list[list[object]] = []
    match_rows: list[list[object]] = []
    files = [(out, FORECAST_COLUMNS, player_rows), (matches, MATCH_COLUMNS, match_rows)]
    tables = []
    steps = deadlines(replay, track(gameweeks, f"Replaying {replay.season}"), refit_every, _train_all)
    for models, history, snapshot in steps:
        forecast = forecasting.make_forecast(models, history, snapshot)
        gameweek = min(forecast.points.weeks)
        player_rows += forecast_rows(forecast, [gameweek])
        for match in (forecast.points.matches[fixture.id] for fixture in snapshot.fixtures_in(gameweek)):
            match_rows.append([replay.season, gameweek, match.fixture, match.p_home, match.p_draw, match.p_away])
        tables.append(scores.forecast_table(forecast.points, snapshot))
        # Written as it goes, so that a bad path shows at once and an interrupted run keeps what it has.
        for file, columns, rows in files:
            if file:
                write_csv(file, columns, rows)
    table = scores.with_outcomes(pd.concat(tables), replay.history, replay.season)
    if (table.ahead == 1).any():
        played = pd.DataFrame(match_rows, columns=MATCH_COLUMNS).merge(replay.history.matches, on=["season", "fixture"])
        yield from scores.summary(table, played)
        if out:
            plot = out.with_name(f"{out.stem}-calibration.png")
            scores.plot_calibration(table, f"Calibration in {replay.season}", plot)
            yield f"The calibration plots are in {plot}."
    else:
        yield "These gameweeks have no results yet, so there is nothing to score."
    if out:
        yield f"The forecasts are in {out}."


def _train_all(history: History) -> dict[str, Fitted]:
    return {name: forecasting.train(name, history) for name in forecasting.MODELS}
