"""Turning a chart into a PNG, off the event loop and only once."""

import asyncio
import gc
import io
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache

from anyascii import anyascii

from bot.cards import Chart
from bot.charts.theme import STYLE
from bot.layout import clean, shorten

_LAST_DRAWN_LETTER = "\u052f"  # The font covers Latin, Greek and Cyrillic, and does not join right-to-left scripts.


async def paint(chart: Chart) -> bytes:
    return await asyncio.get_running_loop().run_in_executor(_easel(), png, chart)


@lru_cache(maxsize=64)
def png(chart: Chart) -> bytes:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    picture = io.BytesIO()
    with rc_context(STYLE):  # type: ignore[arg-type]
        figure = Figure()
        chart.draw(figure, *chart.data)
        figure.savefig(picture, format="png", pil_kwargs={"compress_level": 3})
    del figure
    gc.collect(1)  # A figure is all reference cycles, and holds megabytes until they are found.
    return picture.getvalue()


def label(text: str, width: int = 16) -> str:
    """A name, a user's own included, as the charts' font can draw it."""
    drawable = "".join(letter if letter <= _LAST_DRAWN_LETTER else anyascii(letter) for letter in clean(text))
    return shorten(drawable.strip(), width)


@cache
def _easel() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(1, "charts")  # One thread, as matplotlib's settings are global.
