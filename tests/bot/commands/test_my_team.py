"""/link, /unlink, /rate team, /transfers, /wildcard and /chips on the simulated league."""

from collections import Counter
from dataclasses import replace

import pytest

from bot.context import Context
from bot.league.lookup import suggest_members
from bot.words import full_label
from game.errors import Problem
from game.managers import TeamRecord
from game.records import Chip, ChipWindow
from pipeline import solving
from storage.records import Link


def elements(players):
    return {player["element"] for player in players}


@pytest.fixture
def label(app):
    snapshot = app.refresher.snapshot
    return lambda element: full_label(snapshot.players[element], snapshot)


@pytest.fixture
async def squad(ask):
    """The linked team's."""
    await ask("/link 101")
    return (await ask("/rate team")).data["squad"]


@pytest.fixture
def swap(app, squad):
    """A legal move: the dearest in the squad for the cheapest in his position."""
    players, clubs = app.refresher.snapshot.players, Counter()
    clubs.update(players[element].club for element in elements(squad))
    out = max((players[element] for element in elements(squad)), key=lambda player: player.price)
    others = [p for p in players.values() if p.position == out.position and not clubs[p.club] and not p.flagged]
    return out.element, min(others, key=lambda player: player.price).element


@pytest.mark.parametrize(
    "typed",
    [
        "101",
        " #101 ",
        "ID 101",
        "https://fantasy.premierleague.com/entry/101/event/7",
        "<https://fantasy.premierleague.com/en/entry/101/history?x=5>",
        "fantasy.premierleague.com/api/entry/101/",
        "route one",
        "Manager 101",
    ],
)
async def test_link_takes_an_id_an_address_or_a_name(ask, app, typed):
    await ask("/setup league 1")
    assert (await ask(f"/link {typed}")).data["name"] == "Route One"
    assert await app.records.link(7) == Link(7, "2030-31", 101)


async def test_link_takes_its_own_suggestion(ask, app):
    await ask("/setup league 1")
    (suggestion,) = await suggest_members(Context(app, guild=1), "sasong")
    assert (await ask(f"/link {suggestion}")).data["entry"] == 112


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/link 999", "no team with the id 999"),
        ("/link 0", "not an FPL team id"),
        ("/link " + "9" * 40, "not an FPL team id"),
        ("/link https://fantasy.premierleague.com/leagues/1/standings/c", "no team id in it"),
        ("/link Route One", "/setup league"),
        ("/transfers", "/link"),
        ("/remind", "/link"),
        ("/transfers 101 weeks:9", "up to 8"),
        ("/transfers 101 chip_week:13", "needs chip"),
        ("/transfers 101 chip:bench boost chip_week:30", "from 12 to 19"),
        ("/wildcard budget:50", "not enough money"),
    ],
)
async def test_a_refusal_names_its_cause(ask, app, line, cause):
    with pytest.raises(Problem, match=cause):
        await ask(line)
    assert await app.records.link(7) is None


async def test_last_seasons_link_is_not_trusted_and_relinking_keeps_reminders(ask, app):
    await app.records.save_link(Link(7, "2029-30", 101, remind_hours=5))
    for line in ("/rate team", "/transfers", "/chips", "/remind"):
        with pytest.raises(Problem, match="from 2029-30"):
            await ask(line)
    assert "entry" not in (await ask("/wildcard weeks:1")).data
    await ask("/link 102")
    assert await app.records.link(7) == Link(7, "2030-31", 102, remind_hours=5)


async def test_unlink_erases_the_link_and_every_team_that_was_linked(ask, app):
    for line in ("/link 101", "/link 102", "/remind", "/transfers bank:1 weeks:1", "/unlink"):
        await ask(line, guild=None)
    assert await app.records.link(7) is None
    assert not await app.cache.get_all("teams/", TeamRecord)
    assert not (await ask("/unlink")).data["unlinked"]


