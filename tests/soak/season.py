"""A simulated season, played through the real process on a fast clock while things go wrong."""

import asyncio
import sqlite3
from collections import Counter
from contextlib import asynccontextmanager, closing, suppress
from datetime import datetime, timedelta
from random import Random

from bot.command import all_commands
from feeds.demo.leagues import CLASSIC_LEAGUE
from feeds.demo.managers import FIRST_ENTRY
from feeds.demo.server import serve_world
from feeds.demo.world import YEAR
from storage.backup import back_up, restore
from storage.records import FILE_NAME
from tests.soak.faults import DISCORD, FPL, KILLS, Faults
from tests.soak.host import FileClock, Host, megabytes
from tests.standins.discord import TOKEN, Discord, channel_of, key_of
from tests.standins.process import environment

# What a host may do to the bot just as posts fall due.
MISHAPS = ["kill before a send", "full disk", "overlapping deploy", "older backup restored", "Discord down for one"]


@asynccontextmanager
async def soak(world, folder, start, seed, guilds):
    clock, dice = FileClock(folder / "clock", start), Random(seed)
    faults = Faults(world, clock, dice, lambda: host.kill())
    async with serve_world(world, clock, [faults.fpl]) as fpl, Discord(clock, guilds).serving() as discord:
        discord.fault = faults.discord
        host = Host(clock, environment(folder / "home", fpl, discord.address))
        try:
            yield Season(world, folder, clock, dice, faults, discord, host)
        finally:
            await host.stop()


