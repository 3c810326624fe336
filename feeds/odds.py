"""Bookmakers' odds for played matches, from football-data.co.uk. Optional: a failure leaves them out."""

import io
import logging

import pandas as pd

from feeds.web import Web
from game.errors import Unavailable
from game.history import ODDS

log = logging.getLogger(__name__)

# The best column first: the closing market average, then what older seasons have.
_COLUMNS = {
    "odds_home": ["AvgCH", "PSCH", "AvgH", "B365H"],
    "odds_draw": ["AvgCD", "PSCD", "AvgD", "B365D"],
    "odds_away": ["AvgCA", "PSCA", "AvgA", "B365A"],
    "odds_over": ["AvgC>2.5", "Avg>2.5", "BbAv>2.5"],
    "odds_under": ["AvgC<2.5", "Avg<2.5", "BbAv<2.5"],
}
_RESULT = ["day", "home_goals", "away_goals"]


async def with_odds(web: Web, base: str, season: str, matches: pd.DataFrame) -> pd.DataFrame:
    """One season's matches, with whatever odds the feed has for them."""
    if not base or matches.empty:
        return matches
    try:
        file = await web.get(base, odds_path(season), "The odds feed")
        return _join(matches, _read(file)) if file else matches
    except (Unavailable, KeyError, ValueError) as error:
        log.info("Going without odds for %s: %s", season, error)
        return matches


def odds_path(season: str) -> str:
    return f"{season[2:4]}{season[-2:]}/E0.csv"


def _read(file: bytes) -> pd.DataFrame:
    table = pd.read_csv(io.BytesIO(file), encoding_errors="replace").dropna(subset="FTHG")
    prices = {name: table.reindex(columns=sources).bfill(axis=1).iloc[:, 0] for name, sources in _COLUMNS.items()}
    return pd.DataFrame(
        {
            "day": pd.to_datetime(table["Date"], dayfirst=True, format="mixed").dt.date,
            "home_name": table["HomeTeam"],
            "away_name": table["AwayTeam"],
            "home_goals": table["FTHG"].astype(int),
            "away_goals": table["FTAG"].astype(int),
            **{name: price.where(price > 1).astype("float32") for name, price in prices.items()},
        }
    )


def _join(matches: pd.DataFrame, odds: pd.DataFrame) -> pd.DataFrame:
    """The feed spells clubs its own way, so each name goes to the club whose dates and scores it shares most."""
    pairs = matches.drop(columns=ODDS).assign(day=matches.kickoff.dt.date).merge(odds, on=_RESULT)
    names, clubs = pd.concat([pairs.home_name, pairs.away_name]), pd.concat([pairs.home, pairs.away])
    likeliest = clubs.groupby(names.to_numpy()).agg(lambda votes: votes.mode().item() if len(votes.mode()) == 1 else -1)
    agreed = pairs[(pairs.home_name.map(likeliest) == pairs.home) & (pairs.away_name.map(likeliest) == pairs.away)]
    found = agreed[["fixture", *ODDS]].drop_duplicates("fixture")
    return matches.drop(columns=ODDS).merge(found, on="fixture", how="left")