async def test_a_rating_adds_up(ask):
    card = await ask("/rate team 101")
    data, eleven = card.data, [player for player in card.data["squad"] if player["starts"]]
    assert (len(eleven), len(data["squad"])) == (11, 15)
    assert data["captain"]["xp"] == max(player["xp"] for player in eleven)
    assert data["xp"] == pytest.approx(sum(player["xp"] for player in eleven) + data["captain"]["xp"], abs=0.07)
    assert data["low"] < data["xp"] < data["high"]
    assert 40 < data["score"] < 100
    assert data["weakest"]
    selling = {player["element"]: player["selling_price"] for player in data["squad"]}
    assert all(s["replacement"]["price"] <= selling[s["element"]] + data["bank"] + 1e-9 for s in data["weakest"])
    assert "FPL hides" in card.notes[-1]


async def test_a_plan_follows_from_the_squad_and_has_two_alternatives(ask, squad):
    data = (await ask("/transfers weeks:3")).data
    assert elements(data["squad"]) == elements(squad) - elements(data["sell"]) | elements(data["buy"])
    assert data["gain"] > 0
    assert [week["gameweek"] for week in data["plan"]] == [12, 13, 14]
    assert len({frozenset(elements(plan["buy"])) for plan in (data, *data["alternatives"])}) == 3
    assert all(plan["value"] <= data["value"] for plan in data["alternatives"])


async def test_wishes_hold_in_every_week(ask, squad, swap, label):
    (out, into), kept = swap, min(squad, key=lambda player: player["xp"])["element"]
    card = await ask(f"/transfers weeks:2 avoid:{label(out)} force:{label(into)} keep:{label(kept)} max_hits:0")
    for week in card.data["plan"]:
        assert elements(week["squad"]) & {out, into, kept} == {into, kept}
        assert week["hit_cost"] == 0
    with pytest.raises(Problem, match="Use force"):
        await ask(f"/transfers keep:{label(into)}")


async def test_it_says_roll_it(ask, squad, label):
    card = await ask(f"/transfers weeks:2 free_transfers:1 keep:{','.join(map(label, elements(squad)))}")
    assert card.headline[0].text == "Roll it"
    assert (card.data["buy"], card.data["gain"]) == ([], 0)


async def test_stated_moves_last_until_the_deadline_and_are_the_askers_alone(ask, app, clock, squad, swap, label):
    out, into = swap
    before = (await ask("/rate team")).data
    for _ in range(2):
        await ask(f"/transfers weeks:1 sold:{label(out)} bought:{label(into)}")
    after = (await ask("/rate team")).data
    assert "As you stated" in str(await ask("/transfers weeks:1"))
    assert elements(after["squad"]) == elements(squad) - {out} | {into}
    assert after["free_transfers"] == before["free_transfers"] - 1
    assert after["budget"] == before["budget"]
    assert (await ask("/rate team 101", user=8)).data == before
    assert (await ask("/transfers weeks:1 free_transfers:4 bank:£0.3m")).data["free_transfers"] == 4
    assert (await ask("/rate team")).data["bank"] == 0.3
    link = await app.records.link(7)
    await ask("/transfers weeks:1 reset:true")
    assert (await ask("/rate team")).data == before
    await app.records.save_link(link)
    clock.advance(days=2)
    assert "As you stated" not in str(await ask("/transfers weeks:1"))


async def test_impossible_stated_moves_are_refused(ask, app, squad, swap, label):
    out, into = map(label, swap)
    cheap = min(squad, key=lambda player: (player["position"] != "MID", player["price"]))["element"]
    for_sale = (p for p in app.refresher.snapshot.players.values() if p.element not in elements(squad))
    clubs = Counter(app.refresher.snapshot.players[element].club for element in elements(squad))
    dear = max((p for p in for_sale if p.position == 3 and clubs[p.club] < 3), key=lambda player: player.price).element
    await ask("/transfers weeks:1 bank:0")
    for moves, cause in [
        (f"sold:{into} bought:{out}", "not in the squad"),
        (f"bought:{out}", "already"),
        (f"sold:{out}", "buy nobody"),
        (f"sold:{label(cheap)} bought:{label(dear)}", "more than the team had"),
    ]:
        with pytest.raises(Problem, match=cause):
            await ask(f"/transfers {moves}")


async def test_an_outage_gives_the_last_team_with_its_age(ask, fpl, clock, squad):
    clock.advance(hours=3)
    fpl.go_down()
    assert "3 hours ago" in (await ask("/transfers weeks:1")).warnings[0]
    clock.advance(days=1)
    assert "from gameweek 11" in (await ask("/transfers weeks:1")).warnings[1]


