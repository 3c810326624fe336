"""A league of any size on top of the simulated one: each team is a simulated manager's, with a few players swapped."""

import asyncio
import re
from copy import deepcopy
from random import Random

from aiohttp import web

from feeds.demo.managers import FIRST_ENTRY
from game.leagues import PAGE_SIZE

BIG_LEAGUE, FIRST_MEMBER = 99, 10_000


class BigLeague:
    """Set it as the `fault` of the simulated FPL."""

    def __init__(self, world, clock, scored, unscored=0, delay=0):
        self._world, self._clock, self._delay = world, clock, delay
        entries = range(FIRST_MEMBER, FIRST_MEMBER + scored + unscored)
        rows = [{"entry": entry, "entry_name": f"Team {entry}"} for entry in entries]
        self._lists = {
            "standings": [row | {"player_name": "M", "rank": n, "total": 0} for n, row in enumerate(rows[:scored], 1)],
            "new_entries": [row | {"player_first_name": "New", "player_last_name": "M"} for row in rows[scored:]],
        }
        self.at_once = self.most_at_once = 0

    async def __call__(self, request):
        if request.path == f"/api/leagues-classic/{BIG_LEAGUE}/standings/":
            pages = {name: self._page(name, int(request.query.get(f"page_{name}", 1))) for name in self._lists}
            return web.json_response({"league": {"id": BIG_LEAGUE, "name": "Big", "start_event": 1}, **pages})
        found = re.fullmatch(r"/api/entry/(\d{5})/(.*)", request.path)
        if not found:
            return None
        self.at_once += 1
        self.most_at_once = max(self.most_at_once, self.at_once)
        await asyncio.sleep(self._delay)
        self.at_once -= 1
        model = FIRST_ENTRY + int(found[1]) % len(self._world.managers())
        page = self._world.api(f"entry/{model}/{found[2]}", {}, self._clock())
        if page is None:
            return web.Response(status=404)
        return web.json_response(self._varied(page, int(found[1])) if "picks" in page else page)

    def _page(self, name, number):
        rows, end = self._lists[name], number * PAGE_SIZE
        return {"has_next": len(rows) > end, "results": rows[end - PAGE_SIZE : end]}

    def _varied(self, page, entry):
        page, dice, players = deepcopy(page) | {"automatic_subs": []}, Random(entry), self._world.season().players
        for pick in dice.sample(page["picks"], 4):
            other = dice.choice([e for e, p in players.items() if p.position == players[pick["element"]].position])
            if all(other != taken["element"] for taken in page["picks"]):
                pick["element"] = other
        return page
