"""`backtest --manage`: a season played by the bot's own advice, beside the same advice from FPL's forecast."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import pandas as pd

from game.errors import Problem
from game.points import PointsForecast
from game.records import Player
from game.snapshot import Snapshot
from game.teams import Team
from pipeline.backtest.deadlines import Replay
from pipeline.backtest.season import decide, points_scored
from pipeline.backtest.walk import walk_forward
from pipeline.export import write_csv
from pipeline.progress import track
from strategy.plans import Points, Question, question_for

# FPL's forecast chases form, and so spends heavily on hits. The third manager shows how much of the gap is just that.
OURS, FPLS, FPLS_WITHOUT_HITS = "Touchline's forecast", "FPL's forecast", "FPL's forecast and no hits"
COLUMNS = [
    "forecast",
    "gameweek",
    "expected",
    "points",
    "hit_cost",
    "chip",
    "bank",
    "captain",
    "sold",
    "bought",
    "squad",
]


def manage(replay: Replay, gameweeks: range, refit_every: int, out: Path | None) -> Iterator[str]:
    """Gives paragraphs for the terminal. The CSV has a row for each forecast and gameweek."""
    appearances = replay.history.appearances[replay.history.appearances.season == replay.season]
    played = [week for week in gameweeks if len(appearances) and week <= appearances.gameweek.max()]
    if not played:
        raise Problem(f"The archive has no results for those gameweeks of {replay.season}, so they cannot be played.")
    forecasts = walk_forward(replay, track(played, f"Managing {replay.season}"), refit_every=refit_every)
    rows: list[list[object]] = []
    for row in play(forecasts, appearances, [OURS, FPLS, FPLS_WITHOUT_HITS] if replay.capture(played[0]) else [OURS]):
        rows.append(row)
        if out:
            write_csv(out, COLUMNS, rows)
    table = pd.DataFrame(rows, columns=COLUMNS)
    yield f"{replay.season}, gameweeks {played[0]} to {played[-1]}, under today's transfer and chip rules."
    for name, weeks in table.groupby("forecast", sort=False):
        chips = (
            ", ".join(f"{chip} {week}" for chip, week in zip(weeks.chip, weeks.gameweek, strict=True) if chip) or "none"
        )
        total, hits = weeks.points.sum() - weeks.hit_cost.sum(), weeks.hit_cost.sum()
        yield f"With {name}: {total:,} points, after {hits} spent on hits.\nChips: {chips}."
    if not replay.capture(played[0]):
        yield "There was no team news, and no forecast of FPL's to compare with: both come from --predeadline."
    if out:
        yield f"Each gameweek's team is in {out}."


def play(
    forecasts: Iterable[tuple[Snapshot, PointsForecast]], appearances: pd.DataFrame, names: list[str]
) -> Iterator[list[object]]:
    """A row of COLUMNS for each deadline and each of the named forecasts."""
    teams, players, fpl_rates = dict.fromkeys(names, Team()), dict[int, Player](), dict[int, float]()
    for snapshot, forecast in forecasts:
        players = players | snapshot.players  # One that is rebuilt from the archive can lack a newcomer.
        snapshot, weeks = replace(snapshot, players=players), list(forecast.weeks)
        fpl_rates |= _fpl_points_per_match(snapshot, weeks[0])
        for name, team in teams.items():
            question = question_for(team, snapshot, forecast, weeks)
            if name != OURS:
                xp = _held_forward(fpl_rates, snapshot, weeks)
                question = replace(question, xp=xp, most_hits=0 if name == FPLS_WITHOUT_HITS else None)
            step = decide(question)
            teams[name], picks = step.team, step.picks
            yield [
                *(name, weeks[0], round(step.points, 2), points_scored(picks, question, appearances), picks.hit_cost),
                *(picks.chip.label if picks.chip else "", picks.bank / 10),
                *(_names(question, elements) for elements in ([picks.captain], step.sell, step.buy, picks.elements)),
            ]


def _fpl_points_per_match(snapshot: Snapshot, gameweek: int) -> dict[int, float]:
    """It says nothing of a player in a blank, or of anyone at a deadline that was not captured."""
    if not any(player.fpl_xp for player in snapshot.players.values()):
        return {}
    return {
        element: player.fpl_xp / matches
        for element, player in snapshot.players.items()
        if (matches := len(snapshot.fixtures_of(player.club, gameweek)))
    }


def _held_forward(rates: dict[int, float], snapshot: Snapshot, gameweeks: list[int]) -> Points:
    """FPL forecasts one gameweek, so its latest figure for a match stands for each later match."""
    return {
        week: {e: rates.get(e, 0) * len(snapshot.fixtures_of(p.club, week)) for e, p in snapshot.players.items()}
        for week in gameweeks
    }


def _names(question: Question, elements: Iterable[int]) -> str:
    return "; ".join(question.players[element].name for element in elements)
