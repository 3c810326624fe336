"""A manager's public pages on FPL. Each function gives None if FPL has no such team or week."""

from feeds.bootstrap import Json
from feeds.fpl import Fpl
from game.managers import Entry, GameweekResult, Picks, Transfer
from game.records import Chip
from game.squads import SQUAD


async def fetch_entry(fpl: Fpl, entry: int) -> Entry | None:
    return await fpl.get(f"entry/{entry}/", _entry)


async def fetch_picks(fpl: Fpl, entry: int, gameweek: int) -> Picks | None:
    return await fpl.get(f"entry/{entry}/event/{gameweek}/picks/", _picks)


async def fetch_results(fpl: Fpl, entry: int) -> tuple[GameweekResult, ...] | None:
    """Oldest first. The running gameweek's points are stale until it is final."""
    return await fpl.get(f"entry/{entry}/history/", _results)


async def fetch_transfers(fpl: Fpl, entry: int) -> tuple[Transfer, ...] | None:
    """Oldest first, Free Hit moves included."""
    return await fpl.get(f"entry/{entry}/transfers/", _transfers)


async def fetch_price(fpl: Fpl, element: int, gameweek: int) -> int | None:
    """A player's price in a past gameweek, or in the nearest one if he had no match then."""
    rows = await fpl.get(f"element-summary/{element}/", lambda page: {r["round"]: r["value"] for r in page["history"]})
    return int(rows[min(rows, key=lambda week: abs(week - gameweek))]) if rows else None


def _entry(page: Json) -> Entry:
    manager = f"{page['player_first_name']} {page['player_last_name']}"
    return Entry(page["id"], page["name"], manager, page["started_event"] or 1)


def _picks(page: Json) -> Picks:
    # In 2024-25 a club's manager could be a sixteenth pick.
    picks = sorted(page["picks"], key=lambda pick: pick["position"])[: sum(SQUAD.values())]
    elements = [pick["element"] for pick in picks]
    # Once a gameweek is settled, FPL shows each substitute in the place of the player he replaced.
    for swap in page["automatic_subs"]:
        on, off = elements.index(swap["element_in"]), elements.index(swap["element_out"])
        if on < off:
            elements[on], elements[off] = elements[off], elements[on]
    week = page["entry_history"]
    return Picks(
        gameweek=week["event"],
        elements=tuple(elements),
        captain=[pick["element"] for pick in picks if pick["is_captain"]].pop(),
        vice_captain=[pick["element"] for pick in picks if pick["is_vice_captain"]].pop(),
        chip=_chip(page["active_chip"]),
        hit_cost=week["event_transfers_cost"],
        bank=week["bank"],
    )


def _results(page: Json) -> tuple[GameweekResult, ...]:
    chips = {chip["event"]: _chip(chip["name"]) for chip in page["chips"]}
    return tuple(
        GameweekResult(
            gameweek=week["event"],
            points=week["points"],
            total=week["total_points"],
            transfers=week["event_transfers"],
            hit_cost=week["event_transfers_cost"],
            bank=week["bank"],
            bench_points=week["points_on_bench"],
            chip=chips.get(week["event"]),
        )
        for week in page["current"]
    )


def _transfers(rows: list[Json]) -> tuple[Transfer, ...]:
    rows.reverse()  # FPL lists the newest first, which is all that orders moves made in one go.
    return tuple(
        Transfer(row["event"], row["element_in"], row["element_in_cost"], row["element_out"], row["element_out_cost"])
        for row in sorted(rows, key=lambda row: (row["event"], row.get("time") or ""))
    )


def _chip(name: str | None) -> Chip | None:
    return next((chip for chip in Chip if chip == name), None)
