"""The write-up's experiments: all features against 13, the ablation, the loss curve and match results."""

from dataclasses import asdict

import pandas as pd

from pipeline.progress import track
from pipeline.studies.ratings.slots import SLOTS, encode
from pipeline.studies.ratings.twin_lstm import Setup, rating_errors, result_accuracy
from pipeline.studies.report import Report
from pipeline.studies.stat_lines import Source

# The write-up's ten rows, with the test MSE that it gives for each.
ABLATION = {
    Setup(batch=32, hidden=16): 0.232,
    Setup(hidden=16): 0.224,
    Setup(batch=8, hidden=16): 0.232,
    Setup(batch=4, hidden=16): 0.236,
    Setup(): 0.217,
    Setup(hidden=64): 0.227,
    Setup(embedding=16): 0.240,
    Setup(embedding=64): 0.240,
    Setup(dropout=0.25): 0.238,
    Setup(dropout=0.75): 0.223,
}
FILLED = 11 / SLOTS


def reproduce(report: Report, source: Source, test_season: str) -> None:
    matches = encode(source.rows, source.chosen, test_season)
    curves = {setup: rating_errors(matches, setup) for setup in track(list(ABLATION), "Training the ablation")}
    rows = [
        {name.title(): value for name, value in asdict(setup).items()}
        | _counted_both_ways(*curves[setup][-1])
        | {"Write-up": figure}
        for setup, figure in ABLATION.items()
    ]
    report.table("ablation", f"The write-up's network: MSE, tested on {test_season}", pd.DataFrame(rows))
    report.note("'Starters' scores the 22 who started. 'All slots' also counts 38 empty slots a match, as no error.")
    train, test = (
        ratings[ratings > 0] for ratings in (matches.ratings[~matches.held_out], matches.ratings[matches.held_out])
    )
    constant = float(train.var()), float(((test - train.mean()) ** 2).mean())
    errors = {
        "A constant": constant,
        f"{len(source.every)} features": rating_errors(encode(source.rows, source.every, test_season), Setup())[-1],
        f"{len(source.chosen)} features": curves[Setup()][-1],
    }
    rows = [{"Model": name} | _counted_both_ways(*error) for name, error in errors.items()]
    report.table("features", "All features against the chosen ones: MSE", pd.DataFrame(rows))
    with report.plot("loss-curve", "The write-up's network, with its best settings") as axes:
        axes.plot(range(1, len(curves[Setup()]) + 1), curves[Setup()], label=["Training", f"Test ({test_season})"])
        axes.lines[0].set_linestyle("--")
        axes.axhline(constant[1], color="grey", linestyle=":", label="A constant, on the test season")
        axes.set(xlabel="Epoch", ylabel="MSE on starters", ylim=(0.7 * constant[1], 1.4 * constant[1]))
        axes.legend()
    home_wins = matches.results == 0
    accuracy = {
        "Win, draw or loss head": result_accuracy(matches, Setup()),
        "Always the home side": (home_wins[~matches.held_out].mean(), home_wins[matches.held_out].mean()),
    }
    if "favourite_won" in source.rows and source.rows.favourite_won.notna().any():
        right = source.rows.drop_duplicates(["season", "fixture"])
        held_out = right.season >= test_season
        accuracy["The bookmakers' favourite"] = (
            right.favourite_won[~held_out].mean(),
            right.favourite_won[held_out].mean(),
        )
    table = pd.DataFrame(
        [(name, 100 * train, 100 * test) for name, (train, test) in accuracy.items()],
        columns=["Forecast", "Training (%)", "Test (%)"],
    )
    report.table("results", "Match results called right", table, decimals=1)


def _counted_both_ways(train: float, test: float) -> dict[str, float]:
    return {
        "Train, starters": train,
        "Test, starters": test,
        "Train, all slots": train * FILLED,
        "Test, all slots": test * FILLED,
    }
