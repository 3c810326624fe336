"""The write-up's experiment: a season to train on, the next to tune on, and the third to predict."""

from dataclasses import dataclass
from typing import Any

import pandas as pd
from sklearn.base import clone
from sklearn.ensemble import RandomForestRegressor
from sklearn.impute import KNNImputer
from sklearn.inspection import permutation_importance
from sklearn.metrics import mean_absolute_error, mean_poisson_deviance
from sklearn.model_selection import ParameterGrid
from xgboost import XGBRegressor

from game.errors import Problem
from pipeline.studies.report import Report

TOP = 15
SHUFFLES = 20
BASIC = ["position", "age", "market_value", "placement"]
FULL, IMPUTED = "fully extended", "with games imputed"
FEATURE_SETS = {
    "basic": BASIC,
    FULL: [*BASIC, "games", "subs_on", "subs_off", "assists"],
    "with games": [*BASIC, "games"],
    IMPUTED: [*BASIC, "games"],
}
GRIDS = {
    "Poisson random forest": (
        RandomForestRegressor(100, criterion="poisson", random_state=0),
        {"max_depth": [3, 5, 8], "min_samples_leaf": [2, 5, 10], "max_features": [0.5, 1.0]},
    ),
    "Poisson XGBoost": (
        XGBRegressor(objective="count:poisson", learning_rate=0.08),
        {"max_depth": [1, 2, 4], "n_estimators": [40, 100, 250], "min_child_weight": [2, 15]},
    ),
}


@dataclass(frozen=True)
class Trial:
    feature_set: str
    features: list[str]
    kind: str
    settings: dict[str, Any]
    model: Any
    mae: float
    deviance: float


def reproduce(report: Report, players: pd.DataFrame, seasons: list[str]) -> None:
    everyone, _, test = (players[players.season == season] for season in seasons)
    train, validation, _ = scorers_of(players, seasons)
    trials = compare(report, "feature-sets", train, validation)
    best = {trial.feature_set: trial for trial in sorted(trials, key=lambda trial: -trial.mae)}
    _plot_importance(report, best[FULL], {"Training": train, "Validation": validation})
    final = best[IMPUTED]
    predicted = final.model.predict(_impute_games(train, test, final.features))
    test = test.assign(predicted=predicted)
    lists = [test.nlargest(TOP, by)[["name", by]].reset_index(drop=True) for by in ("predicted", "goals")]
    table = pd.concat(lists, axis=1).set_axis(["Predicted", "Predicted goals", "Actual", "Goals"], axis=1)
    report.table("top-15", f"The write-up's model on {seasons[2]}: the top {TOP}", table, decimals=1)
    report.note(f"{top_hits(test, 'predicted')} of the predicted {TOP} were in the real top {TOP}.")
    _count_non_scorers(report, best["basic"], everyone, test)


def _count_non_scorers(report: Report, trial: Trial, everyone: pd.DataFrame, test: pd.DataFrame) -> None:
    models = {"scorers only": trial.model, "everyone": clone(trial.model).fit(everyone[trial.features], everyone.goals)}
    forecasts = {name: model.predict(test[trial.features]) for name, model in models.items()}
    rows = [
        {
            "Trained on": name,
            "MAE, scorers": (test.goals - goals)[test.goals > 0].abs().mean(),
            "MAE, everyone": (test.goals - goals).abs().mean(),
            "Over-predicts by (%)": 100 * (goals.sum() / test.goals.sum() - 1),
            f"Of the top {TOP}": top_hits(test.assign(predicted=goals), "predicted"),
        }
        for name, goals in forecasts.items()
    ]
    report.table(
        "non-scorers",
        f"Basic features on {test.season.iloc[0]}: what dropping non-scorers costs",
        pd.DataFrame(rows),
        decimals=2,
    )


def scorers_of(players: pd.DataFrame, seasons: list[str]) -> list[pd.DataFrame]:
    tables = [players[(players.season == season) & (players.goals > 0)] for season in seasons]
    if min(map(len, tables)) < TOP:
        raise Problem(
            f"The study needs at least {TOP} midfielders and forwards who scored in each of {', '.join(seasons)}."
        )
    return tables


def compare(report: Report, name: str, train: pd.DataFrame, validation: pd.DataFrame) -> list[Trial]:
    """Both kinds of model on each feature set, tuned on validation MAE."""
    lacking = [f for f in FEATURE_SETS[FULL] if f not in train or train[f].isna().all() or validation[f].isna().all()]
    trials = [
        _tune(feature_set, [feature for feature in features if feature not in lacking], kind, train, validation)
        for feature_set, features in FEATURE_SETS.items()
        for kind in GRIDS
    ]
    table = pd.DataFrame(
        [
            (t.feature_set, t.kind, t.mae, t.deviance, " ".join(f"{k}={v}" for k, v in t.settings.items()))
            for t in trials
        ],
        columns=["Features", "Model", "Validation MAE", "Poisson deviance", "Settings"],
    )
    report.table(name, f"Scorers only: trained on {train.season.iloc[0]}, tuned on {validation.season.iloc[0]}", table)
    if lacking:
        report.note(f"Left out, as these seasons lack them: {', '.join(lacking)}.")
    return trials


def top_hits(table: pd.DataFrame, forecast: str) -> int:
    """How many of the forecast's top 15 were in the real one, which takes in everyone level with the 15th."""
    return int(table.nlargest(TOP, forecast).index.isin(table.nlargest(TOP, "goals", keep="all").index).sum())


def _tune(feature_set: str, features: list[str], kind: str, train: pd.DataFrame, validation: pd.DataFrame) -> Trial:
    shown = _impute_games(train, validation, features) if feature_set == IMPUTED else validation[features]
    base, grid = GRIDS[kind]
    trials = []
    for settings in ParameterGrid(grid):
        model = clone(base).set_params(**settings).fit(train[features], train.goals)
        goals = model.predict(shown)
        scores = mean_absolute_error(validation.goals, goals), mean_poisson_deviance(validation.goals, goals)
        trials.append(Trial(feature_set, features, kind, settings, model, *scores))
    return min(trials, key=lambda trial: trial.mae)


def _impute_games(train: pd.DataFrame, unseen: pd.DataFrame, features: list[str]) -> pd.DataFrame:
    """The mean games of the five training players who are nearest on the other features, once standardised."""
    mean, spread = train[features].mean(), train[features].std().replace(0, 1)
    imputer = KNNImputer(n_neighbors=5).set_output(transform="pandas").fit((train[features] - mean) / spread)
    filled = imputer.transform(((unseen[features] - mean) / spread).assign(games=float("nan"))) * spread + mean
    return unseen[features].assign(games=filled.games)


def _plot_importance(report: Report, trial: Trial, tables: dict[str, pd.DataFrame]) -> None:
    title = f"Permutation importance: {trial.kind}, {trial.feature_set}"
    with report.plot("importance", title, panels=2, sharex=True) as panels:
        for axes, (name, table) in zip(panels, tables.items(), strict=True):
            shuffled = permutation_importance(
                trial.model,
                table[trial.features],
                table.goals,
                scoring="neg_mean_absolute_error",
                n_repeats=SHUFFLES,
                random_state=0,
            )
            order = shuffled.importances_mean.argsort()
            labels = [trial.features[index] for index in order]
            axes.boxplot(shuffled.importances[order].T, orientation="horizontal", tick_labels=labels)
            axes.axvline(0, color="grey", linestyle=":")
            axes.set(title=name, xlabel="Rise in MAE when shuffled (goals)")