async def test_the_same_question_is_solved_once_for_each_state_of_the_game(ask, app, clock):
    solves = []
    for line in ("/transfers 101 weeks:1", "/transfers 101 weeks:1", "/transfers 101 weeks:1 max_hits:0"):
        await ask(line, progress=solves.append)
    assert len(solves) == 2
    clock.advance(minutes=1)
    await app.refresher.poll()
    await ask("/transfers 101 weeks:1", progress=solves.append)
    assert len(solves) == 3


async def test_a_time_limit_is_admitted(ask, monkeypatch):
    monkeypatch.setattr(solving, "SECONDS_EACH", 0)
    card = await ask("/transfers 101")
    assert card.data["time_limit_reached"]
    assert "time limit" in card.warnings[0]


@pytest.mark.parametrize(("options", "weeks"), [("", 8), ("101", 8), ("101 mode:Free Hit", 1), ("101 budget:85", 8)])
async def test_a_wildcard_is_legal_and_affordable(ask, options, weeks):
    data = (await ask(f"/wildcard {options}")).data
    assert Counter(player["position"] for player in data["squad"]) == {"GKP": 2, "DEF": 5, "MID": 5, "FWD": 3}
    assert max(Counter(player["club"] for player in data["squad"]).values()) <= 3
    cost = sum(player.get("selling_price", player["price"]) for player in data["squad"])
    assert data["budget"] - cost == pytest.approx(data["bank"])
    assert data["bank"] >= 0
    assert (len(data["gameweeks"]), data["hit_cost"]) == (weeks, 0)
    assert data["budget"] == 85 or "budget" not in options


async def test_a_team_without_a_squad_is_offered_a_draft(ask, fpl):
    fpl.edits["/api/entry/101/history/"] = lambda page: page.update(current=[], chips=[])
    for line in ("/rate team 101", "/chips 101"):
        (button,) = (await ask(line)).buttons
    draft = await ask(button.command)
    assert draft.data["budget"] == 100
    assert (await ask("/transfers 101")).data["squad"] == draft.data["squad"]


async def test_chips_about_to_expire_are_scheduled_with_a_warning(ask, app, fpl):
    fpl.edits["/api/entry/101/history/"] = lambda page: page.update(chips=[])
    windows = (ChipWindow(Chip.BENCH_BOOST, 1, 13), ChipWindow(Chip.TRIPLE_CAPTAIN, 1, 13))
    app.refresher.snapshot = replace(app.refresher.snapshot, chips=windows)
    card = await ask("/chips 101")
    assert [(chip["gameweek"], chip["play"]) for chip in card.data["chips"]] == [(12, True), (13, True)]
    assert card.sections[0].body[0][0].text == "About to expire"
    assert (await ask(card.buttons[0].command + " weeks:1")).data["chip"] == card.data["chips"][0]["chip"]
    assert "Bench Boost in gameweek 13" in str((await ask("/wildcard 101 chip:bench boost")).notes)
    with pytest.raises(Problem, match="Only one chip"):
        await ask("/wildcard 101 chip:bench boost chip_week:12")
    plan = (await ask("/transfers 101 weeks:1 chip:bench boost chip_week:13")).data["plan"]
    assert [week["chip"] for week in plan] == [None, "bboost"]
    assert plan[1]["xp"] == pytest.approx(sum(p["xp"] for p in (*plan[1]["squad"], plan[1]["captain"])), abs=0.1)
    with pytest.raises(Problem, match="no Free Hit"):
        await ask("/transfers 101 chip:free hit chip_week:13")


async def test_an_answer_is_private_unless_shared(discord_env):
    guild = discord_env.create_guild()
    channel, member = guild.create_text_channel("fpl"), guild.add_member(discord_env.create_user("member"))
    assert (await member.slash(channel, "link", entry="101")).ephemeral
    assert (await member.slash(channel, "transfers", weeks=1)).ephemeral
    shared = await member.slash(channel, "rate team", share=True)
    assert not shared.ephemeral
    assert (await shared.response.attachments[0].read()).startswith(b"\x89PNG")
