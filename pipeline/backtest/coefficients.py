"""Refit the shipped coefficients on captures of FPL's bootstrap."""

from collections.abc import Sequence

from game.errors import Problem
from game.seasons import LAST_GAMEWEEK
from pipeline.backtest.deadlines import Replay
from pipeline.backtest.walk import deadlines
from pipeline.progress import track
from predictors.points import model
from predictors.points.coefficients import Coefficients
from predictors.points.evidence import gather
from predictors.points.fitting import fit_coefficients
from predictors.points.past import prepare


def refit(replays: Sequence[Replay]) -> Coefficients:
    """Each season is forecast by models that were trained before it, so that they err as they will in service."""
    evidence = []
    for replay in replays:
        captured = [gameweek for gameweek in range(1, LAST_GAMEWEEK + 1) if replay.capture(gameweek)]
        if not captured:
            raise Problem(f"{replay.captures} has no captures for {replay.season}.")
        steps = deadlines(replay, track(captured, f"Replaying {replay.season}"), LAST_GAMEWEEK, model.train)
        for fitted, history, snapshot in steps:
            evidence.append(gather(fitted, history, snapshot, snapshot.horizon(snapshot.taken_at), beyond=False))
    return fit_coefficients(evidence, prepare(max(replays, key=lambda replay: replay.season).history)[0])
