"""What the worker can be told to do, and when each job is due."""

from datetime import timedelta
from enum import StrEnum

from pydantic import BaseModel

from game.snapshot import Snapshot
from pipeline.basis import Basis, news_digest, results_digest, squads_digest
from pipeline.settings import Settings

_IMPORT_EVERY = timedelta(days=1)  # For the archive and the odds, which change without FPL showing it.
_NEAR_DEADLINE = timedelta(hours=3)
# The crowd's transfers move all the time, so a forecast ages even when there is no news.
_LIFE_NEAR_DEADLINE, _LIFE = timedelta(minutes=20), timedelta(hours=3)


class Job(StrEnum):
    NEWS = "news"  # Forecast again from the stored history and models. Needs no network.
    RESULTS = "results"  # Import first, and retrain if a gameweek has become final.
    RETRAIN = "retrain"  # Import, and retrain in any case.


class Order(BaseModel):
    job: Job
    settings: Settings
    patience: float


def results_due(basis: Basis | None, snapshot: Snapshot) -> bool:
    # A replay can set the clock back, so ages count in both directions.
    return (
        basis is None
        or basis.results != results_digest(snapshot)
        or abs(snapshot.taken_at - basis.imported_at) > _IMPORT_EVERY
    )


def news_due(basis: Basis, snapshot: Snapshot) -> bool:
    now = snapshot.taken_at
    coming = snapshot.next_gameweek(now)
    life = _LIFE_NEAR_DEADLINE if coming and coming.deadline - now < _NEAR_DEADLINE else _LIFE
    changed = (basis.squads, basis.news) != (squads_digest(snapshot), news_digest(snapshot))
    return changed or abs(now - basis.made_at) > life
