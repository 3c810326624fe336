"""Every command, at each awkward moment of a season, gives a card that Discord takes or a plain refusal."""

from datetime import timedelta

import pytest

from bot.charts.painter import png
from bot.command import all_commands
from bot.discord.render import to_embed
from bot.terminal.render import card_json
from feeds.demo.calendar import BLANK_WEEK, DOUBLE_WEEK
from game.errors import Problem
from pipeline.forecasting import check_sense, make_forecast
from pipeline.publishing import stored_models

# The gameweek, and the hours from its deadline.
MOMENTS = {
    "before the first deadline": (1, -3),
    "during the first matches": (1, 5),
    "before a blank": (BLANK_WEEK, -3),
    "between the matches of a double": (DOUBLE_WEEK, 40),
    "on the last day": (38, 5),
    "after the season": (38, 24 * 20),
}
ALWAYS = {"deadline", "help", "topscorers", "rate player", "news", "league table", "link", "setup status"}
SLOW = {"chips", "wildcard"}  # Their own tests cover them while there is something to plan.


async def answers(ask, app, commands):
    cards = {}
    for name in commands:
        values = {"player": "Selinho", "players": "Selinho, Corholt", "league": "1"}
        options = [
            f"{p.name}:{values.get(p.name, 101)}" for p in all_commands()[name].parameters.values() if p.required
        ]
        try:
            cards[name] = card = await ask(" ".join([name, *options]))
        except Problem as problem:
            assert "went wrong" not in str(problem), name
            continue
        assert "nan" not in to_embed(card).description.split(), name
        assert "NaN" not in card_json(card, app.clock()), name
        assert card.chart is None or png(card.chart)
    return cards


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("moment", MOMENTS)
async def test_every_command(app, ask, world, clock, demo_history, moment):
    gameweek, hours = MOMENTS[moment]
    clock.now = world.season().calendar.deadline(gameweek) + timedelta(hours=hours)
    await app.refresher.poll()
    snapshot = app.refresher.snapshot
    app.refresher.forecast = make_forecast(await stored_models(app.cache), demo_history, snapshot)
    check_sense(app.refresher.forecast, snapshot)
    planning = bool(snapshot.next_gameweek(clock.now))
    commands = [name for name in all_commands() if not (planning and name in SLOW)]
    cards = await answers(ask, app, ["link", "setup league", *commands])
    assert cards.keys() >= ALWAYS | ({"captain", "picks", "transfers", "setup preview"} if planning else set())


async def test_every_command_before_fpl_has_ever_answered(app, ask):
    app.refresher.snapshot = app.refresher.forecast = None
    assert (await answers(ask, app, all_commands())).keys() >= {"help", "setup status"}
