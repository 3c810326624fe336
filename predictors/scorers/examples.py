"""Past seasons cut at a few gameweeks: what was known there, and what each player went on to do."""

import pandas as pd

from game.history import RECENT_SEASONS, History
from game.seasons import LAST_GAMEWEEK, shift_season
from predictors.scorers.features import describe, ledger

CUTS = (1, 2, 4, 7, 11, 16, 21, 27, 33)
SETTLING = pd.Timedelta(weeks=5)
SQUAD_SIZE = 15
OUTCOMES = ["season", "gameweek", "code", "matches", "nineties", "goals"]  # The columns that are not features.


def examples(history: History) -> pd.DataFrame:
    """Features, with the `matches` that were still to come and the `nineties` and `goals` that they brought."""
    rows, amounts = history.appearances, ledger(history)
    tables = []
    for season, of_season in rows.groupby("season"):
        remembered = amounts[rows.season >= shift_season(str(season), -RECENT_SEASONS)]
        for gameweek in sorted(set(CUTS) & set(of_season.gameweek)):
            now = of_season.kickoff[of_season.gameweek == gameweek].min()
            # With no past at all, everyone looks like a newcomer. Such a cut is used only for want of another.
            if now - rows.kickoff.min() < SETTLING < rows.kickoff.max() - rows.kickoff.min() - 3 * SETTLING:
                continue
            squads = _squads(of_season, now)
            ahead = amounts.loc[of_season.index[of_season.kickoff >= now]]
            outcome = ahead.groupby("code")[["matches", "nineties", "goals"]].sum()
            known = describe(remembered[remembered.kickoff < now], squads, now)
            tables.append(
                known.join(squads[["code"]].join(outcome, on="code")).assign(season=season, gameweek=gameweek)
            )
    return pd.concat(tables, ignore_index=True) if tables else pd.DataFrame()


def _squads(season: pd.DataFrame, now: pd.Timestamp) -> pd.DataFrame:
    """Those who were in the game for their club's next match, as the market saw them then."""
    ahead = season[season.kickoff >= now]
    squads = ahead[ahead.kickoff == ahead.groupby("club").kickoff.transform("min")].drop_duplicates("code")
    played = season[season.kickoff < now].groupby("club").fixture.nunique()
    return squads[["code", "club", "position"]].assign(
        price=squads.value,
        ownership=100 * SQUAD_SIZE * squads.selected / squads.selected.sum(),
        matches_left=LAST_GAMEWEEK - played.reindex(squads.club, fill_value=0).to_numpy(),
    )
