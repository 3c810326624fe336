from datetime import UTC, datetime

import pytest

from bot.discord.login import token_of
from game.errors import Problem
from pipeline.settings import load_settings


@pytest.fixture
def env_file(tmp_path, monkeypatch):
    monkeypatch.delenv("DISCORD_TOKEN")
    return tmp_path / ".env"


@pytest.mark.parametrize(
    "text",
    [
        "DISCORD_TOKEN=a.b",
        "\ufeffDISCORD_TOKEN=a.b\r\nTOUCHLINE_NOW=\r\n",
        "# mine\n\n export discord_token = ' a.b '  # pasted\nOTHER=1\n",
        'DISCORD_TOKEN="Bot a.b"\n',
        "DISCORD_TOKEN=“a.b”\u00a0\n",
    ],
)
def test_env_files_as_people_save_them(env_file, text):
    env_file.write_bytes(text.encode())
    assert token_of(load_settings()) == "a.b"


def test_another_encoding_is_named_as_the_cause(env_file):
    env_file.write_text("DISCORD_TOKEN=a.b", "utf-16")
    with pytest.raises(Problem, match="save it again as UTF-8"):
        load_settings()


@pytest.mark.parametrize("text", ["2026-01-03T10:40:00Z", "2026-01-03 10:40", "2026-01-03T11:40:00+01:00"])
def test_the_replay_time_is_utc(monkeypatch, text):
    monkeypatch.setenv("TOUCHLINE_NOW", text)
    assert load_settings().touchline_now == datetime(2026, 1, 3, 10, 40, tzinfo=UTC)


def test_a_bad_url_names_its_setting(monkeypatch):
    monkeypatch.setenv("FPL_API_URL", "fantasy")
    with pytest.raises(Problem, match="FPL_API_URL is not valid"):
        load_settings()
