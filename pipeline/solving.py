"""The queue for the solver: one job at a time, off the event loop, with people taking turns."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import TypeVar

from game.errors import Problem
from strategy.programme import Limit

T = TypeVar("T")
MOST_WAITING, MOST_EACH = 200, 3
_SECONDS_EACH = 10
_SECONDS_FOR_ALL = 600  # Shared out when the queue is long, as Discord waits only 15 minutes for an answer.


class SolverQueue:
    """HiGHS releases the interpreter's lock while it works, so a thread is enough."""

    def __init__(self, seconds: float = _SECONDS_EACH) -> None:
        self._seconds = seconds
        self._thread = ThreadPoolExecutor(1, "solver")
        self._jobs: Counter[int] = Counter()  # By user.
        # Only a person's first job stands in the line. The next joins the back when that one is done.
        self._turns: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._line: dict[Event, Callable[[str], None]] = {}  # Each job's stop signal and progress report, in order.
        self._closed = False

    async def solve(self, user: int, job: Callable[[Limit], T], progress: Callable[[str], None]) -> tuple[T, bool]:
        """The job's answer, and whether its time ran out."""
        if self._jobs[user] >= MOST_EACH:
            raise Problem(f"You have {MOST_EACH} answers on the way already. Wait for those first.")
        if self._jobs.total() >= MOST_WAITING:
            raise Problem(f"{MOST_WAITING} people are waiting for the solver. Try again in a few minutes.")
        self._jobs[user] += 1
        try:
            async with self._turns[user]:
                return await self._stand_in_line(job, progress)
        finally:
            self._jobs[user] -= 1
            if not self._jobs[user]:
                del self._jobs[user], self._turns[user]

    async def close(self) -> None:
        self._closed = True
        for stop in self._line:
            stop.set()
        await asyncio.to_thread(self._thread.shutdown)

    async def _stand_in_line(self, job: Callable[[Limit], T], progress: Callable[[str], None]) -> tuple[T, bool]:
        self._refuse_if_closed()
        stop = Event()
        _tell(progress, len(self._line))
        self._line[stop] = progress
        seconds = min(self._seconds, _SECONDS_FOR_ALL / len(self._line))

        def run() -> tuple[T, bool]:
            self._refuse_if_closed()
            limit = Limit(seconds, stop)
            return job(limit), limit.reached

        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, run)
        finally:
            stop.set()  # In case the asker has gone.
            del self._line[stop]
            for ahead, report in enumerate(self._line.values()):
                _tell(report, ahead)

    def _refuse_if_closed(self) -> None:
        if self._closed:
            raise Problem("Touchline is restarting. Try again in a minute.")


def _tell(progress: Callable[[str], None], ahead: int) -> None:
    progress(f"Waiting for the solver, with {ahead} ahead of you…" if ahead else "Working it out…")
