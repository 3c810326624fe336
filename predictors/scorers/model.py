"""Each player's goals by the end of the season."""

from collections import Counter
from datetime import timedelta

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from game.forecast import Fitted
from game.history import History
from game.outlook import SeasonGoals
from game.points import PointsForecast, Week
from game.records import Fixture
from game.snapshot import Snapshot
from predictors.scorers import race, rates
from predictors.scorers.examples import examples
from predictors.scorers.features import describe, ledger, missing_from_last_season
from predictors.scorers.news import fitness

PASSED_ON = 0.7  # The part of an absent player's goals that his team-mates score instead.
POSTPONED_BY = timedelta(days=60)


def train(history: History) -> Fitted:
    return rates.fit(examples(history))


def predict(
    fitted: Fitted, history: History, snapshot: Snapshot, points: PointsForecast | None = None
) -> dict[int, SeasonGoals]:
    """`points` has the last word on the gameweeks that it covers, so that the two forecasts agree."""
    scored, to_come, matches_left = _project(fitted, history, snapshot, points.weeks if points else {})
    totals = race.final_totals(scored, to_come, matches_left)
    columns = [scored, scored + to_come, *race.likely_range(totals), race.golden_boot(totals)]
    if last := snapshot.current_gameweek(snapshot.taken_at):
        # Both without the points forecast, which is not known for the earlier moment.
        moments = (history, snapshot), (history.before(last.deadline), snapshot.as_of(last.deadline))
        now, then = (np.add(*_project(fitted, *moment, {})[:2]) for moment in moments)
        columns.append(now - then)
    outlooks = map(SeasonGoals, *(column.tolist() for column in columns))
    return dict(zip(snapshot.players, outlooks, strict=True))


def _project(
    fitted: Fitted, history: History, snapshot: Snapshot, weeks: dict[int, dict[int, Week]]
) -> tuple[NDArray[np.int64], race.Floats, race.Floats]:
    """Each player's goals so far, his expected goals to come, and his club's matches left."""
    this_season = history.appearances[history.appearances.season == snapshot.season]
    recorded = set(this_season.fixture.unique())
    unfinished = [m for m in snapshot.fixtures if not m.ended and (m.started or m.id not in recorded)]
    squads = _squads(snapshot, unfinished)
    past = pd.concat([ledger(history), *missing_from_last_season(history, snapshot)], ignore_index=True)
    squads["rate"] = rates.goals_per_match(fitted, describe(past, squads, snapshot.taken_at))
    tally = _goals_so_far(this_season, snapshot)
    scored = np.array([tally[element] for element in snapshot.players])
    return scored, _goals_to_come(squads, snapshot, unfinished, weeks), squads.matches_left.to_numpy(float)


def _squads(snapshot: Snapshot, unfinished: list[Fixture]) -> pd.DataFrame:
    left = Counter(club for match in unfinished for club in (match.home, match.away))
    return pd.DataFrame(
        [
            (p.element, p.code, p.club, int(p.position), p.price, p.ownership, left[p.club])
            for p in snapshot.players.values()
        ],
        columns=["element", "code", "club", "position", "price", "ownership", "matches_left"],
    )


def _goals_so_far(this_season: pd.DataFrame, snapshot: Snapshot) -> Counter[int]:
    """The fixture list is the fresher source. History fills in the matches for which it names no scorers."""
    tallied = [match.id for match in snapshot.fixtures if match.tallies]
    rest = this_season[~this_season.fixture.isin(tallied)].groupby("code").goals_scored.sum().to_dict()
    return snapshot.goals + Counter({p.element: int(rest.get(p.code, 0)) for p in snapshot.players.values()})


def _goals_to_come(
    squads: pd.DataFrame, snapshot: Snapshot, unfinished: list[Fixture], weeks: dict[int, dict[int, Week]]
) -> race.Floats:
    now = snapshot.taken_at
    begun = {match.gameweek for match in snapshot.fixtures if match.started}
    weeks = {number: week for number, week in weeks.items() if number not in begun}
    to_come = np.zeros(len(squads))
    for club, squad in squads.groupby("club"):
        matches = [match for match in unfinished if club in (match.home, match.away)]
        days = np.array(
            [max(((match.kickoff or now + POSTPONED_BY) - now) / timedelta(days=1), 0.0) for match in matches]
        )
        unplayed = np.array([max(1 - match.minutes / 90, 0.03) for match in matches])
        usual = np.outer(squad.rate, unplayed)
        goals = usual * [fitness(snapshot.players[element], days, now) for element in squad.element]
        goals *= (usual.sum(axis=0) / np.maximum(goals.sum(axis=0), 1e-9)).clip(max=2) ** PASSED_ON
        for row, element, by_match in zip(squad.index, squad.element, goals, strict=True):
            covered = {number: week[element].goals for number, week in weeks.items() if element in week}
            to_come[row] = sum(covered.values()) + by_match[[match.gameweek not in covered for match in matches]].sum()
    return to_come
