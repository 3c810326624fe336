"""How much of the rest of the season team news leaves a player."""

from datetime import datetime, timedelta

import numpy as np

from game.records import Player, Status
from predictors.points.news import return_date
from predictors.scorers.race import Floats

# The mean length of an absence that has no end date.
DAYS_OUT = {Status.DOUBTFUL: 14, Status.INJURED: 70, Status.SUSPENDED: 10, Status.INELIGIBLE: 30}


def fitness(player: Player, days_ahead: Floats, now: datetime) -> Floats:
    """The chance that today's flag no longer keeps him out, for each kick-off."""
    if player.status == Status.DEPARTED:
        return np.zeros_like(days_ahead)
    if not player.flagged:
        return np.ones_like(days_ahead)
    if player.ruled_out and (back := return_date(player, now)):
        return (days_ahead >= (back - now) / timedelta(days=1)).astype(float)
    after_next_match = days_ahead - days_ahead.min(initial=np.inf)
    return np.asarray(1 - (1 - (player.chance or 0) / 100) * np.exp(-after_next_match / DAYS_OUT[player.status]))
