"""Refit the rating scale: FPL's stat lines against WhoScored's ratings of the same matches."""

from pathlib import Path

import pandas as pd

from feeds.whoscored import read_fpl_codes
from game.errors import Problem
from game.history import History
from pipeline.studies.report import Report
from predictors.ratings import scale
from predictors.ratings.lines import played


def refit_scale(report: Report, history: History, rated: pd.DataFrame, ids: Path) -> None:
    rated = rated.assign(code=rated.code.map(read_fpl_codes(ids)), day=rated.kickoff.dt.date)
    rows = played(history)
    rows = rows.assign(day=rows.kickoff.dt.date).merge(rated[["code", "day", "rating"]])
    if rows.season.nunique() < 2:
        raise Problem(f"To refit the scale, {ids} must link ratings to the FPL archive in at least two seasons.")
    last = rows.season.max()
    train, test = rows[rows.season < last], rows[rows.season == last]
    trial = scale.fit(train, train.rating)
    ratings = {version: scale.rate(test, trial[[version]]) for version in scale.VERSIONS}
    table = pd.DataFrame(
        [(version, found.corr(test.rating), (found - test.rating).abs().mean()) for version, found in ratings.items()],
        columns=["Version", "Correlation", "MAE"],
    )
    report.table(
        "scale-check", f"The scale, fitted on {len(train):,} stat lines and tested on {len(test):,} of {last}", table
    )
    report.table("scale", "The scale, fitted on all of them", scale.fit(rows, rows.rating).reset_index(), decimals=4)
    report.note("To ship it, copy scale.csv over predictors/ratings/scale.csv.")
