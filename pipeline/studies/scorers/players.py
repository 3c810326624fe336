"""The write-up's table of players' seasons, rebuilt from the FPL archive."""

import numpy as np
import pandas as pd

from game.records import Position
from game.seasons import shift_season, start_year
from pipeline.studies.archive import Past

PROMOTED = 18  # The placing of a club that was not in the league.


def player_seasons(past: Past) -> pd.DataFrame:
    """Midfielders and forwards. A feature is blank for a whole season if the season does not have it throughout."""
    rows = past.history.appearances
    rows = rows[rows.position >= Position.MID]
    rows = rows.assign(
        games=rows.minutes > 0,
        subs_on=(rows.minutes > 0) & (rows.starts == 0),
        subs_off=(rows.starts == 1) & (rows.minutes < 90) & (rows.red_cards == 0),
    )
    table = rows.groupby(["season", "code"]).agg(
        position=("position", "first"),
        club=("club", "first"),
        market_value=("value", "first"),
        goals=("goals_scored", "sum"),
        **{name: (name, "sum") for name in ("games", "assists", "subs_on", "subs_off")},
    )
    table = table.astype(float).join(past.players[["name", "birth_date"]]).reset_index()
    has_starts = rows.starts.notna().groupby(rows.season).mean() > 0.95
    table.loc[~table.season.map(has_starts), ["subs_on", "subs_off"]] = np.nan
    # Each season's own file: taking birth dates from later ones would mark out the players who lasted.
    table["age"] = table.season.map(start_year) - pd.to_datetime(table.birth_date, errors="coerce").dt.year
    placings = _placings(past.history.matches)
    table["placement"] = [
        placings.get((shift_season(season, -1), club), PROMOTED)
        for season, club in zip(table.season, table.club, strict=True)
    ]
    return table


def _placings(matches: pd.DataFrame) -> dict[object, float]:
    margin = matches.home_goals - matches.away_goals
    margins, seasons = pd.concat([margin, -margin]), pd.concat([matches.season] * 2)
    points = 3 * (margins > 0) + (margins == 0) + margins / 1000
    totals = points.groupby([seasons.to_numpy(), np.concatenate([matches.home, matches.away])]).sum()
    return dict(totals.groupby(level=0).rank(ascending=False).clip(upper=PROMOTED).items())
