"""Forecasts as CSV."""

import csv
from collections.abc import Iterable, Iterator
from pathlib import Path

from game.errors import Problem
from game.forecast import Forecast

FORECAST_COLUMNS = ["season", "gameweek", "element", "xp", "p_play", "p_goal", "p_haul", "rating", "season_goals"]


def forecast_rows(forecast: Forecast, gameweeks: Iterable[int]) -> Iterator[list[object]]:
    for gameweek in gameweeks:
        for element, week in sorted(forecast.points.weeks.get(gameweek, {}).items()):
            rating, goals = forecast.ratings[element].predicted, forecast.scorers[element].projected
            numbers = (week.xp, week.p_play, week.p_goal, week.p_haul, rating, goals)
            yield [forecast.season, gameweek, element, *(f"{number:.4f}" for number in numbers)]


def write_csv(path: Path, columns: list[str], rows: Iterable[Iterable[object]]) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, lineterminator="\n").writerows([columns, *rows])
    except OSError as error:
        raise Problem(f"{path} cannot be written: {error.strerror}.") from error