class Season:
    def __init__(self, world, folder, clock, dice, faults, discord, host):
        self.faults, self.discord, self.host = faults, discord, host
        self.failures = []
        self._world, self._folder, self._clock, self._dice = world, folder, clock, dice
        self._home = folder / "home"
        self._hours = {}
        self._deadlines = {}

    async def set_up(self):
        for guild in self.discord.guilds:
            await self._change_hours(guild)
            await self._command("setup league", guild, league=str(CLASSIC_LEAGUE))
        await self._command("setup posts", self.discord.guilds[0], goals=True)

    async def play(self, gameweek, mishaps, faults, year=YEAR):
        """One gameweek. `faults` gives the faults to arm at each of its three posts."""
        season = self._world.season(year)
        deadline, final = season.calendar.deadline(gameweek), season.calendar.final_at(gameweek)
        prefix, league = f"{season.name}/{gameweek}", year == YEAR
        self._deadlines[f"{prefix}/preview"] = deadline
        await self._change_hours(self._dice.choice(self.discord.guilds))
        await self._expect(f"{prefix}/preview", deadline - timedelta(hours=20), faults(), mishaps, deadline)
        await self._visit(deadline + timedelta(minutes=5))
        if league:
            await self._expect(f"{prefix}/captains", deadline + timedelta(minutes=25), faults())
        await self._visit(deadline + timedelta(hours=5))
        if fault := self._dice.choice(["dies", "nonsense"]) if mishaps else None:
            (self._folder / "worker-fault").write_text(fault)
        if league:
            await self._expect(f"{prefix}/recap", final, faults())
        if fault and gameweek < len(season.calendar.gameweeks):
            self._clock.set(max(self._clock.now, final))
            struck = await self.host.wait_for(self._worker_was_struck, self._clock.now + timedelta(hours=10))
            self.faults.happened[f"retrain: {fault}"] += struck
        (self._folder / "worker-fault").unlink(missing_ok=True)

    async def browse(self):
        """Use every command that needs no link or option, and give the process's memory."""
        for user, (name, command) in enumerate(all_commands().items()):
            if not (command.admin or any(parameter.required for parameter in command.parameters.values())):
                entry = {"entry": str(FIRST_ENTRY)} if "entry" in command.parameters else {}
                await self.discord.command(name, user=self._clock.now.toordinal() * 100 + user, **entry)
        return megabytes(self.host.bot.process.pid)

    async def summer(self, restart):
        """FPL goes down in July, and comes back with new ids."""
        july = datetime(YEAR + 1, 7, 3, tzinfo=self._clock.now.tzinfo)
        await self._visit(july)
        if restart:
            self.host.kill()
            self.faults.happened["kill while FPL is down for the summer"] += 1
        await self._visit(july + timedelta(days=1))
        await self._visit(july + timedelta(days=20))

    def verdict(self):
        """Everything that went wrong. Empty if the promises held."""
        failures = [*self.failures, *(f"The bot stopped by itself: {log}" for log in self.host.crashes)]
        for guild in self.discord.guilds:
            posts = self.discord.posts(guild)
            failures += [f"{key} was sent {n} times" for key, n in Counter(map(key_of, posts)).items() if n > 1]
            for post in posts:
                deadline = self._deadlines.get(key_of(post))
                if deadline and datetime.fromisoformat(post["sent_at"]) >= deadline:
                    failures.append(f"{key_of(post)} came after its deadline")
        with closing(sqlite3.connect(self._home / FILE_NAME)) as database:
            stored = {guild: rest for guild, *rest in database.execute("SELECT guild, channel, hours FROM servers")}
        if stored != {guild: [channel_of(guild), hours] for guild, hours in self._hours.items()}:
            failures.append(f"Settings were lost: {stored}")
        log = self.host.log + (self.host.bot.log if self.host.bot else "")
        failures += ["The token is in the log"] * (TOKEN in log)
        return failures + [f"Traceback{part[:4000]}" for part in log.split("Traceback")[1:3]]

    async def _expect(self, key, due, faults, mishaps=(), deadline=None):
        """Move to when a post is due, and wait until every server that can be reached has it."""
        guilds, backup = list(self.discord.guilds), self._folder / f"{key.replace('/', '-')}.db"
        await self.host.keep_alive()
        if "older backup restored" in mishaps:
            back_up(self._home, backup)
        if "Discord down for one" in mishaps:
            self.faults.unreachable.add(channel_of(guilds.pop()))
        self.host.fill_disk("full disk" in mishaps)
        self.faults.for_discord += [fault for fault in faults if fault in KILLS + DISCORD]
        self.faults.for_fpl += [fault for fault in faults if fault in FPL]
        self._clock.set(max(self._clock.now, due))
        if "kill before a send" in mishaps:
            await asyncio.sleep(self._dice.uniform(0, 1))
            self.host.kill()
        if "overlapping deploy" in mishaps:
            await self.host.deploy()

        def missing():
            return [guild for guild in guilds if key not in map(key_of, self.discord.posts(guild))]

        if not await self.host.wait_for(lambda: not missing(), deadline or due + timedelta(hours=12)):
            self.failures.append(f"{key} never reached {len(missing())} servers")
        self.host.fill_disk(False)
        if "older backup restored" in mishaps:
            await restore(self._home, backup)
            await self.host.run_for(8)
        if self.faults.unreachable:  # It comes back just too late.
            await self._visit(deadline)
            self.faults.unreachable.clear()
        self.faults.happened.update(mishaps)

    async def _visit(self, moment):
        self._clock.set(max(self._clock.now, moment))
        await self.host.run_for(6)

    async def _change_hours(self, guild):
        self._hours[guild] = hours = self._dice.randint(21, 48)
        await self._command("setup channel", guild, hours=hours)

    async def _command(self, name, guild, **options):
        """As an admin would: again, until it is answered with a card."""
        for _ in range(20):
            await self.host.run_for(1)
            with suppress(TimeoutError, ConnectionError):
                async with asyncio.timeout(10):
                    answer, _ = await self.discord.command(name, guild, user=guild + 99, **options)
                if answer.get("embeds"):
                    return
        raise AssertionError(f"/{name} never worked: {self.host.bot.log[-2000:]}")

    def _worker_was_struck(self):
        return not (self._folder / "worker-fault").exists()
