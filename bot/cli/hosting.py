"""run, doctor, backup and restore: the commands of whoever hosts the bot."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer


def run() -> None:
    """Run the Discord bot and its scheduler."""
    from bot.app import open_app
    from bot.discord.login import token_of
    from bot.hosting.durability import check_durable, restart_under_litestream
    from bot.hosting.logs import start_logging
    from bot.hosting.serve import serve
    from pipeline.settings import load_settings

    settings = load_settings()
    start_logging(token_of(settings))
    check_durable(settings)
    restart_under_litestream(settings)

    async def start() -> None:
        async with open_app(settings) as app:
            await serve(app)

    asyncio.run(start())


def doctor() -> None:
    """Check the set-up: the disk, the database, the token and each source of data."""
    from bot.app import App
    from bot.cli.answers import with_app
    from bot.hosting.doctor import examine

    async def report(app: App) -> None:
        findings = await examine(app)
        for name, passed, finding in findings:
            print(f"{'ok' if passed else 'FAIL':<5}{name:<9}{finding}")
        if not all(passed for _, passed, _ in findings):
            raise typer.Exit(1)

    with_app(report, patience=10)


def backup(file: Annotated[Path, typer.Argument(help="The new file to write.")]) -> None:
    """Save servers' settings, links, the post ledger and frozen forecasts. Safe while the bot runs."""
    from pipeline.settings import load_settings
    from storage.backup import back_up

    back_up(load_settings().touchline_home, file)
    print(f"Backed up to {file}.")


def restore(file: Annotated[Path, typer.Argument(help="A file from `touchline backup`.")]) -> None:
    """Bring back a backup. Safe while the bot runs, and no post is repeated."""
    from pipeline.settings import load_settings
    from storage.backup import restore

    kept = asyncio.run(restore(load_settings().touchline_home, file))
    print(f"Restored {file}." + f" What it replaced is kept in {kept}." * bool(kept))
