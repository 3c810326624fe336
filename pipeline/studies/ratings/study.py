"""The write-up's experiments, then our LSTM beside its baselines."""

from pathlib import Path

from game.errors import Problem
from game.history import STATS
from pipeline.settings import Settings
from pipeline.studies import stat_lines
from pipeline.studies.archive import read_past
from pipeline.studies.ratings import ours, write_up
from pipeline.studies.ratings.refit import refit_scale
from pipeline.studies.report import Report
from predictors.ratings.lines import Lines, from_history

SEASONS = 4  # The write-up trains on three and tests on the fourth.
# Counts, where the write-up has a share and a total: they add up over a side.
_COUNTS = {"aerial_share": "aerial_won", "aerial_total": "aerial_lost"}


def run(report: Report, settings: Settings, data: Path | None, ids: Path | None) -> None:
    if data:
        source = stat_lines.from_whoscored(data)
        rows = source.rows
        if rows.season.nunique() < 2:
            raise Problem(f"The rating study needs two seasons or more, and {data} has one.")
        if ids:
            refit_scale(report, read_past(settings).history, rows, ids)
        # A match's own formation is not known before it, so his position is where he last started, or 0.
        before = rows.position.where(rows.started).groupby(rows.code).ffill().groupby(rows.code).shift()
        stats = [_COUNTS.get(stat, stat) for stat in source.chosen]
        lines = Lines(rows.assign(position=before.fillna(0).astype(int)), stats, known_before=[])
    else:
        past = read_past(settings)
        source = stat_lines.from_archive(past, past.whole_seasons(at_least=2)[-SEASONS:])
        lines = from_history(past.history)
        report.note("On the FPL archive, ratings are Touchline's own scale, and creativity stands in for possession.")
        if lacking := [stat for stat in STATS if stat not in source.every]:
            report.note(f"Left out, as some of these seasons lack them: {', '.join(lacking)}.")
    test_season = source.rows.season.max()
    write_up.reproduce(report, source, test_season)
    ours.compare(report, lines, test_season)
