"""/league captains: who has the armband, and who played a chip."""

from collections import defaultdict

from bot.cards import Card, Line, Section, Strong
from bot.command import command
from bot.context import Context
from bot.league.cards import (
    NAMED,
    GameweekOption,
    chosen_week,
    element_data,
    in_points,
    league_card,
    player_name,
    row_data,
    stage_words,
    team_names,
    with_teams,
)
from bot.league.lookup import LeagueOption
from game.leagues import PAGE_SIZE
from game.records import Chip
from pipeline.league_weeks import LeagueWeek
from strategy.standings import Standing

SHOWN = 10


@command("league captains", "Everyone's captain and chip this gameweek")
async def league_captains(context: Context, league: LeagueOption = None, gameweek: GameweekOption = None) -> Card:
    return captains_card(context, with_teams(await chosen_week(context, league, gameweek)))


def captains_card(context: Context, week: LeagueWeek, *, with_points: bool = True) -> Card:
    snapshot, backers = context.snapshot, defaultdict[int, list[Standing]](list)
    for row, team in week.teams.items():
        backers[team.captain].append(row)
    ranked = sorted(backers, key=lambda element: -len(backers[element]))
    named = PAGE_SIZE if len(week.teams) <= PAGE_SIZE else NAMED

    def line(element: int) -> Line:
        played = with_points and week.live and element in week.live.scores
        points = f", {in_points(week.points[element])}" if played else ""
        rows = backers[element]
        return Strong(player_name(snapshot, element)), f" ({len(rows)}){points}: {team_names(rows, named)}."

    lines = [line(element) for element in ranked[:SHOWN]]
    lines += [f"And {len(ranked) - SHOWN} rarer picks."] * (len(ranked) > SHOWN)
    deputies = [
        f"{row.member.name}: {player_name(snapshot, team.vice_captain)} for {player_name(snapshot, team.captain)}."
        for row, team in week.teams.items()
        if row.armband == team.vice_captain
    ]
    if len(deputies) > SHOWN:
        deputies[SHOWN:] = [f"And {len(deputies) - SHOWN} more."]
    chips = {chip: [row for row, team in week.teams.items() if team.chip == chip] for chip in Chip}
    chip_lines: list[Line] = [(Strong(c.label), f": {team_names(rows, named)}.") for c, rows in chips.items() if rows]
    managers = [
        row_data(row, captain=element_data(snapshot, t.captain), vice_captain=element_data(snapshot, t.vice_captain))
        for row, t in week.teams.items()
    ]
    notes = [stage_words(snapshot, week.gameweek, week.stage)] * with_points
    if hidden := [row for row in week.rows if row.scored and not row.picks]:
        notes.append(f"FPL shows no team for {team_names(hidden)}.")
    return league_card(
        context,
        week,
        f"gameweek {week.gameweek} captains",
        (f"{len(backers[ranked[0]])} of {len(week.teams)} captained ", Strong(player_name(snapshot, ranked[0])), "."),
        [Section("", lines), Section("Vice-captain steps in", deputies), Section("Chips", chip_lines)],
        {
            "players": [
                element_data(snapshot, e, captains=len(backers[e]), points=week.points[e]) for e in ranked[:SHOWN]
            ],
            "managers": managers,
        },
        notes,
    )
