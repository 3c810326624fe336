"""`touchline run` as a real process, against stand-ins for Discord and FPL."""

import asyncio
import shutil

import pytest

from bot.hosting import durability
from game.errors import Problem
from pipeline.settings import Settings
from tests.standins.discord import TOKEN, Discord, channel_of
from tests.standins.process import TOUCHLINE, Running, environment, run_touchline, until


@pytest.fixture
async def discord(clock):
    async with Discord(clock).serving() as discord:
        yield discord


@pytest.fixture
def variables(settings, fpl, discord, clock):
    return environment(settings.touchline_home, fpl.address, discord.address, clock.now)


async def test_it_invites_answers_and_stops_cleanly_without_the_heavy_libraries(variables, discord):
    async with await Running.start([*TOUCHLINE, "run"], variables | {"PYTHONPROFILEIMPORTTIME": "1"}) as bot:
        await bot.ready()
        answer, _ = await discord.command("captain")
        assert answer["embeds"][0]["title"].startswith("Captain")
        assert await bot.stop() == 0
    assert "client_id=900&scope=bot+applications.commands&permissions=117760" in bot.log
    assert "Traceback" not in bot.log
    imported = {line.split("|")[-1].strip() for line in bot.log.splitlines() if line.startswith("import time")}
    assert "discord" in imported
    assert not imported & {"torch", "xgboost", "sklearn", "scipy", "pandas"}


async def test_a_send_that_has_begun_is_finished_on_sigterm(variables, discord, app):
    await app.records.update_server(discord.guilds[0], channel=channel_of(discord.guilds[0]))

    async def stop_during_the_send(request, handler):
        if request.method == "POST":
            bot.process.terminate()
            await asyncio.sleep(0.5)
        return await handler(request)

    discord.fault = stop_during_the_send
    async with await Running.start([*TOUCHLINE, "run"], variables) as bot:
        await until(lambda: not bot.alive)
        assert bot.process.returncode == 0
    assert len(await app.records.sent(discord.guilds[0])) == len(discord.posts(discord.guilds[0])) == 1


@pytest.mark.parametrize(
    ("change", "advice"),
    [
        ({"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "wrong.token"}, "Discord refused DISCORD_TOKEN"),
        ({"DISCORD_API_URL": "http://127.0.0.1:9"}, "Discord cannot be reached"),
        ({"TOUCHLINE_NOW": "soon"}, "TOUCHLINE_NOW is not valid"),
        ({"TOUCHLINE_HOME": "empty", "FPL_API_URL": "http://127.0.0.1:9"}, "check the connection and FPL_API_URL"),
        ({"DYNO": "worker.1", "TOUCHLINE_HOME": "/wiped"}, "This host wipes its disk"),
    ],
)
async def test_a_broken_set_up_gets_one_sentence_and_spends_no_login(variables, discord, change, advice):
    code, _, errors = await run_touchline(variables | change, "run")
    assert (code, errors.count("\n"), discord.logins) == (1, 1, 0), errors
    assert advice in errors
    assert "wrong.token" not in errors


async def test_a_crash_loop_is_slowed_before_the_logins_run_out(variables, discord):
    discord.logins_left = 40
    async with await Running.start([*TOUCHLINE, "run"], variables) as bot:
        await until(lambda: "waits 3600 seconds" in bot.log)
        assert await bot.stop() == 0
    assert discord.logins == 0


async def test_doctor_passes_a_good_set_up_and_names_what_is_wrong_with_a_bad_one(variables):
    code, report, _ = await run_touchline(variables, "doctor")
    assert (code, report.count("ok   ")) == (0, 7), report
    assert TOKEN not in report
    code, report, _ = await run_touchline(variables | {"DISCORD_TOKEN": "x", "FPL_ARCHIVE_URL": "nowhere"}, "doctor")
    assert code == 1
    assert [line.split()[1] for line in report.splitlines() if line.startswith("FAIL")] == ["Discord", "Archive"]


@pytest.mark.skipif(not shutil.which("litestream"), reason="Litestream is not installed")
async def test_litestream_brings_settings_back_after_a_wipe(variables, discord, settings, trained_home, tmp_path):
    home = settings.touchline_home
    variables["LITESTREAM_REPLICA_URL"] = (tmp_path / "replica").as_uri()
    for command, options in (("setup channel", {"hours": 3}), ("setup status", {})):
        shutil.rmtree(home)
        home.mkdir()
        shutil.copy(trained_home / "cache.db", home)  # Only to save training again.
        async with await Running.start([*TOUCHLINE, "run"], variables) as bot:
            await bot.ready()
            answer, _ = await discord.command(command, **options)
            assert "3 hours before its deadline" in answer["embeds"][0]["description"]
            await bot.stop()


@pytest.mark.parametrize(
    ("home", "replica", "safe"),
    [
        ("/app/data", "", False),
        ("/scratch/touchline", "", False),
        ("/data/touchline", "", True),
        ("/app/data", "s3://bucket/touchline", True),
        ("/app/data", "file:///app/replica", False),
        ("/app/data", "file:///data/replica", True),
    ],
)
def test_a_wiping_host_needs_a_volume_or_a_replica_elsewhere(monkeypatch, tmp_path, home, replica, safe):
    (tmp_path / "mounts").write_text("overlay / overlay rw\n/dev/vdb /data ext4 rw\ntmpfs /scratch tmpfs rw\n")
    monkeypatch.setattr(durability, "_MOUNTS", tmp_path / "mounts")
    monkeypatch.setattr(shutil, "which", str)
    monkeypatch.setenv("FLY_APP_NAME", "touchline")
    settings = Settings(touchline_home=home, litestream_replica_url=replica)
    if safe:
        durability.check_durable(settings)
    else:
        with pytest.raises(Problem, match="wipes its disk"):
            durability.check_durable(settings)
