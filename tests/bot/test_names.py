from datetime import UTC, datetime

import pytest

from bot.names import clubs_of, players_of
from game.errors import Problem
from game.records import Club, Player, Position
from game.snapshot import Snapshot

CLUBS = {1: Club(1, "Man City", "MCI"), 2: Club(2, "Man Utd", "MUN"), 3: Club(3, "Spurs", "TOT")}
# Invented players, with the shapes of name that FPL has.
NAMES = [
    ("Østergaard", "Mikkel Østergaard", 1),
    ("M.Sabah", "Mohamed Sabah", 2),
    ("Victor", "Victor van Dam", 1),
    ("Haavland", "Einar Haavland", 1),
    ("Hall", "Lewin Hall", 2),
    ("Dawes", "Ben Dawes", 1),
    ("Dawes", "Ben Dawes", 3),
    ("Silva", "Rui Silva", 2),
    ("Silva", "Tom Silva", 2),
    ("Rafael", "Rafael Costa", 1),
    ("Moura", "Rafael Moura", 2),
    ("O'Rourke", "Sean O'Rourke", 3),
]
PLAYERS = {n: Player(n, n, name, club, Position.MID, 50, full) for n, (name, full, club) in enumerate(NAMES)}
SNAPSHOT = Snapshot("2030-31", datetime.now(UTC), PLAYERS, CLUBS, {}, ())


@pytest.mark.parametrize(
    ("typed", "full_name"),
    [
        ("ostergaard", "Mikkel Østergaard"),
        ("  MO   SABAH ", "Mohamed Sabah"),
        ("sabah", "Mohamed Sabah"),
        ("vvd", "Victor van Dam"),
        ("van dam", "Victor van Dam"),
        ("havland", "Einar Haavland"),
        ("einar halvand", "Einar Haavland"),
        ("hall", "Lewin Hall"),
        ("rafael", "Rafael Costa"),
        ("o’rourke", "Sean O'Rourke"),
        ("orourke", "Sean O'Rourke"),
        ("tom silva", "Tom Silva"),
    ],
)
def test_names_as_people_type_them(typed, full_name):
    assert players_of(SNAPSHOT).find(typed).full_name == full_name
    assert players_of(SNAPSHOT).find(players_of(SNAPSHOT).suggest(typed)[0]).full_name == full_name


def test_namesakes_are_offered_with_club_and_position():
    with pytest.raises(Problem, match=r"Dawes \(MCI MID\) or Dawes \(TOT MID\)"):
        players_of(SNAPSHOT).find("ben dawes")
    assert players_of(SNAPSHOT).find("dawes tot").club == 3


@pytest.mark.parametrize("typed", ["zzzz", "?!", "🙂"])
def test_an_unknown_name_is_not_guessed(typed):
    with pytest.raises(Problem, match="No player"):
        players_of(SNAPSHOT).find(typed)


def test_every_suggestion_finds_its_own_player(demo_snapshot):
    for snapshot in (SNAPSHOT, demo_snapshot):
        directory = players_of(snapshot)
        assert {directory.find(label) for label in directory.suggest("", 1000)} == set(snapshot.players.values())


def test_clubs_go_by_any_of_their_names():
    clubs = clubs_of(SNAPSHOT)
    assert [clubs.find(name).code for name in ("mci", "Manchester United", "tottenham", "SPURS")] == [1, 2, 3, 3]
    with pytest.raises(Problem, match="Man City or Man Utd"):
        clubs.find("manchester")
