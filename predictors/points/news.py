"""Team news, read from FPL's flags and the sentence beside them."""

import re
from datetime import UTC, datetime, timedelta

import numpy as np
import pandas as pd

from game.records import Player, Status
from game.snapshot import Snapshot
from predictors.points.network import Array, logit

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_RETURN = re.compile(rf"(?:back|until)\D{{0,8}}(\d{{1,2}})\w* ({'|'.join(_MONTHS)})", re.IGNORECASE)
_DAY = 86_400


def return_date(player: Player, now: datetime) -> datetime | None:
    """The day named in "Expected back 04 Feb" or "Suspended until 21 Jan". The news gives no year."""
    found = _RETURN.search(player.news)
    if not found:
        return None
    earliest = now - timedelta(days=45)
    month = _MONTHS.index(found[2].lower()) + 1
    dates = (datetime(earliest.year + n, month, 1, tzinfo=UTC) + timedelta(days=int(found[1]) - 1) for n in (0, 1))
    return next(date for date in dates if date >= earliest)


def read_news(snapshot: Snapshot) -> pd.DataFrame:
    """A row for each player, in order. Times are in days, like kick-offs."""

    def day(moment: datetime | None) -> float:
        return moment.timestamp() / _DAY if moment else np.nan

    return pd.DataFrame(
        {
            "out": player.ruled_out,
            "gone": player.status == Status.DEPARTED,
            "banned": player.status == Status.SUSPENDED,
            "doubt": 1 - (player.chance or 50) / 100 if player.flagged and not player.ruled_out else 0.0,
            "back_on": day(return_date(player, snapshot.taken_at)),
            "news_day": day(player.news_added),
        }
        for player in snapshot.players.values()
    )


def absent(cases: pd.DataFrame, first_gameweek: int) -> Array:
    """Whether each player is sure to miss each match. A date is compared with the kick-off, not the deadline."""
    next_up = cases.groupby("element").cumcount() == 0
    undated = cases.back_on.isna() & (cases.gameweek <= first_gameweek) & ~cases.banned
    return (cases.gone | (cases.out & (next_up | undated | (cases.day < cases.back_on)))).to_numpy()


def terms(cases: pd.DataFrame, features: pd.DataFrame, odds: Array) -> dict[str, Array]:
    """What the news adds to `odds`, history's log odds, for each weight in the shipped coefficients."""
    near = 1 / (1 + cases.ahead.to_numpy() / 2)
    out, banned, doubt = cases.out.to_numpy(), cases.banned.to_numpy(), cases.doubt.to_numpy()
    dated, fit = cases.back_on.notna().to_numpy(), ~out & (doubt == 0)
    missed = features.missed.to_numpy()
    # A flag raised since he last played, and since lifted, explains his absence.
    last_played = cases.next_day.to_numpy() - features.days_away.to_numpy()
    back = fit & (missed > 0) & (cases.news_day.to_numpy() > last_played - 1)
    # How far history's view of him has fallen below his standing when he plays.
    slump = logit(0.05 + 0.85 * features.minutes_when_used_8.fillna(30).to_numpy() / 90) - odds
    fresh = np.exp(-np.nan_to_num(cases.next_day - cases.news_day, nan=999).clip(0) / 14)
    groups = {
        "fit": fit * near,
        "back": back * near * fresh**0.25,
        "doubt": (doubt > 0) * near,
        "due": out & dated & ~banned,
        "ban_served": banned,
        "undated": out & ~dated & ~banned,
    }
    since_due = np.exp(-np.nan_to_num(cases.day - cases.back_on).clip(0) / 14)
    return {
        **{name: within * 1.0 for name, within in groups.items()},
        **{f"{name}_slump": within * slump for name, within in groups.items()},
        "fit_odds": groups["fit"] * odds,
        "doubt_odds": groups["doubt"] * odds,
        "doubt_size": (doubt - 0.25) * groups["doubt"],
        "due_lately": groups["due"] * since_due,
        "undated_soon": groups["undated"] * near,
    }
