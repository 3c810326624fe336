"""The league's commands, against the simulated league's own figures."""

import re
import warnings
from dataclasses import replace
from datetime import timedelta

import pytest
from aiohttp import web
from rich.cells import cell_len

from bot.charts.painter import png
from bot.discord.render import to_embed
from bot.layout import TABLE_WIDTH
from bot.terminal.render import card_json, card_text
from feeds.demo.leagues import CLASSIC_LEAGUE, HEAD_TO_HEAD_LEAGUE, LATE_LEAGUE
from feeds.demo.managers import LATE_JOINER
from feeds.demo.world import GAMEWEEK
from game.errors import Problem
from game.records import Chip
from storage.records import Link
from tests.standins.big_league import BIG_LEAGUE, BigLeague

STANDINGS = f"/api/leagues-classic/{CLASSIC_LEAGUE}/standings/"
COMMANDS = ["table", "odds", "captains", "ownership", "transfers", "recap"]
IN_PLAY, SATURDAY_NIGHT, LAST_WHISTLE, FINAL = (timedelta(hours=hours) for hours in (5, 12, 32, 48))


@pytest.fixture(autouse=True)
async def league(ask):
    await ask(f"/setup league {CLASSIC_LEAGUE}")


@pytest.fixture
def go(app, clock, world):
    async def go(after, gameweek=GAMEWEEK):
        clock.now = world.season().calendar.deadline(gameweek) + after
        await app.refresher.poll()

    return go


def by_entry(card, *keys):
    return {manager["entry"]: tuple(manager[key] for key in keys) for manager in card.data["managers"]}


def text(card):
    embed = to_embed(card)
    return f"{embed.description}\n{embed.footer.text}"


@pytest.mark.parametrize(
    "typed",
    [
        "3",
        "#3",
        "https://fantasy.premierleague.com/leagues/3/standings/c?phase=2&page_standings=1",
        "<https://fantasy.premierleague.com/en/leagues/3/new-entries/c>",
        "FANTASY.PREMIERLEAGUE.COM/api/leagues-classic/3/standings/",
    ],
)
async def test_a_league_is_set_by_id_or_address(ask, app, typed):
    await ask(f"/setup league {typed}")
    assert (await app.records.server(1)).league == LATE_LEAGUE


async def test_bad_requests_name_their_cause_and_change_nothing(ask, app):
    for line, cause in {
        "/setup league 777": "no league 777",
        "/setup league https://fantasy.premierleague.com/leagues/auto-join/abc123": "invitation",
        "/setup league https://fantasy.premierleague.com/entry/101/event/3": "not a league's id",
        f"/setup league {'9' * 30}": "not a league's id",
        "/league table gameweek:12": "after its deadline",
        "/league ownership entry:5": "no side in",
        "/league recap league:3 gameweek:2": "scores from gameweek 6",
    }.items():
        with pytest.raises(Problem, match=cause):
            await ask(line)
    assert (await app.records.server(1)).league == CLASSIC_LEAGUE
    await ask("/setup league none")
    with pytest.raises(Problem, match="no league yet"):
        await ask("/league table")


async def test_every_gameweeks_points_and_totals_are_fpls(ask, world, clock):
    histories = {entry: manager.history(clock.now)["current"] for entry, manager in world.managers().items()}
    for gameweek in (1, 2, 3, 8, 11):
        expected = dict.fromkeys(histories, (0, 0)) | {
            entry: (week["points"], week["total_points"])
            for entry, weeks in histories.items()
            for week in weeks
            if week["event"] == gameweek
        }
        card = await ask(f"/league table gameweek:{gameweek}")
        assert by_entry(card, "points", "total") == expected
        assert ("Not scored yet: Fashionably Late" in text(card)) == (gameweek < 3)


