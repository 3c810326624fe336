"""How numbers, players and fixtures are written on every card."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import Any

from game.records import Player, Status
from game.snapshot import Snapshot

FLAG = "!"
_STATUS_WORDS = {
    Status.AVAILABLE: "Available",
    Status.DOUBTFUL: "Doubtful",
    Status.INJURED: "Injured",
    Status.SUSPENDED: "Suspended",
    Status.DEPARTED: "Has left the league",
    Status.INELIGIBLE: "Not available",
}


def percent(chance: float) -> str:
    """Rounding never turns a possibility into a certainty."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


def money(tenths: int) -> str:
    return f"£{tenths / 10:.1f}m"


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def listing(items: Sequence[str], conjunction: str = "and") -> str:
    """As in a sentence: a, b and c."""
    return f" {conjunction} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def duration(length: timedelta) -> str:
    minutes = int(abs(length).total_seconds() // 60)
    if minutes >= 48 * 60:
        return count(minutes // (24 * 60), "day")
    return count(minutes // 60, "hour") if minutes >= 120 else count(minutes, "minute")


def marked_name(player: Player) -> str:
    """For a table: with a mark in front if he is flagged. `flag_notes` explains the marks."""
    return FLAG * player.flagged + player.name


def news_of(player: Player) -> str:
    return player.news or _STATUS_WORDS[player.status]


def flag_notes(players: Iterable[Player]) -> list[str]:
    return [f"{FLAG} {player.name}: {news_of(player)}" for player in dict.fromkeys(players) if player.flagged]


def full_label(player: Player, snapshot: Snapshot) -> str:
    return f"{player.name} ({snapshot.clubs[player.club].short_name} {player.position.name})"


def opponents(snapshot: Snapshot, club: int, gameweek: int) -> str:
    """For a table: "CHE(H)", "CHE(H)+LIV(A)" or "blank"."""
    labels = [
        f"{snapshot.clubs[match.opponent_of(club)].short_name}({'H' if match.home == club else 'A'})"
        for match in snapshot.fixtures_of(club, gameweek)
    ]
    return "+".join(labels) or "blank"


def opponents_in_words(snapshot: Snapshot, club: int, gameweek: int) -> str:
    """For a sentence: "at home to Chelsea and away to Liverpool"."""
    matches = [
        f"{'at home to' if match.home == club else 'away to'} {snapshot.clubs[match.opponent_of(club)].name}"
        for match in snapshot.fixtures_of(club, gameweek)
    ]
    return listing(matches) or "without a match"


def player_data(player: Player, snapshot: Snapshot, **more: Any) -> dict[str, Any]:
    """A player as --json shows him."""
    return {
        "element": player.element,
        "name": player.name,
        "club": snapshot.clubs[player.club].short_name,
        "position": player.position.name,
        "price": player.price / 10,
        "ownership": player.ownership,
        "status": player.status.value,
        "news": player.news,
        **more,
    }
