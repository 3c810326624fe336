"""A host for the soak test: it keeps the bot running, moves its clock, and does to it what hosts do."""

import asyncio
import os
import resource
import signal
import sys
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from tests.standins.process import Running, until

_COMMAND = (sys.executable, "-m", "tests.soak.bot_process")


class FileClock:
    """A clock that other processes can read."""

    def __init__(self, path, now):
        self.path = path
        self.set(now)

    def __call__(self):
        return self.now

    def set(self, now):
        self.now, draft = now, self.path.with_suffix(".new")
        draft.write_text(now.isoformat())
        draft.replace(self.path)


class Host:
    def __init__(self, clock, variables):
        self.bot = None
        self.log = ""
        self.starts = 0
        self.crashes = []  # The logs of processes that ended by themselves.
        self._clock, self._variables = clock, variables

    async def wait_for(self, condition, limit):
        """Let the clock run, five minutes to the second, until `condition` holds. False if `limit` comes first."""
        while not condition():
            if self._clock.now >= limit:
                return False
            await self.keep_alive()
            await asyncio.sleep(0.2)
            self._clock.set(self._clock.now + timedelta(minutes=1))
        return True

    async def run_for(self, minutes):
        await self.wait_for(lambda: False, self._clock.now + timedelta(minutes=minutes))

    async def keep_alive(self):
        if self.bot and not self.bot.alive:
            if self.bot.process.returncode != -signal.SIGKILL:
                self.crashes.append(self.bot.log[-1000:])
            await self.stop()
        if self.bot is None:
            self.bot = await self._start()
            await until(lambda: "Ready in" in self.bot.log or not self.bot.alive, 300)

    def kill(self):
        with suppress(ProcessLookupError, AttributeError):
            os.killpg(self.bot.process.pid, signal.SIGKILL)

    async def deploy(self):
        """Start a second process, and stop the first only once both are running."""
        await self.keep_alive()
        new = await self._start()
        await until(lambda: "Another Touchline" in new.log or "Ready in" in new.log or not new.alive)
        await asyncio.sleep(0.5)
        with suppress(ProcessLookupError):
            await asyncio.wait_for(self.bot.stop(), 10)
        await self.stop()
        self.bot = new

    def fill_disk(self, full):
        """With a file size limit of zero, the kernel refuses each of the process's writes to a file."""
        limit = 0 if full else resource.RLIM_INFINITY
        with suppress(ProcessLookupError):
            resource.prlimit(self.bot.process.pid, resource.RLIMIT_FSIZE, (limit, resource.RLIM_INFINITY))

    async def stop(self):
        if self.bot:
            await self.bot.kill()
            self.log += self.bot.log
            self.bot = None

    async def _start(self):
        self.starts += 1
        return await Running.start([*_COMMAND, str(self._clock.path)], self._variables)


def megabytes(pid, measure="VmRSS"):
    status = dict(line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines())
    return int(status[measure].split()[0]) / 1024
