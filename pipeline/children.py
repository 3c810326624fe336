"""Starting a child process that talks over pipes."""

import asyncio
import os
from collections.abc import Sequence


async def start_child(command: Sequence[str]) -> asyncio.subprocess.Process:
    """It has no use for the token, so it is not given it."""
    environment = {name: value for name, value in os.environ.items() if name.upper() != "DISCORD_TOKEN"}
    pipe = asyncio.subprocess.PIPE
    return await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe, env=environment)
