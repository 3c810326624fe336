"""Refusing to run where the host would wipe the servers' settings without a word."""

import os
from pathlib import Path

from game.errors import Problem
from pipeline.settings import Settings

# Hosts whose own disk lasts only until the next restart or deploy, by a variable that each one sets.
_PASSING_HOSTS = ["DYNO", "RAILWAY_ENVIRONMENT_ID", "FLY_APP_NAME", "RENDER", "K_SERVICE", "KUBERNETES_SERVICE_HOST"]
_PASSING_FILE_SYSTEMS = {"overlay", "tmpfs", "ramfs"}


def check_durable(settings: Settings) -> None:
    if settings.touchline_durable:
        return
    passing_host = any(os.environ.get(name) for name in [*_PASSING_HOSTS, "TOUCHLINE_CONTAINER"])
    if passing_host and not _on_volume(settings.touchline_home):
        raise Problem(
            f"This host wipes {settings.touchline_home} when it restarts, and every server's settings with it: "
            "set TOUCHLINE_HOME to a mounted volume, or set LITESTREAM_REPLICA_URL (see docs/hosting.md)."
        )


def _on_volume(folder: Path) -> bool:
    mounts = {Path(line.split()[1]): line.split()[2] for line in Path("/proc/mounts").read_text().splitlines()}
    mount = next(place for place in (folder.resolve(), *folder.resolve().parents) if place in mounts)
    return mount != Path("/") and mounts[mount] not in _PASSING_FILE_SYSTEMS
