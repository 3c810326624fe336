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
_TOURNAMENT = timedelta(days=35)  # From a call-up to the match after a final.
_LONG_AGO = datetime.min.replace(tzinfo=UTC)


def return_date(player: Player, now: datetime) -> datetime | None:
    """The day named in "Expected back 04 Feb" or "Suspended until 21 Jan". The news gives no year."""
    found = _RETURN.search(player.news)
    if not found:
        return player.news_added + _TOURNAMENT if player.news_added and _on_duty(player) else None
    earliest = max(now - timedelta(days=45), player.news_added - timedelta(days=7) if player.news_added else _LONG_AGO)
    month = _MONTHS.index(found[2].lower()) + 1
    dates = (datetime(earliest.year + n, month, 1, tzinfo=UTC) + timedelta(days=int(found[1]) - 1) for n in (0, 1))
    return next(date for date in dates if date >= earliest)


def _on_duty(player: Player) -> bool:
    return "international duty" in player.news.lower()


def read_news(snapshot: Snapshot) -> pd.DataFrame:
    """A row for each player, in order. Times are in days, like kick-offs."""

    def day(moment: datetime | None) -> float:
        return moment.timestamp() / _DAY if moment else np.nan

    return pd.DataFrame(
        {
            "out": player.ruled_out,
            "gone": player.status == Status.DEPARTED,
            "unhurt": player.status == Status.SUSPENDED or (player.ruled_out and _on_duty(player)),
            "doubt": 1 - (player.chance or 50) / 100 if player.flagged and not player.ruled_out else 0.0,
            "back_on": day(return_date(player, snapshot.taken_at)),
            "news_day": day(player.news_added),
        }
        for player in snapshot.players.values()
    )


def with_absences(cases: pd.DataFrame, first_gameweek: int) -> pd.DataFrame:
    """Add `wait`, the matches between the one that the flag is for and this, and `absent`: sure to miss it.

    A date is compared with the kick-off, not the deadline.
    """
    wait = ((cases.gameweek >= first_gameweek).groupby(cases.element).cumsum() - 1).clip(lower=0)
    undated = cases.back_on.isna() & (cases.gameweek <= first_gameweek) & ~cases.unhurt
    absent = cases.gone | (cases.out & ((wait == 0) | undated | (cases.day < cases.back_on)))
    return cases.assign(wait=wait, absent=absent)


def terms(cases: pd.DataFrame, features: pd.DataFrame, odds: Array) -> dict[str, Array]:
    """What the news adds to `odds`, history's log odds, for each weight in the shipped coefficients."""
    out, unhurt, doubt, wait = (cases[name].to_numpy() for name in ("out", "unhurt", "doubt", "wait"))
    now, later = wait == 0, (wait > 0) / (1 + wait / 4)
    fit, dated, missed = ~out & (doubt == 0), cases.back_on.notna().to_numpy(), features.missed.to_numpy()
    age = np.nan_to_num(cases.next_day - cases.news_day, nan=999).clip(0)
    # A flag raised since he last played, and since lifted, explains his absence.
    back = fit & (missed > 0) & (age < features.days_away.to_numpy() + 1)
    # How far history's view of him has fallen below his standing when he plays.
    slump = logit(0.05 + 0.85 * features.minutes_when_used_8.fillna(30).to_numpy() / 90) - odds
    groups = {
        "fit": fit * now,
        "doubt": (doubt > 0) * now,
        "back": back / (1 + wait / 4),
        "fit_later": fit * later,
        "doubt_later": (doubt > 0) * later,
        "due": out & dated & ~unhurt,
        "undated": out & ~dated & ~unhurt,
        "unhurt": unhurt,
    }
    return {
        **{name: within * 1.0 for name, within in groups.items()},
        **{f"{name}_slump": within * slump for name, within in groups.items()},
        **{f"{name}_odds": groups[name] * odds for name in ("fit", "doubt", "doubt_later", "due", "undated")},
        "fit_but_sold": groups["fit"] * np.nan_to_num(features.crowd_sold_per_owner_swing - 0.5).clip(0),
        "fit_but_dropped": groups["fit"] * (missed > 0) * ~back,
        "fit_lately_flagged": groups["fit"] * np.exp(-age / 30),
        "doubt_size": groups["doubt"] * (doubt - 0.25),
        "doubt_fresh": groups["doubt"] * np.exp(-age / 5),
        "doubt_but_bought": groups["doubt"] * np.nan_to_num(features.crowd_bought_per_owner_swing),
        "doubt_later_size": groups["doubt_later"] * (doubt - 0.25),
        "due_lately": groups["due"] * np.exp(-np.nan_to_num(cases.day - cases.back_on).clip(0) / 14),
        "undated_soon": groups["undated"] * later,
        "out_for_long": out * np.log1p(missed),
    }
