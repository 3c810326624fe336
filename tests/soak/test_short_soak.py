"""One gameweek of the season-long fault test, with each kind of fault once."""

import shutil
import sys
from datetime import timedelta

import pytest

from feeds.demo.world import GAMEWEEK
from tests.soak.faults import DISCORD, FPL, KILLS
from tests.soak.season import MISHAPS, soak


@pytest.mark.skipif(sys.platform != "linux", reason="It fills the disk with Linux's prlimit")
async def test_no_post_is_repeated_late_or_lost(world, trained_home, tmp_path):
    shutil.copytree(trained_home, tmp_path / "home")
    armed = iter([KILLS[:1] + DISCORD[3:] + FPL[:4], KILLS[1:] + DISCORD[:3], FPL[4:]])
    async with soak(world, tmp_path, world.demo_time - timedelta(hours=30), seed=1, guilds=4) as season:
        await season.set_up()
        await season.play(GAMEWEEK, MISHAPS, lambda: next(armed))
        assert season.verdict() == []
        assert set(season.faults.happened) >= {*KILLS, *DISCORD, *FPL, *MISHAPS}
