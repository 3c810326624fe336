"""Players' seasons with Transfermarkt's positions, ages and values, from a CSV file. Only a study reads them."""

from pathlib import Path

import pandas as pd

from feeds.tables import Kind, read_table

# The file's `placement` and `value_season_end` are the season's end, and leak.
_COLUMNS: dict[str, Kind] = {
    "season": "season",
    **dict.fromkeys(["name", "position", "sub_position"], "text"),
    **dict.fromkeys(["games", "goals", "fpl_assists"], "whole"),
    **dict.fromkeys(["age", "value_preseason", "prev_placement"], "number"),
}
_MAY_BE_BLANK = ["position", "sub_position", "age", "value_preseason"]
_NAMES = {"fpl_assists": "assists", "value_preseason": "market_value", "prev_placement": "placement"}
_BACK_TO_FRONT = [
    "defensive midfield", "central midfield", "left midfield", "right midfield", "attacking midfield", "left winger",
    "right winger", "second striker", "centre-forward",
]  # fmt: skip


def read_player_seasons(folder: Path) -> pd.DataFrame:
    """Midfielders and attackers. `position` counts up from the most defensive."""
    table = read_table(folder / "player_seasons.csv", _COLUMNS, _MAY_BE_BLANK).rename(columns=_NAMES)
    table = table[table.position.str.lower().isin(["midfield", "attack"])]
    position = table.sub_position.str.lower().map({name: rank for rank, name in enumerate(_BACK_TO_FRONT)})
    return table.assign(position=position).drop(columns="sub_position")
