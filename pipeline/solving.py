"""The queue for the solver: one job at a time, in another process, with people taking turns."""

import asyncio
import pickle
import sys
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from game.errors import Problem
from pipeline.children import start_child
from pipeline.solver import framed
from strategy.programme import Limit

T = TypeVar("T")
Progress = Callable[[str], None]
MOST_WAITING, MOST_EACH = 200, 3
SECONDS_EACH = 10
_SECONDS_FOR_ALL = 600  # Shared out when the queue is long, as Discord waits only 15 minutes for an answer.
_GRACE_SECONDS = 30
_SOLVER = (sys.executable, "-P", "-m", "pipeline.solver")


class SolverQueue:
    def __init__(self) -> None:
        self._process: asyncio.subprocess.Process | None = None
        self._solver = asyncio.Lock()  # First come, first served.
        self._jobs: Counter[int] = Counter()  # By user.
        # Only a person's first job stands in the line. The next joins the back when that one is done.
        self._turns: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._line: dict[int, Progress] = {}  # By user, in order.
        self._closed = False

    async def solve(self, user: int, job: Callable[[Limit], T], progress: Progress) -> tuple[T, bool]:
        """The job's answer, and whether its time ran out. A job is a top-level function, or a `partial` of one."""
        if self._jobs[user] >= MOST_EACH:
            raise Problem(f"You have {MOST_EACH} answers on the way already. Wait for those first.")
        if self._jobs.total() >= MOST_WAITING:
            raise Problem(f"{MOST_WAITING} people are waiting for the solver. Try again in a few minutes.")
        self._jobs[user] += 1
        try:
            async with self._turns[user]:
                return await self._stand_in_line(user, job, progress)
        finally:
            self._jobs[user] -= 1
            if not self._jobs[user]:
                del self._jobs[user], self._turns[user]

    async def close(self) -> None:
        self._closed = True
        await self._end_process()

    async def _stand_in_line(self, user: int, job: Callable[[Limit], T], progress: Progress) -> tuple[T, bool]:
        _tell(progress, len(self._line))
        self._line[user] = progress
        seconds = min(SECONDS_EACH, _SECONDS_FOR_ALL / len(self._line))
        try:
            async with self._solver:
                return await self._run(job, seconds)
        finally:
            del self._line[user]
            for ahead, report in enumerate(self._line.values()):
                _tell(report, ahead)

    async def _run(self, job: Callable[[Limit], T], seconds: float) -> tuple[T, bool]:
        answer: tuple[T, bool] | Problem | None = None
        try:
            with suppress(OSError, EOFError):  # It has died, or hung.
                async with asyncio.timeout(seconds + _GRACE_SECONDS):
                    answer = None if self._closed else pickle.loads(await self._exchange(framed((job, seconds))))
        finally:
            if answer is None or self._closed:  # Also when the asker has gone, so that the next need not wait.
                await self._end_process()
        if isinstance(answer, tuple):
            return answer
        raise answer or Problem("The solver stopped before it had an answer. Try again in a minute.")

    async def _exchange(self, request: bytes) -> bytes:
        if self._process is None or self._process.returncode is not None:
            self._process = await start_child(_SOLVER)
        requests, answers = self._process.stdin, self._process.stdout
        assert requests and answers
        requests.write(request)
        return await answers.readexactly(int(await answers.readuntil()))

    async def _end_process(self) -> None:
        process, self._process = self._process, None
        if process and process.returncode is None:
            process.kill()
            await process.wait()


def _tell(progress: Progress, ahead: int) -> None:
    progress(f"Waiting for the solver, with {ahead} ahead of you…" if ahead else "Working it out…")
