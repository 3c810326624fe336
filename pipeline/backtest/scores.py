"""A backtest's forecasts beside what happened."""

from collections.abc import Iterator
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

from game import accuracy
from game.history import History
from game.points import PointsForecast
from game.scoring import BLANK, HAUL
from game.snapshot import Snapshot

_CHANCES = {"p_play": "Plays", "p_start": "Starts", "p_goal": "Scores", "p_haul": "Hauls", "p_blank": "Blanks"}
_FEWEST_PLOTTED = 20


def forecast_table(points: PointsForecast, snapshot: Snapshot) -> pd.DataFrame:
    """A row for each player and gameweek. `held` carries the first gameweek's points per match forward."""
    first = min(points.weeks)
    rows = [
        {"gameweek": gameweek, "ahead": gameweek - first + 1, "element": element, "xp": week.xp}
        | {name: getattr(week, name) for name in (*_CHANCES, "low", "high")}
        | {"fpl_xp": player.fpl_xp, "matches": len(snapshot.fixtures_of(player.club, gameweek))}
        for gameweek, weeks in points.weeks.items()
        for element, player in snapshot.players.items()
        for week in [weeks[element]]
    ]
    table = pd.DataFrame(rows)
    rate = (table.xp / table.matches.where(table.matches > 0)).groupby(table.element).transform("first")
    return table.assign(held=rate.fillna(0) * table.matches)


def with_outcomes(table: pd.DataFrame, history: History, season: str) -> pd.DataFrame:
    """The rows whose gameweek has results. A player without a match scored nothing."""
    stats = ["total_points", "minutes", "goals_scored", "starts"]
    rows = history.appearances[history.appearances.season == season]
    totals = rows.groupby(["gameweek", "element"], as_index=False)[stats].sum()
    table = table[table.gameweek.isin(rows.gameweek)].merge(totals, how="left").fillna(dict.fromkeys(stats, 0))
    return table.assign(starts=table.starts.where(~table.gameweek.isin(rows.gameweek[rows.starts.isna()])))


def points_scores(table: pd.DataFrame, column: str) -> dict[str, float]:
    weeks = [accuracy.top_ten(week[column], week.total_points) for _, week in table.groupby("gameweek")]
    return {"RMSE": accuracy.rmse(table[column], table.total_points), "top ten": sum(weeks) / len(weeks)}


def summary(table: pd.DataFrame, matches: pd.DataFrame) -> Iterator[str]:
    """Paragraphs for the terminal. `matches` has each match's chances and goals."""
    first = table[table.ahead == 1]
    captured = first[first.fpl_xp.groupby(first.gameweek).transform("any")]
    results = {"Touchline": points_scores(first, "xp")}
    if 0 < len(captured) < len(first):
        results["Touchline, where FPL's is known"] = points_scores(captured, "xp")
    if len(captured):
        results["FPL's own"] = points_scores(captured, "fpl_xp")
    points = pd.DataFrame(results).T
    yield f"Points, {len(first):,} forecasts in {first.gameweek.nunique()} gameweeks\n{points.round(3)}"
    gaps = {name: accuracy.calibration_gap(*pair) for name, pair in _events(first).items()}
    yield f"Calibration gap\n{pd.Series(gaps).round(4).to_string()}"
    likely = first[first.p_play > 0.5]
    yield f"The likely range held {likely.total_points.between(likely.low, likely.high).mean():.0%} of likely players."
    score = accuracy.ranked_probability_score(
        matches[["p_home", "p_draw", "p_away"]], matches.home_goals - matches.away_goals
    )
    yield f"Ranked probability score of {len(matches)} matches: {score:.4f}"
    later = {
        ahead: {"rows": len(rows)} | {name: accuracy.rmse(rows[name], rows.total_points) for name in ("xp", "held")}
        for ahead, rows in table.groupby("ahead")
    }
    errors = pd.DataFrame.from_dict(later, orient="index").rename(columns={"xp": "forecast", "held": "first week held"})
    yield f"RMSE by gameweeks ahead\n{errors.round(3)}"


def plot_calibration(table: pd.DataFrame, title: str, file: Path) -> None:
    first = table[table.ahead == 1]
    figure = Figure(figsize=(9, 6), layout="constrained")
    figure.suptitle(title)
    *panels, last = figure.subplots(2, 3).flat
    for axes, (name, (chances, happened)) in zip(panels, _events(first).items(), strict=False):
        size, said, seen = accuracy.reliability(chances, happened)
        axes.plot(said[size >= _FEWEST_PLOTTED], seen[size >= _FEWEST_PLOTTED], "o-")
        axes.set_title(f"{_CHANCES[name]}: gap {accuracy.calibration_gap(chances, happened):.4f}")
    bands = first.groupby(first.xp.round())[["xp", "total_points"]]
    last.plot(*bands.mean()[bands.size() >= _FEWEST_PLOTTED].to_numpy().T, "o-")
    last.set_title("Points")
    for axes in figure.axes:
        axes.axline((0, 0), slope=1, color="grey", linestyle=":")
        axes.set(xlabel="Forecast", ylabel="Happened")
    figure.savefig(file, dpi=90)


def _events(table: pd.DataFrame) -> dict[str, tuple["pd.Series[float]", "pd.Series[bool]"]]:
    recorded = table[table.starts.notna()]  # FPL has counted starts since late 2022.
    events = {
        "p_play": (table.p_play, table.minutes > 0),
        "p_goal": (table.p_goal, table.goals_scored > 0),
        "p_haul": (table.p_haul, table.total_points >= HAUL),
        "p_blank": (table.p_blank, table.total_points <= BLANK),
        "p_start": (recorded.p_start, recorded.starts > 0),
    }
    return {name: pair for name, pair in events.items() if len(pair[0])}
