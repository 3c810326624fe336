"""The command line. Commands import what they need when they run, so that each starts quickly."""

import io
import logging
import sys
from collections.abc import Callable

import typer

from bot.cli import answers, backtest, demo, hosting, study
from game.errors import Problem

_PANELS: dict[str, list[Callable[..., None]]] = {
    "Answers": [demo.demo, answers.chat, answers.ask, answers.refresh, answers.export],
    "Hosting": [hosting.run, hosting.doctor, hosting.backup, hosting.restore],
    "Models": [backtest.backtest, backtest.coefficients, study.study],
}


def main() -> None:
    cli = typer.Typer(
        help="Fantasy Premier League forecasts, in Discord and in the terminal.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,  # Its tracebacks can show local values, such as the token.
    )
    for panel, commands in _PANELS.items():
        for command in commands:
            cli.command(rich_help_panel=panel)(command)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Players' names must not crash a console that lacks a letter.
    logging.basicConfig(format="%(message)s")
    try:
        cli()
    except Problem as problem:
        sys.exit(str(problem))
