"""One manager who does, every week, exactly what /chips, /transfers and /wildcard advise."""

from dataclasses import replace

import numpy as np
import pandas as pd

from game.managers import Picks
from game.records import Chip, ChipWindow
from game.seasons import LAST_GAMEWEEK
from game.squads import multipliers
from game.teams import free_transfers_after
from strategy.chips import advise_chips, free_hit_squad, next_to_plan_around
from strategy.planner import PLANNED_WEEKS, best_plan, best_squad
from strategy.plans import Question, Step
from strategy.programme import Limit

_HALFWAY = 19
TODAYS_CHIPS = tuple(
    ChipWindow(chip, first, last)
    for chip in Chip
    for first, last in ((2 if chip in (Chip.WILDCARD, Chip.FREE_HIT) else 1, _HALFWAY), (_HALFWAY + 1, LAST_GAMEWEEK))
)


def decide(question: Question) -> Step:
    """The first gameweek's moves, chip and eleven."""
    gameweek, team = question.gameweeks[0], question.team
    if not team.paid:
        return best_squad(question, Limit()).steps[0]
    in_reach = any(window.first <= question.gameweeks[-1] for window in team.chips_held(TODAYS_CHIPS, gameweek))
    advice = advise_chips(question, TODAYS_CHIPS, Limit())[0] if in_reach else []
    chip = next((chip.window.chip for chip in advice if chip.play and chip.gameweek == gameweek), None)
    if chip == Chip.FREE_HIT:
        step = free_hit_squad(question, Limit()).steps[0]
        free = free_transfers_after(question.season, gameweek, team.free_transfers, 0, chip)
        reverted = replace(team, free_transfers=free, chips_played=team.chips_played | {gameweek: chip})
        return replace(step, picks=replace(step.picks, chip=chip), team=reverted)
    question = replace(question, chips=next_to_plan_around(advice))
    if chip == Chip.WILDCARD:
        return best_squad(question, Limit()).steps[0]
    last = max([gameweek + PLANNED_WEEKS - 1, *question.chips])
    return best_plan(question.over([week for week in question.gameweeks if week <= last]), Limit()).steps[0]


def points_scored(picks: Picks, question: Question, appearances: pd.DataFrame) -> int:
    """Before hits, with automatic substitutions and the vice-captain. `appearances` are those of the season."""
    size = max(question.players) + 1
    rows = appearances[appearances.gameweek == picks.gameweek].groupby("element")
    totals = rows[["total_points", "minutes", "yellow_cards", "red_cards"]].sum().reindex(range(size), fill_value=0)
    played = (totals.minutes + totals.yellow_cards + totals.red_cards > 0).to_numpy()
    positions = np.zeros(size, dtype=int)
    positions[list(picks.elements)] = [question.players[element].position for element in picks.elements]
    counts = multipliers([picks], positions, played[:, None]).ravel()
    return int(counts @ totals.total_points.to_numpy()[list(picks.elements)])
