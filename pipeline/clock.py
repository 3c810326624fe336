"""The time, as something that is handed in."""

import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

Clock = Callable[[], datetime]


def start_clock(at: datetime | None) -> Clock:
    """The real time, or a clock that runs on from `at`."""
    if at is None:
        return lambda: datetime.now(UTC)
    started = time.monotonic()
    return lambda: at + timedelta(seconds=time.monotonic() - started)
