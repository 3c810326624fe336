"""The invented clubs and players, and the hidden abilities that drive their matches."""

from dataclasses import dataclass
from random import Random

from game.records import Club, Position

CLUBS = [
    Club(900 + number, name, name[:3].upper())
    for number, name in enumerate([
        "Aldermoor", "Brackwater", "Cindervale", "Dunmarrow", "Eastwick Town", "Fennbridge", "Glimmer", "Harrowgrove",
        "Ironmere", "Juniper Bay", "Kestrel Park", "Larkhollow", "Mossgate", "Northwold", "Oakenshire", "Pebblecombe",
        "Quarrydown", "Rookhaven", "Saltmarsh", "Thornwick", "Umberfield", "Valemouth", "Wrenford",
    ])
]  # fmt: skip
# For each position: how many a club has, how many start, and their goals and assists per match.
ROLES = {
    Position.GKP: (2, 1, 0.0, 0.003),
    Position.DEF: (6, 4, 0.04, 0.06),
    Position.MID: (7, 4, 0.14, 0.15),
    Position.FWD: (3, 2, 0.33, 0.11),
}
_GIVEN = [
    "Abel", "Björn", "Caio", "Dario", "Émile", "Finn", "Gus", "Hugo", "Ivo", "Jonas", "Kofi", "Luca", "Milo", "Nico",
    "Otis", "Pavel", "Rafa", "Søren", "Teo", "Yann",
]  # fmt: skip
_STEMS = [
    "Ash", "Bel", "Cor", "Dra", "El", "Fal", "Gar", "Hol", "Is", "Jar", "Kel", "Lun", "Mar", "Nor", "Øs", "Pen", "Quin",
    "Ros", "Sel", "Tor", "Ul", "Ven", "Wyn", "Zan",
]  # fmt: skip
_ENDINGS = [
    "ario", "beck", "combe", "dahl", "enko", "etti", "fors", "gren", "holt", "ić", "inho", "kamp", "mont", "oyé",
    "quez", "rick", "stad", "thorp", "vane", "wick",
]  # fmt: skip


@dataclass(frozen=True, eq=False)
class Footballer:
    code: int
    given_name: str
    surname: str
    club: int
    position: Position
    standing: float  # With his manager: the highest start.
    goal_rate: float
    assist_rate: float
    actions: float  # Defensive ones, per match.
    takes_penalties: bool
    price: int


def club_strength(club: int) -> float:
    """About 1, falling down the list of clubs."""
    return 1.35 - 0.03 * (club - CLUBS[0].code)


def invent_players(dice: Random) -> list[Footballer]:
    surnames = [stem + ending for stem in _STEMS for ending in _ENDINGS]
    dice.shuffle(surnames)
    players: list[Footballer] = []
    for club in CLUBS:
        strength = club_strength(club.code)
        for position, (size, starters, goals, assists) in ROLES.items():
            for place in range(size):
                flair = dice.lognormvariate(0, 0.35) * strength * (1 if place < starters else 0.7)
                extra = (goals + assists) * flair * 65 + (9 * strength - 4) * (position <= Position.DEF)
                players.append(
                    Footballer(
                        code=900_000 + len(players),
                        given_name=dice.choice(_GIVEN),
                        surname=surnames.pop(),
                        club=club.code,
                        position=position,
                        standing=(starters - place) * (3 if position == Position.GKP else 1),
                        goal_rate=goals * flair,
                        assist_rate=assists * flair * dice.uniform(0.6, 1.4),
                        actions=dice.uniform(0.7, 1.3) * (1, 7.5, 4, 2)[position - 1],
                        takes_penalties=position == Position.FWD and place == 0,
                        price=max(40, 40 + 5 * round(extra / 5) - 10 * (place >= starters)),
                    )
                )
    return players
