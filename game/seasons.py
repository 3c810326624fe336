"""Season labels such as "2025-26", which sort in time order."""

import re

from game.errors import Problem

FIRST_ARCHIVED = "2016-17"
LAST_GAMEWEEK = 38


def season_starting(year: int) -> str:
    return f"{year}-{(year + 1) % 100:02}"


def start_year(season: str) -> int:
    return int(season[:4])


def shift_season(season: str, years: int) -> str:
    return season_starting(start_year(season) + years)


def seasons_through(last: str) -> list[str]:
    """Every season from the archive's first to `last`."""
    return [season_starting(year) for year in range(start_year(FIRST_ARCHIVED), start_year(last) + 1)]


def parse_season(text: str) -> str:
    """Read "2024-25", "2024/25" or "2024-2025"."""
    match = re.fullmatch(r"(\d{4})\s*[-/–]\s*(?:\d\d)?(\d\d)", text.strip())
    if not match or not season_starting(int(match[1])).endswith(match[2]):
        raise Problem(f"'{text}' is not a season. Write it like 2024-25.")
    return season_starting(int(match[1]))
