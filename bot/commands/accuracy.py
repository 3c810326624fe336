"""/accuracy: the forecasts that were frozen at each deadline, scored beside FPL's own."""

from dataclasses import asdict
from statistics import fmean
from typing import Annotated

from bot.app import App
from bot.cards import Card, Chart, Section, Table
from bot.charts.accuracy import draw_accuracy
from bot.command import command
from bot.context import Context
from bot.options import Option
from bot.words import count
from game.errors import Problem
from game.seasons import LAST_GAMEWEEK
from pipeline.track_record import Scored, TrackRecord

WEEKS_SHOWN = 12
_NOTE = (
    "Error is the root mean square miss in points, over every player: lower is better. Top 10 is the mean points of"
    " each forecast's ten best picks: higher is better."
)


def _track_record(app: App) -> TrackRecord:
    return TrackRecord(app.records, app.cache)


@command("accuracy", "How past forecasts did beside FPL's own, good weeks and bad")
async def accuracy(
    context: Context,
    gameweek: Annotated[int | None, Option("One gameweek's ten best picks", 1, LAST_GAMEWEEK)] = None,
) -> Card:
    weeks = await context.app.shared(_track_record).scored(context.snapshot)
    if gameweek:
        return _one_week(context, gameweek, weeks)
    if not weeks:
        coming = context.snapshot.next_gameweek(context.now)
        frozen = await context.app.records.frozen_gameweeks(context.snapshot.season)
        first = min(frozen, default=coming and coming.number)
        return Card(
            "Accuracy",
            "No forecast has been scored yet." + f" The first will be, once gameweek {first} is final." * bool(first),
            notes=["Each forecast is frozen at its deadline. Gameweeks from before this bot ran are never filled in."],
            data={"gameweeks": []},
        )
    ours, theirs = (
        fmean([error**2 for error in errors], [week.players for week in weeks]) ** 0.5
        for errors in ([week.rmse for week in weeks], [week.fpl_rmse for week in weeks])
    )
    top, fpl_top = fmean(week.top_ten for week in weeks), fmean(week.fpl_top_ten for week in weeks)
    closer = sum(week.rmse < week.fpl_rmse for week in weeks)
    figures = [(str(w.gameweek), w.rmse, w.fpl_rmse, w.top_ten, w.fpl_top_ten) for w in weeks[-WEEKS_SHOWN:]]
    rows = [
        [name, f"{a:.2f}", f"{b:.2f}", f"{c:.1f}", f"{d:.1f}"]
        for name, a, b, c, d in [*figures, ("All", ours, theirs, top, fpl_top)]
    ]
    events = [
        [name.capitalize(), f"{sum(w.expected[name] for w in weeks):.0f}", str(sum(w.happened[name] for w in weeks))]
        for name in weeks[0].expected
    ]
    return Card(
        f"Accuracy in {context.snapshot.season}",
        f"Touchline was closer than FPL's own forecast in {closer} of {count(len(weeks), 'gameweek')}:"
        f" an error of {ours:.2f} points against {theirs:.2f}.",
        [
            Section("", Table(["GW", "Error", "FPL's", "Top 10", "FPL's"], "<>>>>", rows)),
            Section("Were the chances honest?", Table(["Players who", "Forecast", "Real"], "<>>", events)),
        ],
        [_NOTE],
        Chart(draw_accuracy, tuple((w.gameweek, w.rmse, w.fpl_rmse) for w in weeks), "Both forecasts' error by week"),
        data={"rmse": ours, "fpl_rmse": theirs, "top_ten": top, "fpl_top_ten": fpl_top}
        | {"gameweeks": [asdict(week) for week in weeks]},
    )


def _one_week(context: Context, gameweek: int, weeks: list[Scored]) -> Card:
    week = next((week for week in weeks if week.gameweek == gameweek), None)
    if week is None:
        raise Problem(f"Gameweek {gameweek} has no score: it is not final, or no forecast was frozen at its deadline.")
    names = {element: player.name for element, player in context.snapshot.players.items()}
    picks = [asdict(pick) | {"name": names.get(pick.element, "Unlisted")} for pick in week.picks]
    rows = [[pick["name"], f"{pick['xp']:.1f}", f"{pick['fpl_xp']:.1f}", str(pick["points"])] for pick in picks]
    return Card(
        f"Accuracy in gameweek {gameweek}",
        f"Touchline's ten best picks averaged {week.top_ten:.1f} points, and FPL's {week.fpl_top_ten:.1f}."
        f" Its error was {week.rmse:.2f}, and FPL's {week.fpl_rmse:.2f}.",
        [Section("", Table(["Player", "Forecast", "FPL's", "Real"], "<>>>", rows))],
        [_NOTE],
        data={"players": picks}
        | {name: value for name, value in asdict(week).items() if name not in ("picks", "players")},
    )