async def test_a_league_that_starts_late_counts_from_its_start(ask, world, clock):
    official = world.api(f"leagues-classic/{LATE_LEAGUE}/standings", {}, clock.now)["standings"]["results"]
    assert by_entry(await ask("/league table league:3"), "total") == {row["entry"]: (row["total"],) for row in official}
    assert set(by_entry(await ask("/league table league:3 gameweek:5"), "total").values()) == {(0,)}


async def test_before_the_season_there_are_members_and_no_teams(ask, go):
    await go(timedelta(days=-1), 1)
    assert list(by_entry(await ask("/league table"), "total").values()) == [(0,)] * 12
    for name in COMMANDS[1:]:
        with pytest.raises(Problem, match="until the first deadline"):
            await ask(f"/league {name}")


async def test_a_table_is_live_then_provisional_then_final(ask, go, world, clock):
    cards = []
    for moment in (timedelta(hours=1), IN_PLAY, SATURDAY_NIGHT, LAST_WHISTLE, FINAL):
        await go(moment)
        cards.append(await ask("/league table"))
    assert [card.data["state"] for card in cards] == ["provisional", "live", "provisional", "provisional", "final"]
    assert ["final" in text(card).lower() for card in cards] == [False] * 4 + [True]
    official = {e: (m.history(clock.now)["current"][-1]["total_points"],) for e, m in world.managers().items()}
    assert by_entry(cards[3], "total") == by_entry(cards[4], "total") == official
    left = [sum(manager["left_to_play"] for manager in card.data["managers"]) for card in cards]
    assert left[0] == 12 * 11 + 4 > left[1] > left[2] > left[3] == 0  # One manager plays Bench Boost.
    assert not any(manager["substitutes"] for manager in cards[0].data["managers"])
    assert all(30 < points < 90 for (points,) in by_entry(cards[0], "projected_points").values())
    assert all(points <= projected for points, projected in by_entry(cards[2], "points", "projected_points").values())


async def test_bonus_is_projected_only_where_fpl_has_not(ask, go, fpl):
    def without_bonus(page):
        for player in page["elements"]:
            player["stats"] |= {"total_points": player["stats"]["total_points"] - player["stats"]["bonus"], "bonus": 0}

    def without_its_tally(page):
        for match in page:
            match["stats"] = [stat for stat in match["stats"] if stat["identifier"] != "bonus"]

    await go(SATURDAY_NIGHT)
    inside = await ask("/league table")
    fpl.edits = {f"/api/event/{GAMEWEEK}/live/": without_bonus, "/api/fixtures/": without_its_tally}
    await go(SATURDAY_NIGHT + timedelta(minutes=1))
    assert by_entry(await ask("/league table"), "points") == by_entry(inside, "points")
    assert fpl.requests.count(f"/api/event/{GAMEWEEK}/live/") == 2


async def test_while_fpl_updates_the_last_gameweek_is_shown_and_says_so(ask, clock, world):
    await ask("/league table")
    clock.now = world.season().calendar.deadline(GAMEWEEK) + timedelta(minutes=5)
    card = await ask("/league table")
    assert card.data["gameweek"] == GAMEWEEK - 1
    assert "yet to show those teams" in text(card)


async def test_a_tie_goes_to_the_team_with_fewer_transfers(ask, fpl, world, clock):
    for entry, transfers in ((101, 3), (102, 1), (103, 3)):
        picks = world.api("entry/101/event/2/picks", {}, clock.now)
        history = world.api("entry/101/history", {}, clock.now)
        history["current"] = [history["current"][0] | {"points": 500, "event_transfers": transfers}]
        fpl.edits[f"/api/entry/{entry}/event/2/picks/"] = lambda page, new=picks: page.update(new)
        fpl.edits[f"/api/entry/{entry}/history/"] = lambda page, new=history: page.update(new)
    ranks = by_entry(await ask("/league table gameweek:2"), "rank")
    assert [ranks[entry] for entry in (101, 102, 103)] == [(2,), (1,), (2,)]


