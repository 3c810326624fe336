"""The write-up's experiment, then our model on every season that it can be tested on."""

import asyncio
from pathlib import Path

import pandas as pd

from feeds.transfermarkt import read_player_seasons
from game.errors import Problem
from pipeline.backtest.deadlines import load_replay
from pipeline.progress import track
from pipeline.settings import Settings
from pipeline.studies.archive import Past, read_past
from pipeline.studies.report import Report
from pipeline.studies.scorers import projections, write_up
from pipeline.studies.scorers.learners import compare_learners
from pipeline.studies.scorers.players import player_seasons

WRITE_UP_SEASONS = ["2020-21", "2021-22", "2022-23"]
FIRST_REPORTED = "2021-22"  # Our settings were chosen on the seasons before it.


def run(report: Report, settings: Settings, data: Path | None, captures: Path | None) -> None:
    if captures and not captures.is_dir():
        raise Problem(f"There is no folder of captures at {captures}.")
    if data:
        players = read_player_seasons(data)
        write_up.reproduce(report, players, _three_seasons(sorted(set(players.season))))
    past = read_past(settings)
    seasons = past.whole_seasons(at_least=2)
    if not data:
        _reproduce_on_archive(report, past, seasons)
    if tuning := [season for season in seasons[2:] if season < FIRST_REPORTED]:
        compare_learners(report, past.history, tuning)
    reported = [season for season in seasons[1:] if season >= FIRST_REPORTED] or seasons[-1:]
    replays = (asyncio.run(load_replay(settings, season, captures)) for season in track(reported, "Replaying seasons"))
    projections.score(report, pd.concat(map(projections.project, replays), ignore_index=True))
    if not captures:
        report.note("Without --predeadline, our model saw no team news, and ownership only as of the gameweek before.")


def _reproduce_on_archive(report: Report, past: Past, seasons: list[str]) -> None:
    players, three = player_seasons(past), _three_seasons(seasons)
    report.note("On the FPL archive, a player's opening price stands in for his market value.")
    write_up.reproduce(report, players, three)
    if seasons[-2] > three[1]:
        # Later seasons record starts, and so give substitutions.
        write_up.compare(report, "feature-sets-latest", *write_up.scorers_of(players, seasons[-2:]))


def _three_seasons(seasons: list[str]) -> list[str]:
    if len(seasons) < len(WRITE_UP_SEASONS):
        raise Problem(f"The top-scorer study needs three whole seasons, and the data has {len(seasons)}.")
    return WRITE_UP_SEASONS if set(WRITE_UP_SEASONS) <= set(seasons) else seasons[-3:]
