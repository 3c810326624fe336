from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from bot.command import all_commands
from bot.parsing import parse
from bot.terminal.chat import CommandCompleter
from game.errors import Problem


@pytest.mark.parametrize(
    ("line", "name", "texts"),
    [
        ("/rate player Mo Sabah", "rate player", {"player": "Mo Sabah"}),
        ("RATE  Player  player: “Mo Sabah”\r\n", "rate player", {"player": "Mo Sabah"}),
        ("/picks mid Club:Man City price: 7", "picks", {"position": "mid", "club": "Man City", "price": "7"}),
        ("/help https://example.org/a:b", "help", {"command": "https://example.org/a:b"}),
    ],
)
def test_lines_as_people_type_them(line, name, texts):
    command, found = parse(line)
    assert (command.name, found) == (name, texts)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("/captian", "Did you mean /captain"),
        ("", "Try /help"),
        ("/rate", "/rate player"),
        ("/rate player", "needs player"),
        ("/picks postion:MID", "no option called 'postion'. It takes position"),
        ("/picks MID position:DEF", "position is given twice"),
        ("/picks position:winger", "GKP, DEF, MID or FWD"),
        ("/picks price:cheap", "price must be a number from 3 up to 20"),
        ("/picks price:nan", "price must be a number"),
        ("/picks price:75", "price must be a number from 3 up to 20"),
        ("/picks price:3", "Nobody"),
        ("/deadline soon", "takes no options"),
        ("/rate player " + "x" * 301, "limit is 300"),
        ("/picks " + "x " * 5000, "too long"),
    ],
)
async def test_bad_input_names_its_cause(ask, line, advice):
    with pytest.raises(Problem, match=advice):
        await ask(line)


async def test_prices_and_positions_in_any_usual_form(ask):
    clean = (await ask("/picks position:MID price:6.5 ownership:10")).data["players"]
    assert clean
    assert all(p["position"] == "MID" and p["price"] <= 6.5 and p["ownership"] <= 10 for p in clean)
    for line in ("/picks Midfielders price:£6.5m ownership:10%", "/picks mid price:6,5 ownership: 10"):
        assert (await ask(line)).data["players"] == clean


@given(st.sampled_from(list(all_commands())), st.text())
def test_any_text_parses_or_is_refused_politely(name, text):
    with suppress(Problem):
        command, texts = parse(f"/{name} {text}")
        assert set(texts) <= {*command.parameters, "share"}


async def test_the_chat_completes_commands_options_and_names(app):
    async def completions(typed):
        return [c.text async for c in CommandCompleter(app).get_completions_async(Document(typed), CompleteEvent())]

    name = app.refresher.snapshot.players[1].name
    assert await completions("/cap") == ["/captain"]
    assert "position:" in await completions("/picks po")
    assert await completions("/picks position:m") == ["MID"]
    assert (await completions(f"/rate player {name.lower()}"))[0].startswith(name)