async def test_buttons_page_through_everyone(ask, fpl, world, clock):
    fpl.fault = BigLeague(world, clock, 57)
    line, seen = f"/league table league:{BIG_LEAGUE}", []
    while line:
        card = await ask(line, guild=None)
        assert len(card.data["managers"]) == 57
        seen += [row[1] for row in card.sections[0].body.rows]
        line = next((button.command for button in card.buttons if button.label == "Next"), None)
    assert seen == [manager["name"] for manager in card.data["managers"]]
    assert "Page 3 of 3" in text(await ask(f"/league table league:{BIG_LEAGUE} page:9"))


async def test_odds_add_up_and_sharpen_as_the_matches_are_played(ask, go):
    cards = [await ask("/league odds")]
    await go(timedelta(hours=30.5))
    cards.append(await ask("/league odds"))
    for card in cards:
        week, season, podium = zip(*by_entry(card, "p_gameweek", "p_season", "p_top_three").values(), strict=True)
        assert (sum(week), sum(season), sum(podium)) == pytest.approx((1, 1, 3), abs=0.01)
        assert card.data["gameweek"] == GAMEWEEK
    favourites = [max(card.data["managers"], key=lambda manager: manager["p_gameweek"]) for card in cards]
    assert favourites[0]["p_gameweek"] < 0.3 < 0.5 < favourites[1]["p_gameweek"]


async def test_a_team_that_fpl_hides_keeps_fpls_figure_and_its_chance(ask, go, fpl):
    async def hide(request):
        return web.Response(status=404) if request.path.startswith("/api/entry/101/") else None

    fpl.fault = hide
    await go(timedelta(hours=1))
    assert "FPL's own figure, which lags the matches: Route One" in text(await ask("/league table"))
    total, chance = by_entry(await ask("/league odds"), "total", "p_gameweek")[101]
    assert total > 300
    assert 0 < chance < 0.3


async def test_captains_and_effective_ownership_count_chips(ask, world, clock):
    pages = [manager.picks(11, clock.now) for manager in world.managers().values()]
    captains = [next(pick["element"] for pick in page["picks"] if pick["is_captain"]) for page in pages]
    card = await ask("/league captains")
    assert {p["element"]: p["captains"] for p in card.data["players"]} == {e: captains.count(e) for e in captains}
    assert "**Triple Captain**: " in text(card)
    teams = [manager._week(11).picks for manager in world.managers().values()]
    for player in (await ask("/league ownership")).data["players"]:
        counted = sum(
            (player["element"] in team.elements[: 15 if team.chip == Chip.BENCH_BOOST else 11])
            + (player["element"] == team.captain) * (1 + (team.chip == Chip.TRIPLE_CAPTAIN))
            for team in teams
        )
        assert player["effective_ownership"] == pytest.approx(100 * counted / 12)


async def test_threats_look_past_a_free_hit(ask, app, world):
    await app.records.save_link(Link(7, app.refresher.snapshot.season, 103))
    card, kept = await ask("/league ownership"), world.managers()[103]._week(10).picks.elements
    assert card.data["differentials"]
    assert all(player["element"] in kept and player["swing"] > 0 for player in card.data["differentials"])
    assert all(player["swing"] < 0 for player in card.data["threats"])


async def test_transfers_are_net_and_a_free_hits_return_is_not_one(ask, world):
    for gameweek in (3, 10, 11):
        moves = by_entry(await ask(f"/league transfers gameweek:{gameweek}"), "buy", "sell")
        for entry, manager in world.managers().items():
            made = manager._week(gameweek).moves
            bought, sold = {move.bought for move in made}, {move.sold for move in made}
            shown = [{player["element"] for player in side} for side in moves.get(entry, ([], []))]
            assert shown == [bought - sold, sold - bought]
        assert LATE_JOINER not in moves or gameweek > 3


