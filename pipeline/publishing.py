"""The worker's job: import, retrain if due, forecast, and publish in one transaction."""

from datetime import datetime

from feeds.web import Web
from game.errors import Problem
from game.forecast import Fitted, Forecast, Frozen
from game.history import RECENT_SEASONS
from game.seasons import seasons_through
from game.snapshot import Snapshot
from pipeline.basis import (
    BASIS,
    FORECAST,
    MODELS_VERSION,
    SNAPSHOT,
    Basis,
    digest,
    news_digest,
    results_digest,
    squads_digest,
)
from pipeline.forecasting import MODELS, check_sense, make_forecast, train
from pipeline.importing import ARCHIVED, import_archive, import_running_season, load_history
from pipeline.orders import Job, Order
from pipeline.progress import track
from storage.cache import Cache, CacheLost
from storage.records import open_records

_MODELS, _TRAINED_ON = f"models/{MODELS_VERSION}/", "trained-on"


async def publish(order: Order) -> None:
    cache = Cache(order.settings.touchline_home)
    snapshot, basis = await cache.get(SNAPSHOT, Snapshot), await cache.get(BASIS, Basis)
    if snapshot is None:
        raise CacheLost
    if order.job == Job.NEWS:
        documents = await _after_news(cache, snapshot, basis)
    else:
        async with Web(order.patience) as web:
            await import_archive(web, order.settings, cache, snapshot.season)
            await import_running_season(web, order.settings, cache, snapshot)
        documents = await _after_results(cache, snapshot, retrain=order.job == Job.RETRAIN)
    forecast = documents[FORECAST]
    assert isinstance(forecast, Forecast)
    check_sense(forecast, snapshot)
    await _freeze(order, forecast, snapshot)
    await cache.commit(documents, replacing=["models/"] if _TRAINED_ON in documents else [])


async def _after_news(cache: Cache, snapshot: Snapshot, basis: Basis | None) -> dict[str, object]:
    models = await stored_models(cache)
    if basis is None or not models:
        raise Problem("There are no trained models yet.")
    history = await load_history(cache, seasons_through(snapshot.season)[-1 - RECENT_SEASONS :], snapshot)
    unchanged = await cache.get(FORECAST, Forecast) if basis.squads == squads_digest(snapshot) else None
    forecast = make_forecast(models, history, snapshot, unchanged)
    return {FORECAST: forecast, BASIS: _basis(snapshot, basis.imported_at, basis.results)}


async def _after_results(cache: Cache, snapshot: Snapshot, *, retrain: bool) -> dict[str, object]:
    history = await load_history(cache, seasons_through(snapshot.season), snapshot)
    archived = await cache.get_all(ARCHIVED, int)
    if not archived:
        raise CacheLost
    documents: dict[str, object] = {}
    models = await stored_models(cache)
    trained_on = digest(snapshot.season, snapshot.last_final, sorted(archived.items()))
    if retrain or not models or trained_on != await cache.get(_TRAINED_ON, str):
        models = {name: train(name, history) for name in track(MODELS, "Training")}
        documents = {f"{_MODELS}{name}/{part}": body for name in MODELS for part, body in models[name].items()}
        documents[_TRAINED_ON] = trained_on
    basis = _basis(snapshot, snapshot.taken_at, results_digest(snapshot))
    return documents | {FORECAST: make_forecast(models, history, snapshot), BASIS: basis}


async def stored_models(cache: Cache) -> dict[str, Fitted]:
    models = {name: await cache.get_all(f"{_MODELS}{name}/", bytes) for name in MODELS}
    return models if all(models.values()) else {}


def _basis(snapshot: Snapshot, imported_at: datetime, results: str) -> Basis:
    return Basis(snapshot.taken_at, imported_at, results, squads_digest(snapshot), news_digest(snapshot))


async def _freeze(order: Order, forecast: Forecast, snapshot: Snapshot) -> None:
    """Each forecast replaces the record for its first gameweek, so the last one before the deadline stands."""
    gameweek = snapshot.next_gameweek(snapshot.taken_at)
    if gameweek is None:
        return
    players = [
        Frozen(e, week.xp, week.p_play, week.p_goal, week.p_haul, forecast.scorers[e].projected, player.fpl_xp)
        for e, player in snapshot.players.items()
        for week in [forecast.points.week(e, gameweek.number)]
    ]
    async with open_records(order.settings.touchline_home) as records:
        frozen = await records.frozen_gameweeks(snapshot.season)
        # A later gameweek on record means that this is a replay, and a replay must not rewrite the public record.
        if not frozen or frozen[-1] <= gameweek.number:
            await records.freeze(snapshot.season, gameweek.number, players)
