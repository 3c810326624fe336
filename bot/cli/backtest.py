"""`touchline backtest` and `touchline coefficients`: the forecast, replayed on past seasons."""

import asyncio
import json
import re
from pathlib import Path
from typing import Annotated

import typer

from game.errors import Problem
from game.seasons import LAST_GAMEWEEK, parse_season

REFIT_EVERY = 6
_CAPTURES = "A folder of FPL's bootstraps from before each deadline, as <season>/gwNN.json.gz."


def backtest(
    season: Annotated[str, typer.Option(help="Such as 2024-25.")],
    gameweeks: Annotated[str, typer.Option(help="One gameweek, or a range.")] = f"1-{LAST_GAMEWEEK}",
    out: Annotated[Path | None, typer.Option(help="The CSV file for the forecasts. Plots go beside it.")] = None,
    matches: Annotated[Path | None, typer.Option(help="A CSV file for the matches' chances.")] = None,
    predeadline: Annotated[Path | None, typer.Option(help=f"{_CAPTURES} Without it, there is no team news.")] = None,
    refit_every: Annotated[int, typer.Option(min=1, help="Gameweeks between refits of the models.")] = REFIT_EVERY,
    ablate: Annotated[bool, typer.Option("--ablate", help="Score the points forecast less each of its parts.")] = False,
    manage: Annotated[bool, typer.Option("--manage", help="Play the gameweeks by the bot's own advice.")] = False,
) -> None:
    """Forecast past gameweeks from what was known at each deadline, and score the forecasts."""
    season, weeks = parse_season(season), parse_gameweeks(gameweeks)
    if manage and (ablate or matches):
        raise Problem("--manage cannot go with --ablate or --matches.")
    if ablate and (out or matches):
        raise Problem("--ablate prints a table and writes no files. Leave out --out and --matches.")
    if out and matches and out.resolve() == matches.resolve():
        raise Problem("--out and --matches must be different files.")

    from pipeline.backtest import ablation, run
    from pipeline.backtest.deadlines import load_replay
    from pipeline.backtest.manage import manage as play
    from pipeline.settings import load_settings

    replay = asyncio.run(load_replay(load_settings(), season, predeadline))
    if missing := [str(week) for week in weeks if predeadline and not replay.capture(week)]:
        typer.echo(f"These gameweeks have no capture, and so no team news: {', '.join(missing)}.", err=True)
    if ablate:
        typer.echo(ablation.ablate(replay, weeks, refit_every))
    elif manage:
        typer.echo("\n\n".join(play(replay, weeks, refit_every, out)))
    else:
        typer.echo("\n\n".join(run.run(replay, weeks, refit_every, out, matches)))


def coefficients(
    seasons: Annotated[list[str], typer.Argument(help="Such as 2021-22 2022-23.")],
    predeadline: Annotated[Path, typer.Option(help=_CAPTURES)],
) -> None:
    """Refit the effects of team news and penalty orders, and print them as predictors/points/coefficients.json."""
    from pipeline.backtest.coefficients import refit
    from pipeline.backtest.deadlines import load_replay
    from pipeline.settings import load_settings

    names = sorted({parse_season(season) for season in seasons})
    replays = [asyncio.run(load_replay(load_settings(), name, predeadline)) for name in names]
    typer.echo(json.dumps(refit(replays), indent=2))


def parse_gameweeks(text: str) -> range:
    found = re.fullmatch(
        r"(?:gw)?(\d{1,2})(?:[-–](?:gw)?(\d{1,2}))?", re.sub(r"\s*(-|–|gw)\s*", r"\1", text.lower().strip())
    )
    if not found or not 1 <= int(found[1]) <= int(found[2] or found[1]) <= LAST_GAMEWEEK:
        raise Problem(f"'{text}' is not a range of gameweeks from 1 to {LAST_GAMEWEEK}. Write it like 1-19, or 20.")
    return range(int(found[1]), int(found[2] or found[1]) + 1)
