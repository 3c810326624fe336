import pytest

from bot.commands.captain import captain
from bot.context import Context
from bot.team.lookup import load_team
from game.errors import Problem
from storage.records import Link


@pytest.fixture
async def linked(app, ask):
    await ask("/setup league 1")
    await app.records.save_link(Link(7, app.refresher.snapshot.season, 103))


def elements(card):
    return [player["element"] for player in card.data["players"]]


async def test_a_linked_manager_gets_his_own_players_with_a_free_hit_undone(ask, linked, world):
    own, everyone = await ask("/captain"), await ask("/captain", user=8)
    assert set(elements(own)) <= set(world.managers()[103]._week(10).picks.elements)
    assert elements(own) == elements(await ask("/captain entry:103", user=8))
    assert set(elements(everyone)) <= {player["element"] for player in own.data["players"] + own.data["others"]}


async def test_a_link_that_cannot_be_read_still_gets_an_answer(ask, linked, fpl):
    fpl.go_down()
    card = await ask("/captain")
    assert elements(card) == elements(await ask("/captain", user=8))
    assert "Your team is left out" in card.warnings[0]


async def test_a_rival_is_measured_by_the_gap_in_the_league(ask, linked):
    for league in (1, 3):
        await ask(f"/setup league {league}")
        totals = {manager["entry"]: manager["total"] for manager in (await ask("/league table")).data["managers"]}
        card = await ask("/captain rival:sasong over")
        assert card.data["lead"] == totals[103] - totals[112]
        assert card.data["most_expected_points"]["xp"] == max(player["xp"] for player in card.data["players"])


async def test_in_a_head_to_head_league_only_the_week_counts(ask, linked):
    await ask("/setup league 2")
    card = await ask("/captain rival:101")
    chances = [player["p_gameweek"] for player in card.data["players"]]
    assert (card.data["lead"], chances[0]) == (0, max(chances))


async def test_a_rival_needs_two_teams(ask, linked):
    with pytest.raises(Problem, match="its own rival"):
        await ask("/captain rival:103")
    with pytest.raises(Problem, match="/link"):
        await ask("/captain rival:101", user=8)


async def test_stated_moves_count_and_the_answer_is_then_private(app, ask, linked):
    best = (await ask("/captain")).data["players"][0]
    squad = (await load_team(Context(app, user=7), 103)).squad
    others = [p for p in app.refresher.snapshot.players.values() if p.position.name == best["position"]]
    cheapest = min((p for p in others if p.club not in {own.club for own in squad}), key=lambda p: p.price)
    await ask(f"/transfers sold:{best['name']} {best['club']} bought:{cheapest.full_name}")
    assert best["element"] not in elements(await ask("/captain"))
    assert [await captain.is_private(Context(app, user=user)) for user in (7, 8)] == [True, False]