async def test_the_recap_tells_the_week_and_its_luck(ask, go, world, clock):
    assert "Luck is not measured" in text(await ask("/league recap"))
    await go(IN_PLAY)
    assert (await ask("/league recap")).data["gameweek"] == GAMEWEEK - 1
    await go(timedelta(hours=1))
    projected = by_entry(await ask("/league table"), "projected_points")
    await go(FINAL)
    card = await ask("/league recap")
    weeks = {entry: manager.history(clock.now)["current"][-1] for entry, manager in world.managers().items()}
    best = max(week["points"] - week["event_transfers_cost"] for week in weeks.values())
    assert card.data["manager_of_the_week"][0]["points"] == card.data["manager_of_the_month"][0]["points"] == best
    assert by_entry(card, "bench") == {entry: (week["points_on_bench"],) for entry, week in weeks.items()}
    for entry, expected in by_entry(card, "expected").items():
        assert expected == pytest.approx(projected[entry], abs=1.5)
    assert "Luck against judgement" in text(card)
    assert len(text(card)) < 1500
    assert "Manager of October" in text(await ask("/league recap gameweek:11"))


async def test_a_head_to_head_table_takes_each_week_in_once(ask, go, world, clock):
    await ask(f"/setup league https://fantasy.premierleague.com/leagues/{HEAD_TO_HEAD_LEAGUE}/standings/h")
    pairings = (await ask("/league odds")).data["pairings"]
    assert [pairing["gameweek"] for pairing in pairings] == [GAMEWEEK] * 6
    assert sum(pairing["second"] is None for pairing in pairings) == 1
    assert all(p["p_first"] + p["p_draw"] + p["p_second"] == pytest.approx(1) and p["p_draw"] for p in pairings)
    await go(LAST_WHISTLE)
    provisional = by_entry(await ask("/league table"), "total", "points_for")
    await go(FINAL)
    official = world.api(f"leagues-h2h/{HEAD_TO_HEAD_LEAGUE}/standings", {}, clock.now)["standings"]["results"]
    final = by_entry(await ask("/league table"), "total", "points_for")
    assert final == {row["entry"]: (row["total"], row["points_for"]) for row in official}
    # The simulated FPL gives no average until the week is final.
    versus_average = next(pairing["first"]["entry"] for pairing in pairings if pairing["second"] is None)
    assert provisional | {versus_average: None} == final | {versus_average: None}
    assert "Top" in text(await ask("/league recap"))


async def test_hostile_names_stay_text_everywhere(ask, go, fpl, clock):
    names = [
        "@everyone",
        "[click](http://x)",
        "```\n# big",
        "😀⚽🏆" * 9,
        "\u202eשלום עולם",
        "$x^$",
        "<@&1>",
        "=1+1",
        "",
    ]

    def rename(page):
        page["league"]["name"] = "@here `x`"
        for place, row in enumerate(page["standings"]["results"]):
            row["entry_name"] = row["player_name"] = names[place % len(names)]

    fpl.edits[STANDINGS] = rename
    await go(FINAL)
    for line in [*(f"/league {name}" for name in COMMANDS), "/setup league 1"]:
        card = await ask(line)
        embed = to_embed(card)
        parts = re.split("^```$", f"{embed.title}\n{embed.description.rpartition('*Simulated')[0]}", flags=re.MULTILINE)
        for prose in parts[::2]:
            assert not re.search(r"[`<\[\u202e]|@everyone|@here|://|^# ", re.sub(r"\\.", "", prose), re.MULTILINE)
        for table in parts[1::2]:
            assert all(cell_len(row) <= TABLE_WIDTH and "`" not in row for row in table.splitlines())
        assert "\u202e" not in card_text(card, clock.now).plain
        assert card_json(card, clock.now)
    chart = (await ask("/league odds")).chart
    teams = [(name, *team[1:]) for name, team in zip(names, chart.data[1:], strict=False)]
    with warnings.catch_warnings(action="error"):
        assert png(replace(chart, data=(0, *teams))).startswith(b"\x89PNG")
