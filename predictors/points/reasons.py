"""Why a player is forecast as he is, in a few phrases drawn from the model's own inputs."""

from typing import Any

import pandas as pd

from game.records import Player, Position
from game.scorelines import clean_sheet_chance
from game.snapshot import Snapshot

_MOST = 3


def explain(cases: pd.DataFrame, snapshot: Snapshot, gameweek: int) -> dict[int, tuple[str, ...]]:
    week = cases[cases.gameweek == gameweek]
    week = week.assign(games=week.groupby("element").fixture.transform("size")).drop_duplicates("element")
    rows: dict[int, Any] = {row.element: row for row in week.itertuples()}  # type: ignore[misc]
    return {
        element: _reasons(player, rows[element], snapshot) if element in rows else ("no match this gameweek",)
        for element, player in snapshot.players.items()
    }


def _reasons(player: Player, case: Any, snapshot: Snapshot) -> tuple[str, ...]:
    """Each candidate is weighed by roughly the points that it adds or takes away."""
    if case.p_play == 0:
        return ("ruled out",) if case.games == 1 else ("ruled out of the first of two matches",)
    match = f"{'home to' if case.home else 'away to'} {snapshot.clubs[case.opponent].name}"
    if player.position <= Position.DEF:
        fixture = f"{match}, with a {clean_sheet_chance(case.goals_against):.0%} chance of a clean sheet"
    else:
        fixture = f"{match}, where his side should score {case.goals_for:.1f}"
    weighed = [
        (9 * (case.games > 1), "two matches"),
        (8 * player.flagged, "flagged as a doubt"),
        (5 * (case.p_start < 0.6), "not sure to start" if case.p_start > 0.25 else "unlikely to start"),
        (1.5, fixture),
        (1.2 * (player.penalty_order == 1), "on penalties"),
        (case.from_goals, f"takes {case.goals / case.nineties / case.goals_for:.0%} of his side's goals"),
        (case.from_assists, f"sets up {case.assists / case.nineties / case.goals_for:.0%} of his side's goals"),
        (case.from_defending, f"about {case.actions:.0f} defensive actions a match"),
        (case.from_saves, f"about {case.saves:.0f} saves a match"),
        (0.55 * (case.p_full > 0.8), "plays the full 90"),
    ]
    return tuple(text for weight, text in sorted(weighed, reverse=True)[:_MOST] if weight > 0.3)
