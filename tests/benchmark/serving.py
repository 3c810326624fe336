"""Timing the serving process through a stand-in for Discord. Times include the stand-in's own, about a millisecond."""

import asyncio
import itertools
import re
import signal
import sys
import time
from pathlib import Path

import numpy as np

from bot.command import all_commands
from storage.records import Link, open_records
from tests.benchmark.jobs import time_ask
from tests.soak.host import megabytes
from tests.standins.discord import GLOBAL_LIMIT, channel_of
from tests.standins.process import Running, until

REPEATS, AT_ONCE = 20, 200
_DISCORD_ONLY = {"setup channel"}


class Serving:
    def __init__(self, discord, variables, snapshot, league, entry):
        self.discord, self.variables, self.season = discord, variables, snapshot.season
        self.home, self.league, self.entry = Path(variables["TOUCHLINE_HOME"]), league, entry
        self.names = [player.full_name for player in sorted(snapshot.players.values(), key=lambda p: -p.ownership)]
        self._users = itertools.count(1)  # A new one each time, to stay under the limit for each user.

    async def run(self):
        await self._set_up_servers()
        started = time.perf_counter()
        async with await Running.start([sys.executable, "-m", "tests.benchmark.bot_process"], self.variables) as bot:
            await bot.ready()
            print(f"\nRestart to ready: {time.perf_counter() - started:.1f} s")
            await self._time_posting()
            await self._time_commands()
            await self._time_autocomplete()
            await self._time_stall(bot)
            pid = bot.process.pid
            print(f"Serving process: {megabytes(pid):.0f} MB, at most {megabytes(pid, 'VmHWM'):.0f} MB")
            started = time.perf_counter()
            await bot.stop()
            print(f"SIGTERM to exit: {time.perf_counter() - started:.1f} s")
        assert "Traceback" not in bot.log, bot.log

    async def _set_up_servers(self):
        async with open_records(self.home) as records:
            for guild in [0, *self.discord.guilds]:
                channel = channel_of(guild) if guild else None
                await records.update_server(guild, channel=channel, league=self.league, league_season=self.season)
                await records.switch_posts(guild, dict.fromkeys(["preview", "captains", "recap"], False))

    async def _time_posting(self):
        guilds = self.discord.guilds
        await until(lambda: self.discord.requests > len(guilds), 300)  # Each channel is read once after a start.
        async with open_records(self.home) as records:
            for guild in guilds:
                await records.switch_posts(guild, {"preview": True})
        posted = self.discord.messages
        await until(lambda: any(posted.values()), 300)
        started = time.perf_counter()
        await until(lambda: all(posted[channel_of(guild)] for guild in guilds), 300)
        rate = (len(guilds) - 1) / (time.perf_counter() - started)
        refused = self.discord.rate_limited
        print(f"Posting: {rate:.1f} a second, where Discord allows {GLOBAL_LIMIT}; {refused} requests refused")

    async def _time_commands(self):
        print(f"\n{'Command':<20}{'first ms':>10}{'then p95':>10}{'ask s':>8}")
        for name in all_commands():
            times = [await self._use(name) for _ in range(1 + REPEATS)]
            asked = ""
            if name not in _DISCORD_ONLY:
                await self._link(0)
                asked = f"{await time_ask(self.variables, name, self._options(name)):.1f}"
            print(f"{name:<20}{times[0]:>10.0f}{np.percentile(times[1:], 95):>10.1f}{asked:>8}")
        fresh = [await self._use("rate player", player=name) for name in self.names[1 : 1 + REPEATS]]
        print(f"A picture not drawn before, p95: {np.percentile(fresh, 95):.0f} ms")

    async def _time_autocomplete(self):
        typed = [name.split()[-1][:length] for name in self.names[:40] for length in (1, 3, 6)]
        times = [(await self.discord.command("rate player", focused="player", player=text))[1] for text in typed]
        print(f"Autocomplete, p95: {1000 * np.percentile(times, 95):.1f} ms")

    async def _time_stall(self, bot):
        names = list(itertools.islice(itertools.cycle(n for n in all_commands() if not n.startswith("setup")), AT_ONCE))
        users = [await self._link(next(self._users)) for _ in names]
        bot.process.send_signal(signal.SIGUSR1)
        await asyncio.sleep(2)
        asking = (self.discord.command(n, user=u, **self._options(n)) for n, u in zip(names, users, strict=True))
        answers = await asyncio.gather(*asking)
        await until(lambda: "Longest stall" in bot.log, 3600)
        stall = float(re.search(r"Longest stall: (\S+)", bot.log)[1])
        answered, slowest = sum(bool(answer.get("embeds")) for answer, _ in answers), max(at for _, at in answers)
        print(f"A retrain and {AT_ONCE} commands at once: longest stall {1000 * stall:.0f} ms,", end=" ")
        print(f"slowest acknowledgement {slowest:.1f} s, {answered} answered with a card")

    async def _use(self, name, **options):
        user = await self._link(next(self._users))
        started = time.perf_counter()
        answer, _ = await self.discord.command(name, user=user, **self._options(name) | options)
        assert answer.get("embeds"), f"/{name}: {answer}"
        return 1000 * (time.perf_counter() - started)

    async def _link(self, user):
        async with open_records(self.home) as records:
            await records.save_link(Link(user, self.season, self.entry))
        return user

    def _options(self, name):
        values = {
            "player": self.names[0],
            "players": ", ".join(self.names[:3]),
            "league": str(self.league),
            "team": str(self.entry),
            "entry": str(self.entry),
        }
        return {p.name: values[p.name] for p in all_commands()[name].parameters.values() if p.required}
