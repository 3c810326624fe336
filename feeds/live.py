"""Every player's points in one gameweek, as they stand."""

from feeds.bootstrap import Json
from feeds.fpl import Fpl
from game.live import Live, Score


async def fetch_live(fpl: Fpl, gameweek: int) -> Live | None:
    """None until FPL has set the gameweek up, some time after its deadline."""
    return await fpl.get(f"event/{gameweek}/live/", _live)


def _live(page: Json) -> Live | None:
    if not page["elements"]:
        return None
    scores, with_bonus = {}, set()
    for player in page["elements"]:
        stats = player["stats"]
        matches = {m["fixture"]: {s["identifier"]: s["value"] for s in m["stats"]} for m in player["explain"]}
        if any(stats.get(stat) for stat in ("minutes", "yellow_cards", "red_cards", "total_points")):
            minutes = {fixture: line.get("minutes", 0) for fixture, line in matches.items()}
            scores[player["id"]] = Score(stats["total_points"], minutes)
        if stats.get("bonus"):
            with_bonus |= {fixture for fixture, line in matches.items() if len(matches) == 1 or line.get("bonus")}
    return Live(scores, frozenset(with_bonus))
