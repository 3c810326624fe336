"""`touchline study`: the experiments behind the top-scorer, rating and role models."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class System(StrEnum):
    SCORERS = "scorers"
    RATINGS = "ratings"
    ROLES = "roles"


def study(
    system: Annotated[System, typer.Argument(case_sensitive=False)],
    out: Annotated[Path, typer.Option(help="The folder for the tables and plots.")],
    data: Annotated[Path | None, typer.Option(help="A folder of Transfermarkt (scorers) or WhoScored data.")] = None,
    predeadline: Annotated[Path | None, typer.Option(help="Scorers: captured bootstraps, for their team news.")] = None,
    ids: Annotated[Path | None, typer.Option(help="Ratings: player ids, to refit the rating scale on --data.")] = None,
) -> None:
    """Reproduce a published experiment and score Touchline's model beside it. By default, on the FPL archive."""
    from game.errors import Problem
    from pipeline.settings import load_settings
    from pipeline.studies.report import Report

    if predeadline and system != System.SCORERS:
        raise Problem("--predeadline is only for the scorers study.")
    if ids and not (system == System.RATINGS and data):
        raise Problem("--ids is only for the ratings study, together with --data.")
    settings, report = load_settings(), Report(out)
    if system == System.SCORERS:
        from pipeline.studies.scorers import study as scorers

        scorers.run(report, settings, data, predeadline)
    elif system == System.RATINGS:
        from pipeline.studies.ratings import study as ratings

        ratings.run(report, settings, data, ids)
    else:
        from pipeline.studies import roles

        roles.run(report, settings, data)
    typer.echo(f"The tables and plots are in {out}. Start with report.md.")
