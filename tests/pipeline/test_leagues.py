"""Reading leagues: in full, once, politely, and from old copies when FPL fails."""

import asyncio
import time
from collections import Counter
from datetime import timedelta

import pytest
from aiohttp import web

from bot.app import open_app
from bot.context import Context
from bot.league.lookup import reader_for
from bot.parsing import answer_line
from game.errors import Unavailable
from pipeline import fetcher
from storage.pages import KEPT_FOR, load_pages
from tests.standins.big_league import BIG_LEAGUE, FIRST_MEMBER, BigLeague


@pytest.mark.parametrize(
    ("scored", "unscored", "read", "cut_short"),
    [(57, 0, 57, False), (0, 120, 120, False), (1000, 0, 1000, False), (1000, 1, 1000, True), (5000, 0, 1000, True)],
)
async def test_every_page_is_read_up_to_a_thousand(ask, fpl, world, clock, scored, unscored, read, cut_short):
    fpl.fault = BigLeague(world, clock, scored, unscored)
    card = await ask(f"/setup league {BIG_LEAGUE}")
    assert [manager["entry"] for manager in card.data["managers"]] == list(range(FIRST_MEMBER, FIRST_MEMBER + read))
    assert any("top 1,000" in warning for warning in card.warnings) == cut_short
    assert fpl.requests.count(f"/api/leagues-classic/{BIG_LEAGUE}/standings/") <= 20


async def test_each_page_is_fetched_once_for_all_servers_leagues_and_restarts(app, ask, fpl, world, clock, settings):
    clock.now = world.season().calendar.deadline(12) + timedelta(hours=5)
    await app.refresher.poll()
    fpl.requests.clear()
    await asyncio.gather(*(ask(f"/league table league:{league}", guild=n) for n in range(4) for league in (1, 3)))
    assert set(Counter(fpl.requests).values()) == {1}
    fpl.requests.clear()
    clock.advance(minutes=1)
    async with open_app(settings, clock) as again:
        await again.refresher.poll()
        await asyncio.gather(*(answer_line(Context(again), "/league captains league:1") for _ in range(3)))
    assert sorted(fpl.requests) == ["/api/bootstrap-static/", "/api/event/12/live/", "/api/fixtures/"]


async def test_a_first_fetch_shows_progress_is_paced_and_lets_others_through(ask, fpl, world, clock, monkeypatch):
    monkeypatch.setattr(fetcher, "BURST", 0)
    monkeypatch.setattr(fetcher, "REQUESTS_A_SECOND", 400)
    fpl.fault, said, began = BigLeague(world, clock, 130, delay=0.005), [], time.monotonic()
    big = asyncio.create_task(ask(f"/league table league:{BIG_LEAGUE}", progress=said.append))
    while not said:
        await asyncio.sleep(0.01)
    await ask("/league table league:1")
    assert not big.done()
    assert len((await big).data["managers"]) == 130
    assert fpl.fault.most_at_once <= fetcher.AT_ONCE
    assert time.monotonic() - began > 260 / 400
    assert "of 130" in said[-1]


async def test_an_outage_is_answered_from_the_last_copy_with_its_age(ask, fpl, clock, settings):
    before = await ask("/league table league:1")
    await ask("/league odds league:1")
    clock.advance(hours=3)
    fpl.go_down()
    fpl.requests.clear()
    async with open_app(settings, clock) as again:
        after = await answer_line(Context(again), "/league table league:1")
        with pytest.raises(Unavailable, match="being updated"):
            await answer_line(Context(again), "/league table league:3")
        with pytest.raises(Unavailable):  # Last week's teams were never read.
            await answer_line(Context(again), "/league transfers league:1")
        recap = await answer_line(Context(again), "/league recap league:1")
    assert "could not be read" in recap.warnings[0]
    assert after.data == before.data
    assert "from 3 hours ago" in after.warnings[0]
    assert set(fpl.requests) == {"/api/leagues-classic/1/standings/"}


async def test_being_told_to_slow_down_stops_a_fetch_and_it_resumes_later(ask, fpl, world, clock):
    league = BigLeague(world, clock, 40)

    async def refuse(request):
        return web.Response(status=429) if len(fpl.requests) > 20 else await league(request)

    fpl.fault = refuse
    with pytest.raises(Unavailable, match="429"):
        await ask(f"/league table league:{BIG_LEAGUE}")
    assert len(fpl.requests) <= 20 + 3 * fetcher.AT_ONCE
    fpl.fault = league
    clock.now += fetcher.REST
    assert not (await ask(f"/league table league:{BIG_LEAGUE}")).warnings
    assert fpl.requests.count(f"/api/entry/{FIRST_MEMBER}/event/11/picks/") == 1


async def test_one_broken_page_does_not_keep_the_table_from_the_rest(ask, fpl, clock):
    right = (await ask("/league table league:1")).data["managers"]
    fpl.edits["/api/entry/103/event/10/picks/"] = dict.clear
    for _ in range(2):
        clock.now += fetcher.REST
        card = await ask("/league table league:1 gameweek:10")
    assert [manager["entry"] for manager in card.data["managers"] if not manager["captain"]] == [103]
    assert "could not be read" in card.warnings[0]
    assert (await ask("/league table league:1")).data["managers"] == right


async def test_an_old_copy_of_the_live_points_is_not_believed(app, fpl, world, clock):
    kickoff = world.season().calendar.deadline(12) + timedelta(minutes=90)
    old = world.api("event/12/live", {}, kickoff + timedelta(minutes=10))
    clock.now = kickoff + timedelta(minutes=70)
    await app.refresher.poll()
    first = await reader_for(Context(app)).live(12)
    fpl.edits["/api/event/12/live/"] = lambda page: page.update(old)
    clock.advance(minutes=1)
    await app.refresher.poll()
    assert (await reader_for(Context(app)).live(12)).scores == first.scores
    assert fpl.requests.count("/api/event/12/live/") == 2


async def test_old_pages_leave_the_disk_and_memory_is_bounded(app, clock, monkeypatch):
    monkeypatch.setattr(fetcher, "MEMORY_BYTES", 2000)
    reader, name = reader_for(Context(app)), f"{app.refresher.snapshot.season}/picks/101/3"
    assert len(await reader.picks(dict.fromkeys(range(101, 113), 3))) == 12
    assert len(reader.fetcher._memory) < 5
    assert await load_pages(app.cache, [name])
    clock.now += KEPT_FOR + timedelta(minutes=1)
    await reader.league(1)
    assert not await load_pages(app.cache, [name])
