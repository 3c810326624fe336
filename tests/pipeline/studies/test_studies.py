"""The studies end to end, on the simulated league and with few epochs and settings."""

import numpy as np
import pandas as pd
import pytest

from bot.cli.study import System, study
from feeds import whoscored
from game.errors import Problem
from game.history import History
from pipeline.studies.archive import Past
from pipeline.studies.ratings import ours, slots, twin_lstm
from pipeline.studies.ratings import write_up as ratings_write_up
from pipeline.studies.roles import purity
from pipeline.studies.scorers import projections, write_up
from pipeline.studies.scorers.players import player_seasons
from predictors.ratings import network
from predictors.ratings.lines import from_history


@pytest.fixture(scope="module")
def archive(world, demo_seasons, tmp_path_factory):
    folder = tmp_path_factory.mktemp("archive")
    for season in demo_seasons:
        (folder / "data" / season / "gws").mkdir(parents=True)
        for name in ["players_raw.csv", "fixtures.csv", *(f"gws/gw{week}.csv" for week in range(1, 39))]:
            (folder / "data" / season / name).write_text(world.archive(season, name, world.demo_time), encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def rated(demo_history, tmp_path_factory):
    """Eight gameweeks of two simulated seasons, in WhoScored's layout."""
    folder, rows = tmp_path_factory.mktemp("whoscored"), from_history(demo_history).rows
    rows = rows[(rows.gameweek <= 8) & (rows.season < rows.season.max())]
    rows = rows.assign(
        match_id=rows.groupby(["season", "fixture"]).ngroup(), team_id=rows.club, player_id=rows.code + 1
    )
    random = np.random.default_rng(0)
    stats = {
        stat: random.poisson(1 + 3 * (rows.position == 1 + index % 4)) for index, stat in enumerate(whoscored.STATS)
    }
    stats["touches"] = 60
    rows.assign(**stats, position_value=rows.position, started=rows.started * 1).to_csv(folder / "player_matches.csv")
    sides = rows.drop_duplicates(["match_id", "club"])
    sides.assign(possession_percentage=50).to_csv(folder / "team_matches.csv")
    sides[sides.home].rename(columns={"club": "home_id", "opponent": "away_id"}).to_csv(folder / "matches.csv")
    rows.assign(whoscored=rows.player_id)[["code", "whoscored"]].to_csv(folder / "ids.csv", index=False)
    return folder


@pytest.fixture(autouse=True)
def quick(monkeypatch, no_real_settings, archive, world):
    monkeypatch.setenv("FPL_ARCHIVE_URL", str(archive))
    monkeypatch.setenv("ODDS_URL", "off")
    monkeypatch.setenv("TOUCHLINE_NOW", world.demo_time.isoformat())
    monkeypatch.setattr(twin_lstm, "EPOCHS", 2)
    monkeypatch.setattr(network, "EPOCHS", 1)
    monkeypatch.setattr(ours, "OTHER_SEEDS", (1,))
    monkeypatch.setattr(ratings_write_up, "ABLATION", {twin_lstm.Setup(): 0.217})
    monkeypatch.setattr(projections, "GAMEWEEKS", (1, 30))
    monkeypatch.setattr(write_up, "SHUFFLES", 2)
    grids = {kind: (base, {"n_estimators": [5, 15]}) for kind, (base, _) in write_up.GRIDS.items()}
    monkeypatch.setattr(write_up, "GRIDS", grids)


def table(folder, name):
    return pd.read_csv(folder / f"{name}.csv", index_col=0)


def pictures(folder):
    return {file.stem for file in folder.glob("*.png") if f"({file.name})" in (folder / "report.md").read_text("utf-8")}


@pytest.fixture
def players(demo_history, demo_snapshot):
    names = demo_history.appearances[["season", "code"]].drop_duplicates().assign(name="=1+1", birth_date=None)
    return player_seasons(Past(demo_history, names.set_index(["season", "code"])))


def test_the_scorer_study(tmp_path, players):
    columns = {"assists": "fpl_assists", "market_value": "value_preseason", "placement": "prev_placement"}
    forwards = np.where(players.position == 4, "Centre-Forward", "Central Midfield")
    players.rename(columns=columns).assign(position="Attack", sub_position=forwards).to_csv(
        tmp_path / "player_seasons.csv"
    )
    study(System.SCORERS, out := tmp_path / "out", data=tmp_path)
    assert table(out, "feature-sets").groupby("Features").size().tolist() == [2] * 4
    assert "lack them: age, subs_on, subs_off" in (out / "report.md").read_text("utf-8")
    assert table(out, "top-15").index.tolist() == ["'=1+1"] * 15
    errors = table(out, "pre-season").RMSE
    assert errors["Ours, as served"] < errors["Last season's goals"]
    assert table(out, "ranges")["Range held, top 50 (%)"].between(60, 95).all()
    assert pictures(out) == {"importance", "projections"}


def test_substitutions_are_derived_only_in_seasons_with_starts(players, demo_history):
    rows = demo_history.appearances
    assert players.subs_on.sum() == ((rows.position > 2) & (rows.starts == 0) & (rows.minutes > 0)).sum() > 0
    first = rows.season.min()
    early = History(
        rows.assign(starts=rows.starts.mask((rows.season == first) & (rows.gameweek < 16))), demo_history.matches
    )
    found = player_seasons(Past(early, players.set_index(["season", "code"])))
    assert (found.subs_off.isna() == (found.season == first)).all()


def test_the_rating_study_refits_the_scale_and_counts_both_ways(tmp_path, rated):
    study(System.RATINGS, tmp_path, data=rated, ids=rated / "ids.csv")
    assert table(tmp_path, "scale-check").Correlation.max() > 0.99
    features = table(tmp_path, "features")
    assert features.index.tolist() == ["A constant", "31 features", "13 features"]
    assert features["Test, all slots"].tolist() == pytest.approx(features["Test, starters"] * 11 / 30, abs=1e-3)
    assert table(tmp_path, "ours").MSE["A constant"] == pytest.approx(features["Test, starters"].iloc[0], abs=1e-3)
    assert pictures(tmp_path) == {"loss-curve", "calibration"}


def test_the_rating_and_role_studies_run_on_the_archive_alone(tmp_path):
    study(System.RATINGS, tmp_path)
    assert table(tmp_path, "ours").MSE.between(0.1, 1).all()
    study(System.ROLES, tmp_path)
    assert table(tmp_path, "clusters")["Purity (%)"].iloc[-1] > 70


def test_the_role_study_finds_planted_positions(tmp_path, rated):
    study(System.ROLES, tmp_path, data=rated)
    assert len(clusters := table(tmp_path, "clusters")) == 5
    assert clusters["Purity (%)"].iloc[-1] > 90
    assert pictures(tmp_path) == {"map"}


def test_every_start_has_a_slot_even_in_a_squad_of_more_than_thirty(rated):
    rows = whoscored.read_lines(rated)
    rows = rows.assign(code=rows.code.where(rows.position == 1, rows.index + 10**6))
    matches = slots.encode(rows, ["goals"], rows.season.max())
    assert (matches.ratings > 0).sum() == rows.started.sum()
    assert matches.encodings.shape[1] == 30 + 30 + 5


def test_the_measures():
    assert purity(np.array([0, 0, 0, 1, 1]), pd.Series([2, 2, 3, 3, 3])) == 80
    goals = [*range(30, 16, -1), 9, 9, 1]
    assert write_up.top_hits(pd.DataFrame({"goals": goals, "guess": range(17)}), "guess") == 14


def test_wrong_options_and_folders_are_named(tmp_path):
    (tmp_path / "file").touch()
    for system, options, cause in [
        (System.ROLES, {"data": tmp_path}, "player_matches.csv cannot be opened"),
        (System.ROLES, {"predeadline": tmp_path}, "only for the scorers study"),
        (System.RATINGS, {"ids": tmp_path}, "together with --data"),
        (System.SCORERS, {"predeadline": tmp_path / "file"}, "no folder"),
        (System.SCORERS, {"out": tmp_path / "file"}, "cannot write"),
    ]:
        with pytest.raises(Problem, match=cause):
            study(system, **{"out": tmp_path / "out"} | options)
