import pytest

from bot.charts.painter import paint
from game.errors import Problem
from game.forecast import Frozen


async def test_picks_over_a_horizon_and_by_value(ask, demo_forecast, demo_snapshot):
    weeks = list(demo_forecast.points.weeks)[:5]
    fit = [player for player in demo_snapshot.players.values() if not player.ruled_out]
    xp = {player: sum(demo_forecast.points.week(player.element, week).xp for week in weeks) for player in fit}
    by_points, by_value = [(await ask(f"/picks horizon:5 rank:{rank}")).data["players"] for rank in ("points", "VALUE")]
    assert by_points[0]["xp"] == pytest.approx(max(xp.values()))
    assert [p["element"] for p in by_value] == [p.element for p in sorted(fit, key=lambda p: -xp[p] / p.price)[:15]]


@pytest.mark.parametrize("horizon", [1, 8])
async def test_compare_shares_out_the_chance_of_coming_top(ask, horizon):
    picks = (await ask(f"/picks horizon:{horizon}")).data["players"]
    cheap = (await ask(f"/picks horizon:{horizon} price:4.5")).data["players"]
    names = ", ".join(f"{p['name']} ({p['club']} {p['position']})" for p in (cheap[-1], picks[0], picks[1]))
    card = await ask(f"/compare players:{names} horizon:{horizon}")
    best, _, worst = players = card.data["players"]
    assert (best["element"], best["xp"]) == (picks[0]["element"], picks[0]["xp"])
    assert best["p_best"] > worst["p_best"]
    assert sum(player["p_best"] for player in players) + card.data["p_tie"] == pytest.approx(1)
    assert (await paint(card.chart)).startswith(b"\x89PNG")


async def test_compare_needs_two_to_four_different_players(ask):
    names = [f"{p['name']} ({p['club']} {p['position']})" for p in (await ask("/picks")).data["players"]]
    for chosen in (names[:1] * 2, names[:5]):
        with pytest.raises(Problem, match="two to four different players"):
            await ask(f"/compare {', '.join(chosen)}")


async def test_predict_and_fixtures_tell_the_same_story(ask, demo_snapshot):
    matches = (await ask("/predict")).data["matches"]
    sheets = {club["club"]: club["total"] for club in (await ask("/fixtures view:defence horizon:1")).data["clubs"]}
    assert len(matches) == 10
    for match in matches:
        assert match["p_home"] + match["p_draw"] + match["p_away"] == pytest.approx(1, abs=1e-4)
        assert match["home_clean_sheet"] == pytest.approx(sheets[match["home"]], abs=1e-3)
        assert match["scores"][0]["chance"] >= match["scores"][1]["chance"]
    with pytest.raises(Problem, match="no matches still to kick off"):
        await ask("/predict gameweek:1")


async def test_fixtures_name_blanks_and_doubles(ask):
    card = await ask("/fixtures horizon:8")
    cells = [week for club in card.data["clubs"] for week in club["weeks"]]
    assert {len(cell["opponents"]) for cell in cells} == {0, 1, 2}
    assert all((cell["value"] > 0) == bool(cell["opponents"]) for cell in cells)
    assert [line.split()[0] for line in card.sections[-1].body] == ["Blank", "Double"]
    assert (await paint(card.chart)).startswith(b"\x89PNG")


async def test_accuracy_waits_for_a_final_gameweek(ask, demo_forecast):
    gameweek = min(demo_forecast.points.weeks)
    assert f"once gameweek {gameweek} is final" in (await ask("/accuracy")).headline
    with pytest.raises(Problem, match="not final"):
        await ask(f"/accuracy gameweek:{gameweek}")


async def test_accuracy_shows_good_weeks_and_bad(ask, app, demo_history, demo_snapshot):
    rows = demo_history.appearances[demo_history.appearances.season == demo_snapshot.season]
    for gameweek, (ours, theirs) in {2: (1, 3), 3: (2, 0)}.items():
        points = rows[rows.gameweek == gameweek].set_index("element").total_points
        frozen = [Frozen(element, p + ours, 0.5, 0.1, 0.05, 0, p + theirs) for element, p in points.items()]
        await app.records.freeze(demo_snapshot.season, gameweek, frozen)
    card = await ask("/accuracy")
    assert [(week["rmse"], week["fpl_rmse"]) for week in card.data["gameweeks"]] == [(1, 3), (2, 0)]
    assert card.data["rmse"] == pytest.approx(2.5**0.5, abs=0.02)
    assert "1 of 2 gameweeks" in card.headline
    assert (await paint(card.chart)).startswith(b"\x89PNG")
    assert [p["points"] for p in (await ask("/accuracy gameweek:3")).data["players"]] == points.nlargest(10).tolist()
