import re
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from bot.cards import Card, Section, Strong, Table
from bot.discord.render import escape, problem_message, to_embed
from bot.layout import TABLE_WIDTH, table_lines

NOW = datetime(2030, 1, 1, tzinfo=UTC)
AWKWARD = ["@everyone", "[click](http://x)", "```", "`", "<@1>", "**", "\\", "\n# big", "😀", "‮abc", "שלום", "||", "_"]
scraps = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=8), max_size=5).map("".join)
texts = st.builds(lambda text, times: text * times, scraps, st.sampled_from([1, 1, 1, 40, 900]))
lines = texts | st.tuples(texts, st.builds(Strong, texts))
rows = st.builds(
    lambda some, times: some * times, st.lists(st.tuples(texts, scraps), max_size=3), st.sampled_from([1, 99])
)
sections = st.builds(Section, texts, st.lists(lines, max_size=4) | st.builds(Table, st.just("ab"), st.just("<>"), rows))
cards = st.builds(Card, texts, lines, st.lists(sections, max_size=4), st.lists(lines, max_size=3), as_of=st.just(NOW))


def units(text):
    return len(text.encode("utf-16-le")) // 2


@given(cards)
def test_no_card_passes_discords_limits_or_breaks_out_of_a_table(card):
    embed = to_embed(card)
    assert units(embed.title) <= 256
    assert units(embed.description) <= 4096
    assert units(embed.title + embed.description + (embed.footer.text or "")) <= 6000
    parts = re.split("^```$", embed.description.rpartition("\n*FPL data")[0], flags=re.MULTILINE)
    assert len(parts) % 2 == 1
    assert not any("`" in table for table in parts[1::2])
    for prose in parts[::2]:
        assert not re.search(r"[`<\[|_~‮]|@everyone|://", re.sub(r"\\.", "", prose))


@given(texts)
def test_no_refusal_passes_the_limit(text):
    assert units(problem_message(text)["content"]) <= 2000


@pytest.mark.parametrize(
    ("text", "shown"),
    [("[a](b)", r"\[a\](b)"), ("# Big", r"\# Big"), ("1. FC", r"1\. FC"), ("-# x", r"\-# x"), ("7.5 pts", "7.5 pts")],
)
def test_markdown_shows_as_written(text, shown):
    assert escape(text) == shown


@given(st.lists(st.sampled_from(AWKWARD).map(lambda name: name * 9), min_size=1))
def test_tables_fit_a_phone_with_their_numbers_whole(names):
    for line in table_lines(Table(["Team", "Pts"], "<>", [[name, "1234"] for name in names]))[1:]:
        assert cell_len(line) <= TABLE_WIDTH
        assert line.endswith(" 1234")


def test_a_long_card_says_that_it_was_cut_and_keeps_its_warning():
    card = Card("Plan", "Long.", [Section("Moves", ["Sell one, buy another"] * 500)], warnings=["FPL is down."])
    assert "FPL is down." in to_embed(card).description
    assert to_embed(card).description.endswith("more than fits here.")
