"""The live model's projections at past deadlines, scored against how those seasons ended."""

from dataclasses import asdict

import numpy as np
import pandas as pd
from sklearn.linear_model import PoissonRegressor

from game.history import History
from game.records import Position
from game.seasons import LAST_GAMEWEEK, shift_season
from pipeline.backtest.deadlines import Replay
from pipeline.backtest.walk import walk_forward
from pipeline.studies.report import Report
from pipeline.studies.scorers.write_up import TOP, top_hits
from predictors.scorers import model

GAMEWEEKS = (1, 10, 20, 30)
CONTENDERS = 50
PRE_SEASON = {
    "last_season": "Last season's goals",
    "glm": "A simple Poisson GLM",
    "alone": "Our scorer model alone",
    "projected": "Ours, as served",
}
IN_SEASON = {"pace": "Current pace", "alone": PRE_SEASON["alone"], "projected": PRE_SEASON["projected"]}


def project(replay: Replay) -> pd.DataFrame:
    """A row for each midfielder or forward and deadline. The models are trained once, before the season."""
    rows = replay.history.appearances
    fitted = model.train(replay.history.before(replay.snapshot(1).taken_at))
    final, last = (
        rows[rows.season == shift_season(replay.season, -ago)].groupby("code").goals_scored.sum() for ago in (0, 1)
    )
    tables = []
    for gameweek, (snapshot, points) in zip(
        GAMEWEEKS, walk_forward(replay, GAMEWEEKS, refit_every=LAST_GAMEWEEK), strict=True
    ):
        history = replay.history.before(snapshot.taken_at)
        recent = history.recent(replay.season)
        served, alone = model.predict(fitted, recent, snapshot, points), model.predict(fitted, recent, snapshot)
        table = pd.DataFrame(
            {"code": p.code, "name": p.name, "club": p.club, "position": int(p.position), "value": p.price}
            | {"alone": alone[element].projected, **asdict(served[element])}
            for element, p in snapshot.players.items()
            if p.position >= Position.MID
        )
        played = recent.appearances[recent.appearances.season == replay.season].groupby("club").fixture.nunique()
        table = table.assign(
            season=replay.season,
            gameweek=gameweek,
            goals=table.code.map(final).fillna(0),
            last_season=table.code.map(last).fillna(0),
            pace=table.scored * LAST_GAMEWEEK / table.club.map(played),
        )
        tables.append(table.assign(glm=_simple_glm(history, table)) if gameweek == 1 else table)
    return pd.concat(tables, ignore_index=True)


def score(report: Report, table: pd.DataFrame) -> None:
    span = f"{table.season.min()} to {table.season.max()}"
    start, later = table[table.gameweek == 1], table[table.gameweek > 1]
    by_season = _errors(start, PRE_SEASON)
    means = by_season.drop(columns=["Season", "Gameweek"]).groupby("Forecast", sort=False, as_index=False).mean()
    report.table("pre-season", f"Before gameweek 1, midfielders and forwards, mean of {span}", means)
    report.table("pre-season-by-season", "Season by season", by_season.drop(columns="Gameweek"))
    means = _errors(later, IN_SEASON).drop(columns="Season").groupby(["Gameweek", "Forecast"], sort=False).mean()
    report.table("in-season", f"Season totals as projected at later deadlines, mean of {span}", means.reset_index())
    _score_ranges(report, table)
    latest = start[start.season == start.season.max()].nlargest(TOP, "projected")[::-1]
    with report.plot("projections", f"Our top {TOP} before {latest.season.iloc[0]}, and how it ended") as axes:
        places = range(len(latest))
        axes.hlines(places, latest.low, latest.high, linewidth=7, color="#b9d3ee", label="80% range")
        axes.plot(latest.projected, places, "o", label="Projected")
        axes.plot(latest.goals, places, "kx", label="Scored")
        axes.set_yticks(places, latest["name"])
        axes.set_xlabel("Goals")
        axes.legend(loc="lower right")


def _errors(table: pd.DataFrame, forecasts: dict[str, str]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "Forecast": label,
            "Season": rows.season.iloc[0],
            "Gameweek": rows.gameweek.iloc[0],
            "MAE": (rows[column] - rows.goals).abs().mean(),
            "RMSE": ((rows[column] - rows.goals) ** 2).mean() ** 0.5,
            f"Of the top {TOP}": top_hits(rows, column),
        }
        for column, label in forecasts.items()
        for _, rows in table.groupby(["gameweek", "season"])
    )


def _score_ranges(report: Report, table: pd.DataFrame) -> None:
    deadline = table.groupby(["season", "gameweek"])
    held = 100 * table.goals.between(table.low, table.high)
    contender, winner = (
        deadline.projected.rank(ascending=False) <= CONTENDERS,
        table.goals == deadline.goals.transform("max"),
    )
    shares = {
        "Range held, everyone (%)": held,
        f"Range held, top {CONTENDERS} (%)": held[contender],
        "Golden Boot chance given to the winner (%)": 100 * table.golden_boot[winner],
    }
    means = pd.DataFrame(shares).groupby(table.gameweek.rename("Gameweek")).mean()
    report.table("ranges", "The 80% range and the Golden Boot", means.reset_index(), decimals=1)


def _simple_glm(history: History, players: pd.DataFrame) -> "pd.Series[float]":
    """On opening price, position and last season's goals and minutes."""
    rows = history.appearances
    totals = rows.groupby(["season", "code"])[["goals_scored", "minutes"]].sum()

    def features(table: pd.DataFrame) -> pd.DataFrame:
        keys = pd.MultiIndex.from_arrays([table.season.map(lambda season: shift_season(season, -1)), table.code])
        last = totals.reindex(keys).set_axis(table.index)
        return pd.DataFrame(
            {
                "price": np.log(table.value),
                "cheapness": (50 / table.value) ** 3,
                "position": table.position,
                "new": last.minutes.isna().astype(float),
                "goals": np.log1p(last.goals_scored),
                "minutes": np.log1p(last.minutes / 90),
            }
        ).fillna(0)

    past = rows[(rows.gameweek == 1) & (rows.position >= Position.MID)].drop_duplicates(["season", "code"])
    goals = totals.goals_scored[pd.MultiIndex.from_frame(past[["season", "code"]])]
    glm = PoissonRegressor(alpha=1e-4, solver="newton-cholesky").fit(features(past), goals)
    return pd.Series(glm.predict(features(players)), players.index)
