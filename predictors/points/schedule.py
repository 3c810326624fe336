"""The matches to be forecast, as a row for each club in each match."""

import numpy as np
import pandas as pd

from game.points import MatchForecast
from game.scorelines import result_chances
from game.seasons import LAST_GAMEWEEK
from game.snapshot import Snapshot
from predictors.points.clubs import Strengths
from predictors.points.past import days

CONTEXT = ["gameweek", "home", "goals_for", "goals_against", "rest", "next_rest", "double"]
_LONG_REST = 14
_BLOCK = 10  # Beyond the horizon, this many matches are forecast as one average match.


def with_rest(sides: pd.DataFrame) -> pd.DataFrame:
    """Mark doubles, and add the days since each club's last match and until its next. `sides` is in time order."""
    day = sides.groupby(["season", "club"]).day
    gaps = {"rest": day.diff(), "next_rest": -day.diff(-1)}
    sides = sides.assign(double=sides.groupby(["season", "club", "gameweek"]).day.transform("size") > 1)
    return sides.assign(**{name: gap.fillna(_LONG_REST).clip(upper=_LONG_REST).round() for name, gap in gaps.items()})


def coming_sides(snapshot: Snapshot, strengths: Strengths, matches: pd.DataFrame) -> pd.DataFrame:
    """Every match that has not ended. `ahead` counts the club's matches between the end of history and this one."""
    fixtures = pd.DataFrame(
        [(f.id, f.gameweek or LAST_GAMEWEEK + 1, f.kickoff, f.home, f.away, f.ended) for f in snapshot.fixtures],
        columns=["fixture", "gameweek", "kickoff", "host", "guest", "ended"],
    )
    day = days(pd.to_datetime(fixtures.pop("kickoff"), utc=True))
    fixtures["day"] = day.fillna(day.max() + 1)  # A postponed match will be played some time.
    host, guest = fixtures.pop("host").to_numpy(), fixtures.pop("guest").to_numpy()
    home_goals, away_goals = strengths.goals(host, guest)
    both = [
        fixtures.assign(club=host, opponent=guest, home=True, goals_for=home_goals, goals_against=away_goals),
        fixtures.assign(club=guest, opponent=host, home=False, goals_for=away_goals, goals_against=home_goals),
    ]
    sides = with_rest(pd.concat(both).assign(season=snapshot.season).sort_values(["day", "fixture"], kind="stable"))
    known = sides.fixture.isin(matches.fixture[matches.season == snapshot.season])
    sides = sides[~(known & sides.ended)]
    sides = sides.assign(ahead=sides.groupby("club").cumcount())
    return sides[~sides.ended].reset_index(drop=True)


def in_blocks(sides: pd.DataFrame, last_gameweek: int) -> pd.DataFrame:
    """The sides up to `last_gameweek` as they are, and later ones averaged, each standing for `matches` matches."""
    near, far = sides[sides.gameweek <= last_gameweek], sides[sides.gameweek > last_gameweek]
    blocks = far.groupby([far.club, far.groupby("club").cumcount() // _BLOCK])
    later = blocks[[*CONTEXT, "day", "ahead"]].mean().assign(matches=blocks.size(), fixture=-1, opponent=-1)
    parts = [near.assign(matches=1).astype({"home": float}), later.reset_index("club")]
    return pd.concat([part[[*later.columns, "club"]] for part in parts], ignore_index=True)


def match_forecasts(sides: pd.DataFrame) -> dict[int, MatchForecast]:
    hosts = sides[sides.home == 1]
    goals = hosts[["goals_for", "goals_against"]].to_numpy().T
    table = np.vstack([goals, result_chances(*goals)]).round(5).T.tolist()
    return {fixture: MatchForecast(fixture, *row) for fixture, row in zip(hosts.fixture.tolist(), table, strict=True)}
