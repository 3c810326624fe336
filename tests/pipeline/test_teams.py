"""Teams rebuilt from FPL's pages, against what the simulated managers went on to do."""

import asyncio
from datetime import timedelta

import pytest

from feeds.demo.managers import FIRST_ENTRY, LATE_JOINER
from feeds.managers import fetch_price, fetch_results, fetch_transfers
from game.errors import Problem, Unavailable
from game.records import Chip
from game.teams import UNLIMITED_CHIPS, rebuild
from pipeline.teams import team_record


async def record_of(app, entry=FIRST_ENTRY):
    return await team_record(app.fpl, app.cache, app.refresher.snapshot, entry, app.clock())


async def test_rebuilt_teams_explain_every_sale_hit_and_bank(app, world, clock):
    calendar, entries, seen = world.season().calendar, range(FIRST_ENTRY, FIRST_ENTRY + 6), set()
    clock.now = calendar.final_at(12)
    truth = {e: (await fetch_results(app.fpl, e), await fetch_transfers(app.fpl, e)) for e in entries}
    for gameweek in range(4, 13):
        clock.now = calendar.deadline(gameweek) - timedelta(seconds=1)
        snapshot = await app.fpl.snapshot(clock.now)
        for entry, (results, transfers) in truth.items():
            record, _ = await team_record(app.fpl, app.cache, snapshot, entry, clock.now)
            team = rebuild(record, snapshot.season, snapshot.players, gameweek)
            (week,) = (result for result in results if result.gameweek == gameweek)
            moves, selling = [m for m in transfers if m.gameweek == gameweek], team.selling_prices(snapshot.players)
            assert [selling[move.sold] for move in moves] == [move.sold_for for move in moves]
            assert team.bank + sum(move.sold_for - move.bought_for for move in moves) == week.bank
            assert week.hit_cost == (
                0 if week.chip in UNLIMITED_CHIPS else 4 * max(0, len(moves) - team.free_transfers)
            )
            seen |= {"hit"} if week.hit_cost else set()
            seen |= {"after a Free Hit"} if team.chips_played.get(gameweek - 1) == Chip.FREE_HIT else set()
            seen |= {"late joiner's sale"} if entry == LATE_JOINER and moves else set()
    assert len(seen) == 3


async def test_a_late_joiner_paid_the_prices_of_the_week_he_joined(app, world):
    record, _ = await record_of(app, LATE_JOINER)
    season = world.season()
    assert record.opening_prices
    assert record.opening_prices == {e: season.market(3)[season.players[e]]["value"] for e in record.opening_prices}


async def test_a_price_is_found_for_a_player_with_a_blank_or_no_match_at_all(app, fpl, world):
    fpl.edits["/api/element-summary/1/"] = lambda page: page["history"].pop(0)
    fpl.edits["/api/element-summary/2/"] = lambda page: page["history"].clear()
    season = world.season()
    assert await fetch_price(app.fpl, 1, 1) == season.market(2)[season.players[1]]["value"]
    assert await fetch_price(app.fpl, 2, 1) is None


async def test_transfers_are_put_in_order_whichever_way_fpl_lists_them(app, fpl):
    usual = await fetch_transfers(app.fpl, FIRST_ENTRY)
    fpl.edits[f"/api/entry/{FIRST_ENTRY}/transfers/"] = list.reverse
    assert [move.gameweek for move in await fetch_transfers(app.fpl, FIRST_ENTRY)] == [m.gameweek for m in usual]


async def test_a_team_is_fetched_once_and_kept_for_an_outage(app, fpl, clock):
    first = await record_of(app)
    fpl.requests.clear()
    assert await record_of(app) == first
    assert not fpl.requests
    clock.advance(hours=1)
    fpl.go_down(200)
    known = await team_record(app.fpl, app.cache, app.refresher.snapshot, FIRST_ENTRY, clock.now, outage="Down.")
    assert (known, fpl.requests) == ((first[0], "Down."), [])
    assert await record_of(app) == (first[0], "FPL is being updated.")
    with pytest.raises(Unavailable, match="Team 102 cannot be read"):
        await record_of(app, 102)


async def test_one_wait_covers_all_of_a_teams_requests(app, fpl):
    async def dawdle(request):
        await asyncio.sleep(0.2)

    fpl.fault, app.fpl.patience = dawdle, 0.3
    with pytest.raises(Unavailable, match="cannot be reached"):
        await record_of(app, LATE_JOINER)


async def test_an_unknown_id_is_named(app):
    with pytest.raises(Problem, match="no team with the id 999"):
        await record_of(app, 999)
