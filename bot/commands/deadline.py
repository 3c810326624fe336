"""/deadline: when teams lock."""

from bot.cards import Card, Line, Section, When
from bot.command import command
from bot.context import Context
from bot.words import listing
from game.records import Gameweek
from game.snapshot import Snapshot

LATER_SHOWN = 3


def deadline_line(gameweek: Gameweek) -> Line:
    deadline = gameweek.deadline
    return (f"The gameweek {gameweek.number} deadline is ", When(deadline, relative=True), ": ", When(deadline), ".")


def blanks_and_doubles(snapshot: Snapshot, gameweek: int) -> list[Line]:
    matches = {club.name: len(snapshot.fixtures_of(code, gameweek)) for code, club in snapshot.clubs.items()}
    kinds = {
        "Blank": [club for club, n in matches.items() if not n],
        "Double": [c for c, n in matches.items() if n > 1],
    }
    return [f"{kind} for {listing(sorted(clubs))}." for kind, clubs in kinds.items() if clubs]


@command("deadline", "The next deadline, in your own time")
async def deadline(context: Context) -> Card:
    snapshot = context.snapshot
    coming = snapshot.next_gameweek(context.now)
    if coming is None:
        headline = f"{snapshot.season} has no more deadlines. FPL opens the next season in July."
        return Card("Deadline", headline, data={"gameweek": None, "deadline": None})
    later = [snapshot.gameweeks[number] for number in snapshot.horizon(context.now)[1 : 1 + LATER_SHOWN]]
    return Card(
        "Deadline",
        deadline_line(coming),
        [
            Section("", blanks_and_doubles(snapshot, coming.number)),
            Section("After that", [(f"GW{week.number}: ", When(week.deadline)) for week in later]),
        ],
        data={"gameweek": coming.number, "deadline": coming.deadline},
    )
