"""Goals and red cards, pieced together from the running totals that FPL gives for each match.

FPL has no times for them and no link from an assist to its goal, so both come from the order in which they appear.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from game.live import score_of, tally_of
from game.records import Fixture

GOAL, OWN_GOAL, RED_CARD = "goals_scored", "own_goals", "red_cards"
# In match minutes. While the clock stands at 45 or 90, an old copy can hide an incident and then show it again.
_FLICKER = 2


@dataclass(frozen=True, slots=True)
class Incident:
    id: str  # It stays the same if the goal is given to someone else.
    stat: str
    element: int
    home: bool  # The side whose goal or card it is.
    seen_at: datetime
    minute: int  # When it was first seen, or withdrawn.
    score: tuple[int, int]  # Likewise.
    news: bool  # False if it was already old when first seen.
    assist: int | None = None
    assist_is_sure: bool = True  # False if it may belong to another goal that was seen at the same time.
    withdrawn: bool = False
    first_given_to: int | None = None


def follow(known: Sequence[Incident], match: Fixture, now: datetime, *, news: bool) -> list[Incident]:
    """One match's incidents in the order seen, brought up to date."""
    incidents = list(known)
    for home in (True, False):
        goals = _listed(match, GOAL, home) + _listed(match, OWN_GOAL, not home)
        for stats, listed in (((GOAL, OWN_GOAL), goals), ((RED_CARD,), _listed(match, RED_CARD, home))):
            own = [n for n, incident in enumerate(incidents) if incident.home == home and incident.stat in stats]
            for stat, element in _settle(incidents, own, listed, match):
                nth = 1 + sum(incident.id.startswith(f"{stat}/{element}/") for incident in incidents)
                name = f"{stat}/{element}/{nth}"
                incidents.append(Incident(name, stat, element, home, now, match.minutes, score_of(match), news))
        _give_assists(incidents, tally_of(match, "assists", home), home)
    return incidents


def _listed(match: Fixture, stat: str, home: bool) -> Counter[tuple[str, int]]:
    return Counter({(stat, element): total for element, total in tally_of(match, stat, home).items()})


def _settle(
    incidents: list[Incident], own: list[int], listed: Counter[tuple[str, int]], match: Fixture
) -> list[tuple[str, int]]:
    """Withdraw, restore or reassign the incidents at the places `own`, and give those in `listed` that are new."""
    unexplained, missing = listed.copy(), []
    for place in sorted(own, key=lambda place: incidents[place].withdrawn):
        incident = incidents[place]
        if incident.withdrawn and match.minutes - incident.minute > _FLICKER:
            continue
        if unexplained[incident.stat, incident.element]:
            unexplained[incident.stat, incident.element] -= 1
            if incident.withdrawn:
                incidents[place] = replace(incident, withdrawn=False, score=score_of(match))
        elif not incident.withdrawn:
            missing.append(place)
    new = list(unexplained.elements())
    for place in missing:
        incident = incidents[place]
        if new:
            stat, element = new.pop(0)
            first = incident.first_given_to or incident.element
            assist = None if incident.assist == element else incident.assist
            incident = replace(incident, stat=stat, element=element, assist=assist)
            incidents[place] = replace(incident, first_given_to=None if first == element else first)
        else:
            incidents[place] = replace(
                incident, withdrawn=True, minute=match.minutes, score=score_of(match), assist=None
            )
    return new


def _give_assists(incidents: list[Incident], listed: Counter[int], home: bool) -> None:
    goals = [
        n for n, goal in enumerate(incidents) if goal.home == home and goal.stat != RED_CARD and not goal.withdrawn
    ]
    taken_back = []
    for place in goals:
        if (assist := incidents[place].assist) and listed[assist]:
            listed[assist] -= 1
        elif assist:
            incidents[place] = replace(incidents[place], assist=None)
            taken_back.append(place)
    # Those who also scored have the fewest goals to choose from.
    scorers = Counter(incidents[place].element for place in goals if not incidents[place].assist)
    given: list[int] = []
    for assist in sorted(listed.elements(), key=lambda element: -scorers[element]):
        others = [place for place in goals if incidents[place].element != assist]
        if free := [place for place in others if not incidents[place].assist]:
            place = max(free, key=lambda place: (place in taken_back, incidents[place].seen_at, -place))
            rivals = [p for p in others if p in free or (p in given and incidents[p].assist != assist)]
            together = [p for p in rivals if p != place and incidents[p].seen_at == incidents[place].seen_at]
            sure = all(incidents[p].assist and incidents[p].assist_is_sure for p in together)
            incidents[place] = replace(incidents[place], assist=assist, assist_is_sure=sure)
            given.append(place)
