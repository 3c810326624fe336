"""/captain: who should wear the armband."""

from dataclasses import asdict

from bot.cards import Card, Section, Strong, Table
from bot.chances import CHANCES_NOTE, chances_table, reason_lines
from bot.command import command
from bot.context import Context
from bot.rankings import by_points, top
from bot.words import flag_notes, marked_name, opponents, opponents_in_words, player_data
from game.records import Player

SHOWN = 5
DIFFERENTIAL_OWNERSHIP = 10


def captain_picks(context: Context) -> tuple[list[Player], Player | None]:
    """The best captains, and the best of the rest whom few managers own."""
    ranked = by_points(context, context.snapshot.players.values())
    return top(ranked, SHOWN), next((p for p in ranked[SHOWN:] if p.ownership < DIFFERENTIAL_OWNERSHIP), None)


def captain_table(context: Context, players: list[Player]) -> Table:
    snapshot, gameweek, points = context.snapshot, context.gameweek.number, context.forecast.points
    rows = [
        [marked_name(p), opponents(snapshot, p.club, gameweek), f"{p.ownership:.0f}%", f"{week.xp:.1f}"]
        for p in players
        for week in [points.week(p.element, gameweek)]
    ]
    return Table(["Player", "Match", "Own", "Pts"], "<<>>", rows)


def captain_case(context: Context, player: Player) -> str:
    gameweek = context.gameweek.number
    xp = context.forecast.points.week(player.element, gameweek).xp
    return f"{xp:.1f} expected points, {opponents_in_words(context.snapshot, player.club, gameweek)}"


@command("captain", "The best captains for the coming gameweek, and a differential")
async def captain(context: Context) -> Card:
    snapshot, gameweek, points = context.snapshot, context.gameweek.number, context.forecast.points
    best, differential = captain_picks(context)
    outsiders = [differential] if differential else []
    data = {
        p: player_data(p, snapshot, **asdict(points.week(p.element, gameweek)), reasons=points.reasons[p.element])
        for p in best + outsiders
    }
    return Card(
        f"Captain for gameweek {gameweek}",
        ("Captain ", Strong(best[0].name), f": {captain_case(context, best[0])}."),
        [
            Section("", captain_table(context, best)),
            Section(
                "Differential", [f"{p.name}, {p.ownership:.0f}% owned: {captain_case(context, p)}." for p in outsiders]
            ),
            Section("Chances", chances_table(context, best + outsiders)),
            Section("Likely range, and why", reason_lines(context, best + outsiders)),
        ],
        [*flag_notes(best + outsiders), CHANCES_NOTE],
        data={
            "players": [data[player] for player in best],
            "differential": differential and data[differential],
            "gameweek": gameweek,
        },
    )
