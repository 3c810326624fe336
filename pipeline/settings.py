"""Settings, from the environment or a .env file in the working folder."""

from datetime import UTC, datetime
from pathlib import Path

from platformdirs import user_data_path
from pydantic import Field, HttpUrl, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from game.errors import Problem

_ADVICE = {
    "fpl_api_url": "a URL that starts with http:// or https://",
    "discord_api_url": "a URL that starts with http:// or https://",
    "touchline_now": "an ISO time such as 2026-01-03T10:40:00Z",
    "touchline_durable": "true or false",
}


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore", str_strip_whitespace=True
    )

    discord_token: SecretStr = SecretStr("")
    touchline_home: Path = Field(default_factory=lambda: user_data_path("touchline", appauthor=False))
    fpl_api_url: str = "https://fantasy.premierleague.com/api/"
    fpl_archive_url: str = "https://raw.githubusercontent.com/vaastav/Fantasy-Premier-League/master/"
    odds_url: str = "https://www.football-data.co.uk/mmz4281/"
    discord_api_url: str = "https://discord.com/api/v10"
    touchline_now: datetime | None = None
    litestream_replica_url: str = ""
    touchline_durable: bool = False  # The host vouches that TOUCHLINE_HOME survives a restart.

    @field_validator("fpl_api_url", "discord_api_url")
    @classmethod
    def _must_be_url(cls, url: str) -> str:
        return str(HttpUrl(url))

    @field_validator("odds_url")
    @classmethod
    def _may_be_off(cls, url: str) -> str:
        return "" if url.lower() == "off" else url

    @field_validator("touchline_home")
    @classmethod
    def _absolute(cls, home: Path) -> Path:
        return home.expanduser().absolute()

    @field_validator("touchline_now")
    @classmethod
    def _in_utc(cls, now: datetime | None) -> datetime | None:
        return now and (now.astimezone(UTC) if now.tzinfo else now.replace(tzinfo=UTC))


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
        raise Problem(f"{name.upper()} is not valid: set it to {_ADVICE.get(name, 'another value')}.") from None
    except UnicodeError:
        raise Problem("The .env file is not UTF-8 text: save it again as UTF-8.") from None


def simulated_settings(address: str, home: Path) -> Settings:
    """For a simulated league served at `address`. The host's own settings and data are left alone."""
    return Settings.model_construct(
        touchline_home=home, fpl_api_url=f"{address}/api/", fpl_archive_url=f"{address}/archive/", odds_url=""
    )
