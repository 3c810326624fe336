"""run, backup and restore: the commands of whoever hosts the bot."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer


def run() -> None:
    """Run the Discord bot and its scheduler."""
    from bot.app import open_app
    from bot.discord.login import token_of
    from bot.durability import check_durable
    from bot.logs import start_logging
    from bot.serve import serve
    from pipeline.settings import load_settings

    settings = load_settings()
    start_logging(token_of(settings))
    check_durable(settings)

    async def start() -> None:
        async with open_app(settings) as app:
            await serve(app)

    asyncio.run(start())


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
