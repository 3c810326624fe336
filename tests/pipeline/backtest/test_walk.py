import asyncio
import gzip
import json
from dataclasses import asdict, replace
from datetime import timedelta

import numpy as np
import pandas as pd
import pytest
import typer
from typer.testing import CliRunner

from bot.cli.backtest import backtest, parse_gameweeks
from feeds.demo.server import serve_world
from game.errors import Problem
from game.history import MARKET, ODDS, STATS, History
from pipeline import forecasting
from pipeline.backtest import ablation, run
from pipeline.backtest.deadlines import load_replay
from pipeline.backtest.walk import walk_forward
from pipeline.basis import MODELS_VERSION
from pipeline.settings import simulated_settings
from predictors.points import model
from predictors.points.coefficients import shipped
from predictors.points.evidence import gather
from predictors.points.fitting import fit_coefficients
from predictors.points.past import prepare
from storage.cache import Cache


@pytest.fixture(scope="module")
def gameweek(demo_forecast):
    return min(demo_forecast.points.weeks)


@pytest.fixture(scope="module")
def replay(world, demo_snapshot, gameweek, tmp_path_factory):
    """The demo's season as the archive has it a year on, with a capture from the demo's own moment."""
    captures = tmp_path_factory.mktemp("captures")
    (captures / demo_snapshot.season).mkdir()
    bootstrap = json.dumps(world.api("bootstrap-static", {}, world.demo_time)).encode()
    (captures / demo_snapshot.season / f"gw{gameweek:02}.json.gz").write_bytes(gzip.compress(bootstrap))

    async def load():
        async with serve_world(world, lambda: world.demo_time + timedelta(days=365)) as address:
            return await load_replay(simulated_settings(address, captures), demo_snapshot.season, captures)

    return asyncio.run(load())


@pytest.fixture
def models(trained_home, monkeypatch):
    """The live bot's models stand in for training, where a test is about something else."""
    cache = Cache(trained_home)
    stored = {
        name: asyncio.run(cache.get_all(f"models/{MODELS_VERSION}/{name}/", bytes)) for name in forecasting.MODELS
    }
    monkeypatch.setattr(forecasting, "train", lambda name, history: stored[name])
    monkeypatch.setattr(model, "train", lambda history: stored["points"])
    return stored


def test_the_backtest_and_the_live_bot_agree(replay, demo_snapshot, demo_forecast, gameweek):
    """One read the archive and a capture, the other the API and the cache. Each trained its own models."""
    known_then = replace(replay, fixtures=demo_snapshot.fixtures)  # The archive has dates that were set later.
    ((_, points),) = walk_forward(known_then, [gameweek])
    assert points.weeks == demo_forecast.points.weeks
    assert points.matches == demo_forecast.points.matches


@pytest.mark.parametrize("captured", [True, False])
def test_nothing_after_a_deadline_changes_its_forecast(replay, gameweek, captured):
    season = replay.archived.history  # One season is enough, and trains quickly.
    replay = replace(replay, history=season, captures=replay.captures if captured else None)
    deadline, rng = replay.snapshot(gameweek).taken_at, np.random.default_rng(0)

    def scramble(table, columns):
        noise = pd.DataFrame(rng.integers(2, 9, (len(table), len(columns))), table.index, columns)
        return table.assign(**{name: table[name].where(table.kickoff < deadline, noise[name]) for name in columns})

    history = History.of(
        scramble(season.appearances, STATS + MARKET), scramble(season.matches, ["home_goals", "away_goals", *ODDS])
    )
    fixtures = tuple(replace(f, home_goals=9, tallies=()) if f.kickoff > deadline else f for f in replay.fixtures)
    altered = replace(replay, history=history, archived=replace(replay.archived, history=history), fixtures=fixtures)
    assert not history.appearances.equals(season.appearances)
    (_, before), (_, after) = (next(walk_forward(each, [gameweek])) for each in (replay, altered))
    assert asdict(before) == asdict(after)


def test_a_backtest_writes_its_files_and_scores_itself(replay, models, gameweek, tmp_path):
    out, matches = tmp_path / "players.csv", tmp_path / "matches.csv"
    text = "\n".join(run.run(replay, range(gameweek, gameweek + 2), 1, out, matches))
    forecasts = pd.read_csv(out)
    assert ",".join(forecasts) == "season,gameweek,element,xp,p_play,p_goal,p_haul,rating,season_goals"
    assert set(forecasts.element[forecasts.gameweek == gameweek]) == replay.snapshot(gameweek).players.keys()
    assert pd.read_csv(matches)[["p_home", "p_draw", "p_away"]].sum(axis=1).tolist() == pytest.approx(
        [1] * 20, abs=1e-4
    )
    rows = replay.archived.history.appearances
    scored = forecasts.merge(rows.groupby(["gameweek", "element"], as_index=False).total_points.sum(), how="left")
    assert f"{np.sqrt(((scored.xp - scored.total_points.fillna(0)) ** 2).mean()):.3f}" in text
    assert (tmp_path / "players-calibration.png").stat().st_size > 10_000


def test_a_gameweek_without_results_is_still_forecast(replay, models, gameweek, tmp_path):
    unplayed = replace(replay, history=replay.history.before(replay.snapshot(gameweek).taken_at))
    text = "\n".join(run.run(unplayed, range(gameweek, gameweek + 1), 1, tmp_path / "out.csv", None))
    assert "no results yet" in text
    assert pd.read_csv(tmp_path / "out.csv").xp.max() > 3


def test_the_ablation_takes_away_what_it_names(replay, models, gameweek):
    lines = ablation.ablate(replay, range(gameweek, gameweek + 1), 1).splitlines()[2:]
    errors = {name: float(error) for name, error, _ in (line.rsplit(maxsplit=2) for line in lines)}
    assert errors["the minutes models"] != errors["nothing"] == errors["past odds"]  # The simulated league has no odds.


def test_refitting_gives_every_shipped_coefficient(replay, models, gameweek):
    snapshot = replay.snapshot(gameweek)
    history = replay.history.before(snapshot.taken_at)
    evidence = gather(models["points"], history, snapshot, snapshot.horizon(snapshot.taken_at), beyond=False)
    found = fit_coefficients([evidence], prepare(replay.history)[0])
    assert {name: list(terms) for name, terms in found.items()} == {
        name: list(terms) for name, terms in shipped().items()
    }
    assert all(abs(weight) < 5 for terms in found.values() for weight in terms.values())


def test_a_damaged_capture_is_named(replay, tmp_path):
    (tmp_path / replay.season).mkdir()
    (tmp_path / replay.season / "gw03.json.gz").write_text("{}")
    with pytest.raises(Problem, match=r"gw03\.json\.gz is not a gzipped copy"):
        replace(replay, captures=tmp_path).snapshot(3)


@pytest.mark.parametrize(("text", "weeks"), [("20", range(20, 21)), (" GW1 – gw 19 ", range(1, 20))])
def test_gameweeks_as_people_type_them(text, weeks):
    assert parse_gameweeks(text) == weeks


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--gameweeks 9-3", "not a range"),
        ("--gameweeks 0-39", "not a range"),
        ("--gameweeks 1,2", "not a range"),
        ("--predeadline nowhere", "no folder at nowhere"),
        ("--out a.csv --matches a.csv", "different files"),
        ("--ablate --out a.csv", "writes no files"),
    ],
)
def test_bad_options_are_refused_in_a_sentence(options, cause):
    cli = typer.Typer()
    cli.command()(backtest)
    with pytest.raises(Problem, match=cause):
        CliRunner().invoke(cli, f"--season 2024-25 {options}", catch_exceptions=False)
