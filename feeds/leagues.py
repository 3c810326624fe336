"""A mini-league's pages on FPL."""

from dataclasses import replace
from functools import partial
from itertools import count

from feeds.bootstrap import Json
from feeds.fpl import Fpl
from game.errors import Unavailable
from game.leagues import MOST_MEMBERS, League, Member, Pairing

_LISTS = {"standings": "page_standings", "new_entries": "page_new_entries"}


async def fetch_league(fpl: Fpl, league: int) -> League | None:
    """Classic or head-to-head, or None if there is neither. Each kind is unknown at the other's address."""
    for kind in ("classic", "h2h"):
        path = f"leagues-{kind}/{league}/standings/"
        if first := await fpl.get(path, partial(_first_page, kind == "h2h")):
            return await _with_members(fpl, path, *first)
    return None


async def fetch_pairings(fpl: Fpl, league: int, gameweek: int) -> tuple[Pairing, ...]:
    pairings: dict[Pairing, None] = {}
    for number in count(1):
        path = f"leagues-h2h-matches/league/{league}/?event={gameweek}&page={number}"
        found, more = await fpl.get(path, partial(_pairings, gameweek)) or ([], False)
        known = len(pairings)
        pairings |= dict.fromkeys(found)
        if not more or not known < len(pairings) < MOST_MEMBERS:
            break
    return tuple(pairings)


async def _with_members(fpl: Fpl, path: str, league: League, lists: dict[str, tuple[list[Member], bool]]) -> League:
    members: dict[int, Member] = {}
    cut_short = False
    for name, (found, more) in lists.items():
        for number in count(2):
            known = len(members)
            # While the table is being updated, a team can turn up on two pages, or in both lists.
            members |= {member.entry: member for member in found if member.entry not in members}
            if not more or not known < len(members) < MOST_MEMBERS:
                break
            page = await fpl.get(f"{path}?{_LISTS[name]}={number}", partial(_members, name))
            if page is None:
                raise Unavailable("FPL left out a page of the league.")
            found, more = page
        cut_short |= len(members) + more > MOST_MEMBERS
    return replace(league, members=tuple(members.values())[:MOST_MEMBERS], cut_short=cut_short)


def _first_page(head_to_head: bool, page: Json) -> tuple[League, dict[str, tuple[list[Member], bool]]]:
    about = page["league"]
    league = League(about["id"], about["name"], about.get("start_event") or 1, (), head_to_head)
    return league, {name: _members(name, page) for name in _LISTS if name in page}


def _members(name: str, page: Json) -> tuple[list[Member], bool]:
    """One page of one list, and whether there is another. The average team of a head-to-head league has no entry."""
    return [_member(row) for row in page[name]["results"] if row["entry"]], bool(page[name]["has_next"])


def _member(row: Json) -> Member:
    if "player_first_name" in row:
        return Member(row["entry"], row["entry_name"], f"{row['player_first_name']} {row['player_last_name']}")
    return Member(
        entry=row["entry"],
        name=row["entry_name"],
        manager=row["player_name"],
        rank=row["rank"] or 0,
        points=row.get("event_total") or 0,
        total=row.get("points_for", row["total"]) or 0,
        won=row.get("matches_won", 0),
        drawn=row.get("matches_drawn", 0),
        lost=row.get("matches_lost", 0),
    )


def _pairings(gameweek: int, page: Json) -> tuple[list[Pairing], bool]:
    pairings = []
    for row in page["results"]:
        entries = [entry for entry in (row["entry_1_entry"], row["entry_2_entry"]) if entry]
        knockout = bool(row.get("is_knockout"))
        if row["event"] == gameweek and len(entries) > knockout:  # A lone team in a knock-out round has a bye.
            pairings.append(Pairing(entries[0], next(iter(entries[1:]), None), knockout))
    return pairings, bool(page["has_next"])
