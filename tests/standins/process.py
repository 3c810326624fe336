"""The real bot as a child process, pointed at stand-ins on loopback."""

import asyncio
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

from tests.standins.discord import TOKEN

ROOT = Path(__file__).parents[2]
TOUCHLINE = (sys.executable, "-m", "bot")


def environment(home, fpl_address, discord_address="http://127.0.0.1:9", now=None, **more):
    return os.environ | {
        "PYTHONPATH": str(ROOT),
        "DISCORD_TOKEN": TOKEN,
        "DISCORD_API_URL": f"{discord_address}/api",
        "FPL_API_URL": f"{fpl_address}/api/",
        "FPL_ARCHIVE_URL": f"{fpl_address}/archive/",
        "ODDS_URL": "off",
        "LITESTREAM_REPLICA_URL": "",
        "TOUCHLINE_HOME": str(home),
        "TOUCHLINE_NOW": now.isoformat() if now else "",
        **more,
    }


async def until(condition, seconds=90):
    async with asyncio.timeout(seconds):
        while not condition():
            await asyncio.sleep(0.01)


async def run_touchline(variables, *arguments, stdin=b""):
    """Gives the exit code, standard output and standard error."""
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        *TOUCHLINE, *arguments, env=variables, stdin=pipe, stdout=pipe, stderr=pipe
    )
    out, errors = await process.communicate(stdin)
    return process.returncode, out.decode(), errors.decode()


class Running:
    """A process with its children, and all that they have printed."""

    @classmethod
    async def start(cls, command, variables):
        self = cls()
        self.log = ""
        self.process = await asyncio.create_subprocess_exec(
            *command,
            env=variables,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
            start_new_session=True,
        )
        self._reader = asyncio.create_task(self._read())
        return self

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await self.kill()

    @property
    def alive(self):
        return self.process.returncode is None

    async def ready(self):
        await until(lambda: "Ready in" in self.log or not self.alive)
        assert self.alive, self.log

    async def stop(self):
        self.process.terminate()
        return await self.process.wait()

    async def kill(self):
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        await self.process.wait()
        await self._reader

    async def _read(self):
        while chunk := await self.process.stdout.read(65536):
            self.log += chunk.decode(errors="replace")
