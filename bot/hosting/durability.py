"""Keeping servers' settings on a host that wipes its disk: on a volume, or replicated by Litestream."""

import asyncio
import logging
import os
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

from game.errors import Problem
from pipeline.settings import Settings
from storage.records import FILE_NAME, open_records

log = logging.getLogger(__name__)
# Hosts whose own disk lasts only until the next restart or deploy, by a variable that each one sets.
_WIPING_HOSTS = [
    "DYNO", "RAILWAY_ENVIRONMENT_ID", "FLY_APP_NAME", "RENDER", "K_SERVICE", "KUBERNETES_SERVICE_HOST",
    "TOUCHLINE_CONTAINER",
]  # fmt: skip
_WIPED_FILE_SYSTEMS = {"overlay", "tmpfs", "ramfs"}
_MOUNTS = Path("/proc/mounts")
# Litestream first looks for the database a second after it starts. Stopped before it has found it, it saves nothing.
_FIRST_SYNC_SECONDS = 2
_HANDOVER_SECONDS = 12  # The old process, on its own disk, has 10 to stop and send its last changes.


def check_durable(settings: Settings) -> None:
    replica = urlsplit(settings.litestream_replica_url)
    if settings.litestream_replica_url and not shutil.which("litestream"):
        raise Problem("LITESTREAM_REPLICA_URL is set, but Litestream is not installed: see docs/hosting.md.")
    if settings.touchline_durable or not _on_wiping_host() or replica.scheme not in ("", "file"):
        return
    if not _on_volume(Path(replica.path) if replica.path else settings.touchline_home):
        raise Problem(
            "This host wipes its disk when it restarts, and every server's settings would go with it: set "
            "TOUCHLINE_HOME to a mounted volume, or LITESTREAM_REPLICA_URL to a bucket (see docs/hosting.md)."
        )


def restart_under_litestream(settings: Settings) -> None:
    """If there is a replica, restore from it if need be and become Litestream, which runs the bot as its child."""
    replica, database = settings.litestream_replica_url, settings.touchline_home / FILE_NAME
    if not replica:
        return
    if os.environ.get("TOUCHLINE_REPLICATED"):
        time.sleep(_FIRST_SYNC_SECONDS)
        return
    if not database.exists():
        if _on_wiping_host():
            log.info("Waiting %d seconds for any earlier process to stop.", _HANDOVER_SECONDS)
            time.sleep(_HANDOVER_SECONDS)
        database.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        # Starting empty beside a replica that cannot be read would overwrite it later.
        if subprocess.run(["litestream", "restore", "-if-replica-exists", "-o", database, replica]).returncode:
            raise Problem("The replica cannot be read: check LITESTREAM_REPLICA_URL and its credentials.")
    asyncio.run(_create_database(settings.touchline_home))
    bot = shlex.join([sys.executable, "-P", "-m", "bot", "run"])
    command = ["litestream", "replicate", "-log-level", "warn", "-exec", bot, str(database), replica]
    os.execvpe(command[0], command, os.environ | {"TOUCHLINE_REPLICATED": "1"})


async def _create_database(home: Path) -> None:
    async with open_records(home):
        pass


def _on_wiping_host() -> bool:
    return any(os.environ.get(name) for name in _WIPING_HOSTS)


def _on_volume(folder: Path) -> bool:
    mounts = {Path(line.split()[1]): line.split()[2] for line in _MOUNTS.read_text().splitlines()}
    mount = next(place for place in (folder.resolve(), *folder.resolve().parents) if place in mounts)
    # Heroku has no volumes, though it mounts its passing disk in several places.
    heroku = "DYNO" in os.environ and Path("/etc/heroku").exists()
    return mount != Path("/") and mounts[mount] not in _WIPED_FILE_SYSTEMS and not heroku
