"""Checks scoring and odds on a real league: python -m tests.benchmark.league_odds LEAGUE [--predeadline DIR]

It reads the league's season so far from FPL_API_URL, and replays each deadline with the forecast of that day.
"Season" odds are for the table at the last final gameweek.
"""

import argparse
import asyncio
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np

from bot.app import open_app
from bot.context import Context
from bot.league.lookup import reader_for
from game.live import Live, Score
from pipeline.backtest.deadlines import load_replay
from pipeline.backtest.walk import walk_forward
from pipeline.league_weeks import read_week
from pipeline.settings import load_settings
from strategy.league_odds import PODIUM, Race, race_draws
from strategy.standings import standings
from strategy.team_draws import NOT_STARTED

DRAWS = 4000
BANDS = [0.5, 0.6, 0.7, 0.8, 0.9, 0.97, 1.001]


async def read_season(number):
    async with open_app(load_settings()) as app:
        await app.refresher.poll()
        reader = reader_for(Context(app))
        league, weeks = await reader.league(number), range(1, reader.snapshot.last_final + 1)
        entries = [member.entry for member in league.members]
        squads = {week: await reader.lasting_picks(entries, week) for week in weeks}
        return {week: await read_week(reader, league, week) for week in weeks}, squads, await reader.results(entries)


def halfway(week, snapshot):
    """The game, and the live points, once half of the gameweek's matches are over. Doubles are not split."""
    over = {match.id for match in snapshot.fixtures_in(week.gameweek)[:5]}
    fixtures = [replace(m, started=True, ended=True, settled=True) if m.id in over else m for m in snapshot.fixtures]
    scores = {e: Score(s.points, s.minutes) for e, s in week.live.scores.items() if s.minutes.keys() <= over}
    return replace(snapshot, fixtures=tuple(fixtures)), Live(scores)


def races(weeks, squads, results, forecasts):
    for snapshot, forecast in forecasts:
        week = weeks[snapshot.next_gameweek(snapshot.taken_at).number]
        number, picks = week.gameweek, {row.member.entry: team for row, team in week.teams.items()}
        if number > 1:
            rows = weeks[number - 1].rows
            yield (
                "before the deadline",
                Race(rows, squads[number - 1], number - 1, None, forecast, snapshot, len(weeks)),
            )
        for moment, (then, live) in {
            "at the deadline": (snapshot, NOT_STARTED),
            "halfway": halfway(week, snapshot),
        }.items():
            rows = standings(week.league, then, number, picks, results, live)
            yield moment, Race(rows, squads[number], number, live, forecast, then, len(weeks))


def judge(draws, real):
    """Every pair's chance and outcome, and every team's chance and outcome of winning and of the podium."""
    first, second = np.triu_indices(len(real), 1)
    said, seen = (((x[first] > x[second]) + (x[first] == x[second]) / 2).mean(axis=1) for x in (draws, real))
    wins = [((top := x == x.max(axis=0)) / top.sum(axis=0)).mean(axis=1) for x in (draws, real)]
    podium = [(x >= np.sort(x, axis=0)[-PODIUM]).mean(axis=1) for x in (draws, real)]
    below = ((draws - draws.mean(axis=0)) < real - real.mean()).mean(axis=1)
    return np.array([np.maximum(said, 1 - said), np.where(said < 0.5, 1 - seen, seen)]), wins, podium, below


def report(name, judged):
    pairs, wins, podium, below = (np.concatenate(part, axis=-1) for part in zip(*judged, strict=True))
    print(f"\n{name}: {len(judged)} forecasts. 80% ranges held {(abs(below - 0.5) < 0.4).mean():.0%}.")
    band = np.digitize(pairs[0], BANDS)
    cells = [
        f"{pairs[0, band == b].mean():.0%} -> {pairs[1, band == b].mean():.0%} ({(band == b).sum()})"
        for b in np.unique(band)
    ]
    print(f"  Pairs (Brier {np.square(pairs[0] - pairs[1]).mean():.3f}):", ", ".join(cells))
    for label, (said, seen) in {"Winner": wins, "Top three": podium}.items():
        band = np.digitize(said, [0.02, 0.05, 0.1, 0.3, 0.6])
        cells = [f"{said[band == b].sum():.1f} -> {seen[band == b].sum():.1f}" for b in np.unique(band)]
        print(f"  {label}, expected -> seen in bands to 2, 5, 10, 30, 60 and 100%:", ", ".join(cells))
    print(f"  The winner had been given {(wins[0] * wins[1]).sum() / len(judged):.1%} on average.")


def check(weeks, squads, results, forecasts):
    scores = [
        (row.points, row.total) == (result.points, result.total)
        for number, week in weeks.items()
        for row in week.teams
        for result in results[row.member.entry]
        if result.gameweek == number
    ]
    print(f"Points and totals equal FPL's in {sum(scores)} of {len(scores)} cases.")
    judged, totals = defaultdict(list), {row.member.entry: row.total for row in weeks[len(weeks)].rows}
    for moment, race in races(weeks, squads, results, forecasts):
        week, season = (np.hstack(part) for part in zip(*race_draws(race, DRAWS), strict=True))
        net = {row.member.entry: row.net for row in weeks[race.gameweek].rows}
        judged[f"Gameweek, {moment}"].append(judge(week, np.array([[net[row.member.entry]] for row in race.rows])))
        if moment == "at the deadline":
            judged["Season"].append(judge(season, np.array([[totals[row.member.entry]] for row in race.rows])))
    for name in sorted(judged):
        report(name, judged[name])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("league", type=int)
    parser.add_argument("--predeadline", type=Path)
    arguments = parser.parse_args()
    weeks, squads, results = asyncio.run(read_season(arguments.league))
    replay = asyncio.run(load_replay(load_settings(), weeks[1].reader.snapshot.season, arguments.predeadline))
    check(weeks, squads, results, walk_forward(replay, list(weeks)))
