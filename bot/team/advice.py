"""What the commands that advise on a team share: their options, and how a squad is shown."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Annotated, Any, Literal

from bot.cards import Button, Card, Chart, Line, Strong
from bot.charts.pitch import Shirt, draw_pitch
from bot.context import Context
from bot.options import Option
from bot.team.lookup import ManagedTeam
from bot.words import FLAG, count, listing, marked_name, money, opponents, player_data
from game.errors import Problem
from game.managers import Picks
from game.records import Chip, Player, Position
from game.seasons import LAST_GAMEWEEK
from game.snapshot import HORIZON
from game.squads import STARTERS
from game.teams import Team
from strategy.plans import Question, Step, question_for

WeeksOption = Annotated[int, Option("How many gameweeks to plan for", 1, HORIZON)]
KeepOption = Annotated[list[Player] | None, Option("Players not to sell, with commas between")]
AvoidOption = Annotated[list[Player] | None, Option("Players not to have: sold now if you own them")]
ForceOption = Annotated[list[Player] | None, Option("Players to buy now and keep")]
ChipOption = Annotated[Literal["bench boost", "triple captain", "free hit"] | None, Option("A chip to plan around")]
ChipWeekOption = Annotated[int | None, Option("That chip's gameweek (default: the first it can be)", 1, LAST_GAMEWEEK)]


def ask_about(context: Context, team: Team, weeks: int = HORIZON, chips: dict[int, Chip] | None = None) -> Question:
    """It reaches further than `weeks` if a chip needs it to."""
    gameweeks = context.horizon[: max([weeks, *(context.horizon.index(week) + 1 for week in chips or ())])]
    return replace(question_for(team, context.snapshot, context.forecast.points, gameweeks), chips=chips or {})


def chip_to_plan_around(
    context: Context, team: Team, name: str | None, gameweek: int | None, *, taken: bool = False
) -> dict[int, Chip]:
    """`taken` says that another chip is being played in the coming gameweek."""
    if name is None:
        if gameweek:
            raise Problem("chip_week needs chip: as well, to say which chip.")
        return {}
    chip, horizon = Chip[name.upper().replace(" ", "_")], context.horizon
    gameweek = gameweek or horizon[0] + (taken or chip == Chip.FREE_HIT)
    if taken and gameweek == horizon[0]:
        raise Problem(f"Only one chip can be played in a gameweek, so the {chip.label} needs a later chip_week.")
    if gameweek not in horizon:
        raise Problem(f"chip_week must be from {horizon[0]} to {horizon[-1]}, the gameweeks that are forecast.")
    if not team.can_play(chip, context.snapshot.chips, gameweek):
        raise Problem(f"This team has no {chip.label} to play in gameweek {gameweek}. /chips lists those it holds.")
    if chip == Chip.FREE_HIT and gameweek == horizon[0]:
        raise Problem("For a Free Hit this week, use /wildcard mode:free hit.")
    return {gameweek: chip}


def elements_of(*lists: Iterable[Player] | None) -> frozenset[int]:
    return frozenset(player.element for players in lists for player in players or ())


def names(context: Context, elements: Iterable[int]) -> str:
    return listing([context.snapshot.players[element].name for element in elements])


def span(gameweeks: Sequence[int]) -> str:
    return f"in gameweek {gameweeks[0]}" if len(gameweeks) == 1 else f"over gameweeks {gameweeks[0]} to {gameweeks[-1]}"


def means(team: Team) -> str:
    return f"{count(team.free_transfers, 'free transfer')} and {money(team.bank)} in the bank"


def hidden_moves_note(context: Context, managed: ManagedTeam) -> str:
    stated = managed.stated
    if not stated:
        return (
            "FPL hides this week's moves until the deadline, so this is the team as it was at the last one."
            " Made some? Tell me, like this: /transfers sold:Saka bought:Foden bank:0.5"
        )
    told = [f"{names(context, stated.sold)} out for {names(context, stated.bought)}"] * bool(stated.sold)
    told += [] if stated.bank is None else [f"{money(stated.bank)} in the bank"]
    told += [] if stated.free_transfers is None else [f"{count(stated.free_transfers, 'free transfer')} left"]
    kept = " It is remembered until then; /transfers reset:true forgets it." * bool(managed.link)
    return f"As you stated: {'; '.join(told)}. FPL hides this week's moves until the deadline.{kept}"


def no_squad_card(title: str, managed: ManagedTeam) -> Card:
    return Card(
        title,
        f"FPL shows no squad for {managed.entry.name} until its first deadline. /wildcard drafts one.",
        buttons=[Button("Draft a squad", "/wildcard mode:draft")],
        data={**managed.data, "squad": []},
        warnings=managed.warnings,
    )


def armband_line(context: Context, picks: Picks) -> Line:
    captain, vice_captain = (names(context, [element]) for element in (picks.captain, picks.vice_captain))
    return ("Captain ", Strong(captain), f", with {vice_captain} as vice-captain.")


def eleven_lines(context: Context, picks: Picks) -> list[Line]:
    rows, bench = _rows(context, picks)
    groups = {**{row[0].position.name: row for row in rows}, "Bench": bench}
    return [(Strong(label), f" {', '.join(map(marked_name, players))}") for label, players in groups.items()]


def pitch(context: Context, question: Question, picks: Picks, title: str) -> Chart:
    badges = {picks.captain: "C", picks.vice_captain: "V"}

    def shirts(players: list[Player]) -> tuple[Shirt, ...]:
        return tuple(
            Shirt(
                marked_name(player) if player.element in badges else player.name,
                f"{question.xp[picks.gameweek][player.element]:.1f}",
                opponents(context.snapshot, player.club, picks.gameweek),
                badges.get(player.element, FLAG * player.flagged),
            )
            for player in players
        )

    rows, bench = _rows(context, picks)
    shape = "-".join(str(len(row)) for row in rows[1:])
    description = f"The eleven in a {shape} and the bench, with expected points for gameweek {picks.gameweek}."
    return Chart(draw_pitch, (title, tuple(map(shirts, rows)), shirts(bench)), description)


def squad_data(context: Context, question: Question, picks: Picks) -> dict[str, Any]:
    """The eleven come first in `squad`, and then the bench in order."""
    squad = dict(zip(picks.elements, _players_data(context, question, picks.elements, picks.gameweek), strict=True))
    return {
        "gameweek": picks.gameweek,
        "squad": [data | {"starts": place < STARTERS} for place, data in enumerate(squad.values())],
        "captain": squad[picks.captain],
        "vice_captain": squad[picks.vice_captain],
    }


def moves_data(context: Context, question: Question, step: Step) -> dict[str, Any]:
    """`free_transfers` is before the moves, and `bank` after them."""
    picks = step.picks
    return {
        "free_transfers": step.free_transfers,
        "sell": _players_data(context, question, step.sell, picks.gameweek),
        "buy": _players_data(context, question, step.buy, picks.gameweek),
        "hit_cost": picks.hit_cost,
        "bank": picks.bank / 10,
        "chip": picks.chip,
        "xp": round(step.points, 2),
        **squad_data(context, question, picks),
    }


def _players_data(context: Context, question: Question, elements: Iterable[int], gameweek: int) -> list[dict[str, Any]]:
    snapshot, selling = context.snapshot, question.team.selling_prices(question.players)
    return [
        player_data(snapshot.players[e], snapshot, xp=round(question.xp[gameweek][e], 2))
        | ({"selling_price": selling[e] / 10} if e in selling else {})
        for e in elements
    ]


def _rows(context: Context, picks: Picks) -> tuple[list[list[Player]], list[Player]]:
    squad = [context.snapshot.players[element] for element in picks.elements]
    return [[p for p in squad[:STARTERS] if p.position == position] for position in Position], squad[STARTERS:]
