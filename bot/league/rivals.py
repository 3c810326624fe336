"""The card for /captain with a rival."""

import asyncio
from dataclasses import replace

from bot.cards import Card, Line, Section, Strong, Table
from bot.context import Context
from bot.league.cards import in_points, odds_words, stage_words
from bot.league.lookup import caveats, league_of, reader_for
from bot.team.lookup import ManagedTeam
from bot.words import flag_notes, marked_name, player_data
from game.errors import Problem
from game.leagues import League, Member
from game.live import Stage
from game.seasons import LAST_GAMEWEEK
from pipeline.league_weeks import LeagueWeek, read_week
from strategy.drift import future
from strategy.lineup import best_eleven, expected_points
from strategy.rivals import armbands, within_reach

SHOWN = 5


async def rival_card(context: Context, own: ManagedTeam, rival: ManagedTeam) -> Card:
    snapshot, forecast, gameweek = context.snapshot, context.forecast.points, context.gameweek.number
    if own.entry.id == rival.entry.id:
        raise Problem("A team cannot be its own rival. Choose another.")
    if unseen := [team.entry.name for team in (own, rival) if not team.published.paid]:
        raise Problem(f"FPL does not show the squad of {unseen[0]} until its first deadline has passed.")
    their_squad = [snapshot.players[element] for element in rival.published.paid]
    xp = expected_points([*own.squad, *their_squad], forecast, gameweek)
    mine, theirs = best_eleven(own.squad, xp, gameweek), best_eleven(their_squad, xp, gameweek)
    week = await _between(context, own, rival)
    rows = sorted(week.rows, key=lambda row: row.member.entry != own.entry.id)
    duel = week.league.head_to_head  # Only the week's own points count.
    lead = 0 if duel else rows[0].total - rows[1].total
    weeks = range(gameweek + 1, (gameweek if duel else LAST_GAMEWEEK) + 1)
    later = future(rows, {own.entry.id: mine, rival.entry.id: theirs}, forecast, snapshot, gameweek - 1, weeks)
    options = await asyncio.to_thread(armbands, mine, theirs, lead, later, forecast, snapshot)
    options = [option for option in options if xp[option.element] > 0] or options
    best, usual = options[0], next(option for option in options if option.element == mine.captain)
    shown = options[:SHOWN] if usual in options[:SHOWN] else [*options[: SHOWN - 1], usual]
    players = [snapshot.players[option.element] for option in shown]
    by_week = within_reach(options) or not weeks
    aim = "beat" if duel else "stay ahead of" if lead > 0 else "catch" if lead < 0 else "pass"
    when = f"in gameweek {gameweek}" if by_week else "by the season's end"
    chance = odds_words(best.week if by_week else best.season)
    lines: list[Line] = [f"He also has the most expected points, {xp[best.element]:.1f}."]
    if best is not usual:
        given_up = f" has the most expected points: {xp[usual.element]:.1f} against {xp[best.element]:.1f}."
        given_up += " Over the whole season he is the better choice." * (bool(weeks) and usual.season > best.season)
        lines = [(Strong(snapshot.players[usual.element].name), given_up)]
    standing = f"is {in_points(abs(lead))} {'ahead' if lead > 0 else 'behind'}" if lead else "starts level"
    lines.append(f"{own.entry.name} {standing}. The rival's best captain is {snapshot.players[theirs.captain].name}.")
    table = [
        [
            marked_name(player),
            f"{xp[player.element]:.1f}",
            odds_words(option.week),
            *[odds_words(option.season)] * bool(weeks),
        ]
        for player, option in zip(players, shown, strict=True)
    ]
    columns = ["Captain", "Pts", f"GW{gameweek}", *["Season"] * bool(weeks)]
    data = [
        player_data(player, snapshot, xp=xp[player.element], p_gameweek=option.week, p_season=option.season)
        for player, option in zip(players, shown, strict=True)
    ]
    return Card(
        f"Captain against {rival.entry.name}",
        ("Captain ", Strong(players[0].name), f" to {aim} {rival.entry.name} {when}: a chance of {chance}."),
        [
            Section("", lines),
            Section("Chance of being ahead", Table(columns, "<" + ">" * (len(columns) - 1), table)),
        ],
        [
            "Both sides field their best eleven. FPL hides the rival's moves and captain until the deadline.",
            *[stage_words(snapshot, week.gameweek, week.stage)] * (week.stage != Stage.FINAL and not duel),
            *flag_notes(players),
        ],
        data={
            "players": data,
            "most_expected_points": data[shown.index(usual)],
            "team": own.data,
            "rival": rival.data,
            "lead": lead,
            "gameweek": gameweek,
        },
        warnings=[*dict.fromkeys([*own.warnings, *rival.warnings]), *caveats(context, week.reader)],
    )


async def _between(context: Context, *teams: ManagedTeam) -> LeagueWeek:
    """The two teams alone: by the rules of the server's league if both are in it, and otherwise overall."""
    reader, pair = reader_for(context), tuple(Member(t.entry.id, t.entry.name, t.entry.manager) for t in teams)
    league = League(0, "", 1, pair)
    if number := league_of(context, await context.server()):
        followed = await reader.league(number)
        if {member.entry for member in pair} <= {member.entry for member in followed.members}:
            league = replace(followed, members=pair)
    return await read_week(reader, league)
