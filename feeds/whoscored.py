"""WhoScored's ratings and stat lines, from a folder of CSV files. Only the studies read them."""

from pathlib import Path

import pandas as pd

from feeds.tables import Kind, read_table
from game.errors import Problem
from game.records import Position
from game.squads import STARTERS

# In the order of the write-up that the ratings study reproduces.
STATS = [
    "aerial_won", "blocked_scoring_att", "error_lead_to_goal", "saves", "att_pen_post", "penalty_save",
    "post_scoring_att", "goals", "total_pass", "clearance_off_line", "accurate_pass", "good_high_claim", "att_pen_goal",
    "att_pen_target", "six_yard_block", "red_card", "goal_assist", "second_yellow", "fouls", "total_tackle",
    "won_contest", "yellow_card", "att_pen_miss", "last_man_tackle", "own_goals", "total_scoring_att", "touches",
    "penalty_conceded", "aerial_lost", "formation_place", "man_of_the_match",
]  # fmt: skip
_PLAYERS: dict[str, Kind] = {
    "season": "season",
    **dict.fromkeys(["match_id", "team_id", "player_id", "position_value", "started"], "whole"),
    **dict.fromkeys(["rating", *STATS], "number"),
}
_MATCHES: dict[str, Kind] = {
    "kickoff": "time",
    **dict.fromkeys(["match_id", "home_id", "away_id", "home_goals", "away_goals"], "whole"),
}
_TEAMS: dict[str, Kind] = {"match_id": "whole", "team_id": "whole", "possession_percentage": "number"}
_NAMES = {
    "match_id": "fixture", "team_id": "club", "player_id": "code", "position_value": "position",
    "possession_percentage": "possession",
}  # fmt: skip


def read_lines(folder: Path) -> pd.DataFrame:
    """A row for each rated player and match, in kick-off order. `position` is 1 to 4, or 5 for a substitute."""
    rows = read_table(folder / "player_matches.csv", _PLAYERS, ["rating"]).dropna(subset="rating")
    rows = rows.merge(read_table(folder / "matches.csv", _MATCHES)).merge(
        read_table(folder / "team_matches.csv", _TEAMS)
    )
    rows = rows.rename(columns=_NAMES).drop_duplicates(["fixture", "code"])
    starters = rows[rows.started > 0]
    if not starters.position.isin(list(Position)).all() or rows.rating.max() > 10:
        raise Problem(f"In {folder}, a starter's position_value must be 1 to 4, and a rating 0 to 10.")
    sides = [starters.club.eq(starters[side]).groupby(starters.fixture).sum() for side in ("home_id", "away_id")]
    whole = sides[0].between(1, STARTERS) & sides[1].between(1, STARTERS)
    rows = rows[rows.fixture.isin(whole.index[whole])]
    if rows.empty:
        raise Problem(f"No match in {folder} is in all three files, with starters for both sides.")
    home = rows.club == rows.home_id
    return rows.assign(
        home=home,
        opponent=rows.away_id.where(home, rows.home_id),
        started=rows.started > 0,
        goals_for=rows.home_goals.where(home, rows.away_goals),
        goals_against=rows.away_goals.where(home, rows.home_goals),
    ).sort_values(["kickoff", "fixture", "code"], ignore_index=True)


def read_fpl_codes(file: Path) -> dict[int, int]:
    """FPL's player code by WhoScored's id."""
    ids = read_table(file, {"code": "whole", "whoscored": "whole"}, ["whoscored"]).dropna()
    return dict(zip(ids.whoscored.tolist(), ids.code.tolist(), strict=True))
