"""Finding a player or club from what someone typed."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Generic, TypeVar

from anyascii import anyascii
from rapidfuzz import fuzz, process

from bot.words import full_label, listing
from game.errors import Problem
from game.records import Club, Player, Status
from game.snapshot import Snapshot

T = TypeVar("T")
_CLOSE_ENOUGH, _CLEARLY_CLOSER = 80, 4  # On rapidfuzz's scale to 100.
_CANDIDATES = 8
# Where FPL's name for a club is not what people call it.
_CLUB_ALIASES = {
    "MCI": "Manchester City", "MUN": "Manchester United", "TOT": "Tottenham Hotspur", "NFO": "Nottingham Forest",
    "WOL": "Wolverhampton Wanderers", "NEW": "Newcastle United", "WHU": "West Ham United", "LEE": "Leeds United",
    "SHU": "Sheffield United", "BHA": "Brighton and Hove Albion", "BOU": "AFC Bournemouth",
}  # fmt: skip


def simplify(text: str) -> str:
    """Lower-case words without accents or punctuation."""
    return " ".join(re.findall("[a-z0-9]+", anyascii(text).lower().replace("'", "")))


@dataclass(frozen=True)
class _Entry(Generic[T]):
    item: T
    label: str
    names: tuple[str, ...]  # The usual name first.
    words: str  # Every word, with a space on each side.
    initials: frozenset[str]


class Directory(Generic[T]):
    """Things that can be found by name. Where several match, they come in the order given."""

    def __init__(
        self, noun: str, items: Iterable[T], label: Callable[[T], str], names: Callable[[T], list[str]]
    ) -> None:
        self._noun = noun
        self._entries = []
        for item in items:
            known = tuple(simplify(name) for name in names(item) if name)
            spelt = (*known, simplify(label(item)))
            initials = frozenset("".join(word[0] for word in name.split()) for name in known if name.count(" ") >= 2)
            self._entries.append(_Entry(item, label(item), spelt, f" {' '.join(spelt)} ", initials))
        self._spellings = [
            (spelling, entry)
            for entry in self._entries
            for spelling in {*entry.names[:-1], *" ".join(entry.names[:-1]).split()}
            if len(spelling) > 3
        ]
        self._spelt = [spelling for spelling, _ in self._spellings]

    def find(self, text: str) -> T:
        matches = next(filter(None, self._matches(simplify(text))), []) if simplify(text) else []
        if len(matches) == 1:
            return matches[0].item
        if not matches:
            raise Problem(f"No {self._noun} in the game is called '{text}'. Check the spelling, or try a shorter name.")
        others = [f"one of {len(matches) - _CANDIDATES} more"] * (len(matches) > _CANDIDATES)
        offered = listing([entry.label for entry in matches[:_CANDIDATES]] + others, "or")
        raise Problem(f"'{text}' could be {offered}. Which one? Type it as it is written here.")

    def suggest(self, text: str, most: int = 25) -> list[str]:
        """Labels for autocomplete. `find` takes each of them."""
        labels: dict[str, None] = {}
        for matches in self._matches(simplify(text)):
            labels |= dict.fromkeys(entry.label for entry in matches[:most])
            if len(labels) >= most:
                break
        return list(labels)[:most]

    def _matches(self, query: str) -> Iterator[list[_Entry[T]]]:
        """Groups of matches, from the surest kind to the loosest."""
        words = query.split()
        started = self._entries
        for word in words:
            start = f" {word}"
            started = [entry for entry in started if start in entry.words]
        yield [entry for entry in started if entry.names[0] == query]
        yield [entry for entry in started if query in entry.names]
        yield [entry for entry in started if all(f" {word} " in entry.words for word in words)]
        yield [entry for entry in self._entries if query in entry.initials]
        yield started
        close = process.extract(query, self._spelt, scorer=fuzz.ratio, score_cutoff=_CLOSE_ENOUGH, limit=50)
        closest = {id(self._spellings[index][1]) for _, score, index in close if score > close[0][1] - _CLEARLY_CLOSER}
        yield [entry for entry in self._entries if id(entry) in closest] if closest else []


@lru_cache(maxsize=1)
def players_of(snapshot: Snapshot) -> Directory[Player]:
    ranked = sorted(snapshot.players.values(), key=lambda p: (p.status == Status.DEPARTED, -p.ownership, p.element))
    labels: dict[str, Player] = {}
    for player in ranked:
        label = full_label(player, snapshot)
        labels[f"{player.full_name} {label}" if label in labels else label] = player
    by_element = {player.element: label for label, player in labels.items()}
    return Directory("player", labels.values(), lambda p: by_element[p.element], _player_names)


@lru_cache(maxsize=1)
def clubs_of(snapshot: Snapshot) -> Directory[Club]:
    clubs = sorted(snapshot.clubs.values(), key=lambda club: club.name)
    return Directory(
        "club", clubs, lambda c: c.name, lambda c: [c.name, c.short_name, _CLUB_ALIASES.get(c.short_name, "")]
    )


def _player_names(player: Player) -> list[str]:
    return [player.name, player.full_name, player.known_name]
