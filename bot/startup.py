"""Getting ready to answer: fetch and train if that can be done, and make do with the cache if not."""

import logging

from bot.app import App
from game.errors import Problem, Unavailable

log = logging.getLogger(__name__)


async def first_poll(app: App) -> None:
    """Ask FPL once. An outage is an error only if there is nothing in the cache."""
    try:
        await app.refresher.poll()
    except Unavailable as error:
        if app.refresher.snapshot is None:
            raise Unavailable(
                f"{str(error).rstrip('.')}: check the connection and FPL_API_URL, then try again."
            ) from error


async def catch_up(app: App) -> None:
    """Bring the forecast up to date if that can be done, and make do with the last one if not."""
    await first_poll(app)
    refresher = app.refresher
    if refresher.forecast and refresher.outage:
        return
    try:
        await refresher.update(patience=app.fpl.patience if refresher.forecast else 30)
    except Problem as problem:
        if not (refresher.forecast and refresher.snapshot and refresher.forecast.season == refresher.snapshot.season):
            raise
        log.warning("%s Using the last good forecast.", problem)
