"""Which learner should correct the live model's first guess: Poisson XGBoost or a Poisson random forest."""

import pandas as pd
from sklearn.ensemble import RandomForestRegressor
from sklearn.metrics import mean_absolute_error, mean_poisson_deviance

from game.history import History
from game.records import Position
from pipeline.studies.report import Report
from predictors.scorers import rates
from predictors.scorers.examples import OUTCOMES, examples

DEPTHS, LEAF_SIZES = (1, 2, 4), (100, 400, 1600)


def compare_learners(report: Report, history: History, seasons: list[str]) -> None:
    """Each of `seasons` is forecast, from every cut, by models that were trained on earlier ones."""
    table = examples(history)
    tried = pd.concat(_forecasts(table[table.season < season], table[table.season == season]) for season in seasons)
    goals = table.goals[tried.index]
    scores = pd.DataFrame(
        [(name, mean_absolute_error(goals, tried[name]), mean_poisson_deviance(goals, tried[name])) for name in tried],
        columns=["Model", "Validation MAE", "Poisson deviance"],
    )
    report.table("learners", f"Our features: goals still to come, {seasons[0]} to {seasons[-1]}", scores)


def _forecasts(train: pd.DataFrame, unseen: pd.DataFrame) -> pd.DataFrame:
    unseen = unseen[unseen.position >= Position.MID]
    fitted = rates.fit(train)
    known, shown = (rates.with_minutes(fitted, table.drop(columns=OUTCOMES)) for table in (train, unseen))
    expected, guess = rates.first_guess(known) * train.matches, rates.first_guess(shown)
    found = {"First guess alone": guess}
    for depth in DEPTHS:
        boosted = rates.goals_per_match(rates.fit(train, depth), unseen.drop(columns=OUTCOMES))
        found[f"Poisson XGBoost, depth {depth}"] = boosted
    for leaf in LEAF_SIZES:
        forest = RandomForestRegressor(60, criterion="poisson", min_samples_leaf=leaf, max_features=0.3, random_state=0)
        forest.fit(known, train.goals / expected, sample_weight=expected)
        found[f"Poisson random forest, leaves of {leaf}"] = guess * forest.predict(shown)
    return pd.DataFrame(found, unseen.index).mul(unseen.matches, axis=0)
