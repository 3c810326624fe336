"""The live LSTM beside simpler forecasts, on every start of the seasons that it was not trained on."""

import time
from dataclasses import replace

import numpy as np
import pandas as pd
from sklearn.linear_model import RidgeCV

from pipeline.studies.report import Report
from predictors.ratings import inputs, model
from predictors.ratings.lines import Lines
from predictors.ratings.timeline import Table

PRIOR_STARTS = 10
OURS = "Our LSTM"
OTHER_SEEDS = (1, 2, 3, 4)


def compare(report: Report, lines: Lines, first_test: str) -> None:
    earlier = replace(lines, rows=lines.rows[lines.rows.season < first_test])
    starts = lines.rows[lines.rows.started]
    train, test = starts[starts.season < first_test], starts[starts.season >= first_test]
    mean, before = train.rating.mean(), starts.groupby("code").rating
    shrunken = (before.cumsum() - starts.rating + PRIOR_STARTS * mean) / (before.cumcount() + PRIOR_STARTS)
    known, shown = (inputs.build(lines, part, inputs.norms(earlier)) for part in (train, test))
    ridge = RidgeCV(np.logspace(1, 4, 7))
    began = time.process_time()
    fitted = model.fit(earlier)
    took = time.process_time() - began
    forecasts = pd.DataFrame(
        {
            "A constant": mean,
            "His shrunken mean": shrunken[test.index],
            "Ridge regression, last ten matches": ridge.fit(_ten_match_means(known), train.rating).predict(
                _ten_match_means(shown)
            ),
            "Ridge regression, our long-run inputs": ridge.fit(known.long_run, train.rating).predict(shown.long_run),
            OURS: model.rate_starts(fitted, lines, test),
        },
        test.index,
    )
    errors = forecasts.sub(test.rating, axis=0)
    table = pd.DataFrame({"MSE": (errors**2).mean(), "MAE": errors.abs().mean()})
    # Errors within a match go together, so whole matches are the unit of the standard error.
    gaps = (errors**2).sub(errors[OURS] ** 2, axis=0).groupby([test.season, test.fixture]).mean()
    table["Standard error of the gap to ours"] = gaps.sem().drop(OURS)
    title = f"Next-match ratings: {len(test):,} starts from {first_test} on"
    report.table("ours", title, table.rename_axis("Forecast").reset_index(), decimals=4)
    others = [
        ((model.rate_starts(model.fit(earlier, seed), lines, test) - test.rating) ** 2).mean() for seed in OTHER_SEEDS
    ]
    report.note(
        f"Our LSTM trained on {len(train):,} starts in {took:.1f} CPU s. "
        f"With {len(others)} other random seeds, its MSE is {min(others):.4f} to {max(others):.4f}."
    )
    tenths = (
        test.assign(predicted=forecasts[OURS])
        .groupby(pd.qcut(forecasts[OURS], 10, duplicates="drop"))[["predicted", "rating"]]
        .mean()
    )
    with report.plot("calibration", "Our LSTM, in tenths of the test starts") as axes:
        axes.plot(tenths.predicted, tenths.predicted, color="grey", linestyle=":")
        axes.plot(tenths.predicted, tenths.rating, "o")
        axes.set(xlabel="Mean predicted rating", ylabel="Mean real rating")


def _ten_match_means(shown: inputs.Inputs) -> Table:
    windows = shown.player_matches[shown.player], shown.club_matches[shown.club], shown.club_matches[shown.opponent]
    return np.hstack([*(window.mean(axis=1) for window in windows), shown.long_run[:, : inputs.CONTEXT]])
