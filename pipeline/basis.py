"""What a forecast was made from, so that the next refresh can tell what has to be done again."""

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from hashlib import sha256

from pydantic_core import to_json

from game.snapshot import Snapshot

# Raise this when stored models or forecasts no longer suit the code: every install then retrains by itself.
MODELS_VERSION = 1

SNAPSHOT, FORECAST, BASIS = "snapshot", "forecast", "basis"  # Names in the cache.


@dataclass(frozen=True)
class Basis:
    made_at: datetime
    imported_at: datetime
    results: str  # When this changes, there is history to import and perhaps a retrain.
    squads: str  # When this changes, so may ratings and roles.
    news: str  # When only this changes, points and goals are forecast again from the same models.


@lru_cache(maxsize=1)
def results_digest(snapshot: Snapshot) -> str:
    return digest(MODELS_VERSION, snapshot.season, snapshot.last_final, *player_stamps(snapshot).items())


@lru_cache(maxsize=1)
def squads_digest(snapshot: Snapshot) -> str:
    return digest(
        snapshot.horizon(snapshot.taken_at),
        [(player.element, player.code, player.club, player.position) for player in snapshot.players.values()],
        [(match.id, match.gameweek, match.kickoff, match.ended) for match in snapshot.fixtures],
    )


@lru_cache(maxsize=1)
def news_digest(snapshot: Snapshot) -> str:
    return digest(
        [(p.status, p.chance, p.news, p.price, p.penalty_order) for p in snapshot.players.values()],
        sorted(snapshot.goals.items()),
    )


def player_stamps(snapshot: Snapshot) -> dict[int, str]:
    """For each player whose club has played, a mark that changes when his match rows do."""
    settled = dict.fromkeys(snapshot.clubs, 0)
    in_play = set()
    for match in snapshot.fixtures:
        for club in (match.home, match.away):
            settled[club] += match.settled
            if match.started and not match.settled:
                in_play.add(club)
    return {
        # Points reveal FPL's late corrections, but say nothing while they are still moving.
        player.element: f"{player.club}/{settled[player.club]}/{'' if player.club in in_play else player.totals.points}"
        for player in snapshot.players.values()
        if settled[player.club]
    }


def digest(*parts: object) -> str:
    return sha256(to_json(parts)).hexdigest()[:16]
