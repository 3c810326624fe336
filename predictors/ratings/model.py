"""Each player's rating in his club's next match, if he starts it."""

from collections import defaultdict

import numpy as np
import pandas as pd
import safetensors.numpy
import safetensors.torch

from game.forecast import Fitted
from game.history import History
from game.outlook import RatedMatch, Rating
from game.snapshot import Snapshot
from predictors.ratings import inputs, network
from predictors.ratings.lines import Lines, from_history
from predictors.ratings.timeline import WINDOW, Table

MATCHES_AHEAD = 3  # The rest of this gameweek, and a double in the next.
_NEUTRAL = (0, 0, 0.5)


def train(history: History) -> Fitted:
    return fit(from_history(history))


def predict(fitted: Fitted, history: History, snapshot: Snapshot) -> dict[int, Rating]:
    lines = from_history(history)
    recent = defaultdict(list)
    last = lines.rows.groupby("code").tail(WINDOW)[["code", "opponent", "home", "minutes", "rating"]]
    for code, opponent, home, minutes, rating in last.itertuples(index=False):
        recent[code].append(RatedMatch(opponent, home, int(minutes), round(rating, 2)))
    starts, ahead = _next_starts(snapshot), defaultdict[int, dict[int, float]](dict)
    for code, fixture, rating in zip(
        starts.code, starts.fixture, rate_starts(fitted, lines, starts).tolist(), strict=True
    ):
        ahead[code][fixture] = round(rating, 3)
    return {
        player.element: Rating(next(iter(ahead[player.code].values())), tuple(recent[player.code]), ahead[player.code])
        for player in snapshot.players.values()
    }


def fit(lines: Lines, seed: int = 0) -> Fitted:
    """Nothing is fitted until a match has been played."""
    starts = lines.rows[lines.rows.started]
    if starts.empty:
        return {}
    norms = inputs.norms(lines)
    trained = network.fit(inputs.build(lines, starts, norms), starts.rating.to_numpy(np.float32), seed)
    return {
        "norms.safetensors": safetensors.numpy.save(norms),
        "lstm.safetensors": safetensors.torch.save(trained.state_dict()),
    }


def rate_starts(fitted: Fitted, lines: Lines, starts: pd.DataFrame) -> Table:
    if not fitted:
        return np.full(len(starts), network.USUAL_RATING, np.float32)
    shown = inputs.build(lines, starts, safetensors.numpy.load(fitted["norms.safetensors"]))
    trained = network.RatingNetwork(shown)
    trained.load_state_dict(safetensors.torch.load(fitted["lstm.safetensors"]))
    return network.run(trained, shown)


def _next_starts(snapshot: Snapshot) -> pd.DataFrame:
    """A club with no match left gets a neutral one against an average side."""
    coming = defaultdict(list)
    for match in snapshot.fixtures:
        if not match.started:
            coming[match.home].append((match.id, match.away, 1.0))
            coming[match.away].append((match.id, match.home, 0.0))
    rows = [
        (player.code, player.position, player.club, player.price - player.price_rise, *match)
        for player in snapshot.players.values()
        for match in coming[player.club][:MATCHES_AHEAD] or [_NEUTRAL]
    ]
    starts = pd.DataFrame(rows, columns=["code", "position", "club", "price", "fixture", "opponent", "home"])
    return starts.assign(kickoff=snapshot.taken_at)
