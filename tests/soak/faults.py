"""Faults for the stand-ins to inject. One is counted only when it has really happened."""

import asyncio
import json
from collections import Counter
from datetime import timedelta

from aiohttp import web

from feeds.demo.world import GAME_UPDATING
from tests.soak.bot_process import PATIENCE_SECONDS
from tests.standins.discord import reply, too_many

KILLS = ["kill before Discord takes a post", "kill as Discord takes a post", "kill just after a post"]
DISCORD = [
    "Discord 429", "Discord 503", "Discord timeout", "answer lost after a post", "503 after a post",
    "timeout after a post",
]  # fmt: skip
FPL = ["FPL 429", "FPL 503", "FPL timeout", "FPL stale", "FPL truncated", "FPL HTML", "FPL being updated"]


class Faults:
    def __init__(self, world, clock, dice, kill):
        self.happened = Counter()
        self.for_discord, self.for_fpl = [], []
        self.unreachable = set()  # Channels for which Discord is down until further notice.
        self._world, self._clock, self._dice, self._kill = world, clock, dice, kill

    async def discord(self, request, handler):
        if int(request.match_info["channel"]) in self.unreachable:
            return reply({"message": "Service Unavailable"}, 503)
        waiting = self.for_discord and (request.method == "POST" or "post" not in self.for_discord[-1])
        if not waiting:
            return await handler(request)
        fault = self.for_discord.pop()
        self.happened[fault] += 1
        answer = await handler(request) if "after" in fault or "kill as" in fault else None
        if fault == "kill just after a post":
            asyncio.get_running_loop().call_later(self._dice.uniform(0, 0.004), self._kill)
            return answer
        if fault in KILLS:
            self._kill()
        elif "429" in fault:
            return too_many(0.2)
        elif "503" in fault:
            return reply({"message": "Service Unavailable"}, 503)
        elif "timeout" in fault:
            await asyncio.sleep(PATIENCE_SECONDS + 0.5)
        return _hang_up(request)

    @web.middleware
    async def fpl(self, request, handler):
        if not (self.for_fpl and request.path.startswith("/api/")):
            return await handler(request)
        fault = self.for_fpl.pop()
        self.happened[fault] += 1
        path = request.path.removeprefix("/api/")
        match fault:
            case "FPL stale":
                return web.json_response(self._world.api(path, request.query, self._clock() - timedelta(hours=1)))
            case "FPL truncated":
                body = json.dumps(self._world.api(path, request.query, self._clock()))
                return web.Response(text=body[: self._dice.randrange(len(body))])
            case "FPL HTML":
                return web.Response(text="<html><body>Just a moment…</body></html>", content_type="text/html")
            case "FPL being updated":
                return web.json_response(GAME_UPDATING, status=self._dice.choice([200, 503]))
            case "FPL timeout":
                await asyncio.sleep(PATIENCE_SECONDS + 0.5)
                return _hang_up(request)
        return web.Response(status=int(fault.split()[1]))


def _hang_up(request):
    if request.transport:
        request.transport.abort()
    return web.Response()
