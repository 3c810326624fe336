"""/topscorers: who will score the most goals."""

from typing import Annotated, Any, Literal

from bot.cards import Card, Chart, Line, Section, Strong, Table
from bot.charts.scorers import draw_scorers
from bot.command import command
from bot.context import Context
from bot.options import Option
from bot.rankings import ClubOption, PositionOption, by_chance_of_scoring, by_season_goals, matching, top
from bot.words import count, flag_notes, listing, marked_name, opponents, opponents_in_words, percent, player_data
from game.records import Player

SHOWN, CONTENDERS_SHOWN = 15, 5
_OUTSIDE_CHANCE = 0.005
_KEY = "Now: goals so far. Final: projected total."
_CHANCE_KEY = "GW: chance of scoring this gameweek."


def scorers_table(context: Context, players: list[Player]) -> Table:
    """Goals so far, the projected total and the chance of scoring in the coming gameweek."""
    columns = _columns(context, players)
    return _table({name: columns[name] for name in ("Player", "", "Now", "Final", "GW")})


@command("topscorers", "The projected top scorers of the season or the coming gameweek")
async def topscorers(
    context: Context,
    period: Annotated[Literal["season", "gameweek"], Option("What to rank by (default: season)")] = "season",
    position: PositionOption = None,
    club: ClubOption = None,
) -> Card:
    players, moves = matching(context, position, club), await _moves(context)
    among = " ".join(chosen.name for chosen in (club, position) if chosen)
    if period == "gameweek":
        return _gameweek_card(context, top(by_chance_of_scoring(context, players), SHOWN), moves, among)
    return _season_card(context, top(by_season_goals(context, players), SHOWN), moves, among)


def _gameweek_card(context: Context, players: list[Player], moves: dict[int, float], among: str) -> Card:
    snapshot, gameweek, best = context.snapshot, context.gameweek.number, players[0]
    columns = _columns(context, players) | {"Match": [opponents(snapshot, p.club, gameweek) for p in players]}
    fixture = opponents_in_words(snapshot, best.club, gameweek)
    return Card(
        _title(f"Top scorers for gameweek {gameweek}", among),
        (Strong(best.name), f" is likeliest to score, at {percent(_chance(context, best))}, {fixture}."),
        [Section("", _table({name: columns[name] for name in ("Player", "Match", "GW", "Now", "Final")}))],
        [f"{_CHANCE_KEY} {_KEY}", *flag_notes(players)],
        data={"players": [_data(context, player, moves) for player in players], "gameweek": gameweek},
    )


def _season_card(context: Context, players: list[Player], moves: dict[int, float], among: str) -> Card:
    snapshot, scorers, columns = context.snapshot, context.forecast.scorers, _columns(context, players)
    sections, notes = [Section("", _table({"Player": columns["Player"], "": columns[""], "Goals": columns["Now"]}))], []
    if not _season_is_over(context):
        shown, key = ["Player", "Now", "Final", "Range"], [_KEY, "Range: where he ends four times in five."]
        if moves:
            columns["+/-"] = [_signed(moves.get(player.element, 0)) for player in players]
            shown, key = [*shown, "+/-"], [*key, "+/-: the change in Final since the last deadline."]
        else:
            shown.insert(1, "")
        if snapshot.next_gameweek(context.now):
            shown, key = [*shown, "GW"], [*key, _CHANCE_KEY]
        contenders = sorted(players, key=lambda player: -scorers[player.element].golden_boot)[:CONTENDERS_SHOWN]
        odds = [
            f"{p.name} {percent(c)}" for p in contenders if (c := scorers[p.element].golden_boot) >= _OUTSIDE_CHANCE
        ]
        sections = [
            Section("", _table({name: columns[name] for name in shown})),
            Section("Chance to win or share the Golden Boot", [", ".join(odds) + "."] * bool(odds)),
        ]
        notes = [" ".join(key), *flag_notes(players)]
    return Card(
        _title(f"Top scorers of {snapshot.season}", among),
        _season_verdict(context, players),
        sections,
        notes,
        Chart(
            draw_scorers, tuple((p.name, scorers[p.element]) for p in players), "Each player's goals and likely range"
        ),
        data={"players": [_data(context, player, moves) for player in players]},
    )


def _season_verdict(context: Context, players: list[Player]) -> Line:
    scorers, best = context.forecast.scorers, context.forecast.scorers[players[0].element]
    if not _season_is_over(context):
        return Strong(
            players[0].name
        ), f" is heading for {count(round(best.projected), 'goal')}, most likely {best.low} to {best.high}."
    level = [player.name for player in players if scorers[player.element].scored == best.scored]
    winners = sum(goals.golden_boot > 0.5 for goals in scorers.values())
    feat = "finished" if best.golden_boot < 0.5 else f"{'won' if winners == 1 else 'shared'} the Golden Boot"
    return Strong(listing(level)), f" {feat} with {count(best.scored, 'goal')}."


async def _moves(context: Context) -> dict[int, float]:
    """Each projection against what was said at the last deadline or, if the bot was not running, would have been."""
    last, scorers = context.snapshot.current_gameweek(context.now), context.forecast.scorers
    frozen = await context.app.records.frozen(context.snapshot.season, last.number) if last else {}
    moves = {element: goals.moved for element, goals in scorers.items() if goals.moved is not None}
    return moves | {e: scorers[e].projected - said.season_goals for e, said in frozen.items() if e in scorers}


def _columns(context: Context, players: list[Player]) -> dict[str, list[str]]:
    outlooks = [context.forecast.scorers[player.element] for player in players]
    return {
        "Player": [marked_name(player) for player in players],
        "": [context.snapshot.clubs[player.club].short_name for player in players],
        "Now": [str(goals.scored) for goals in outlooks],
        "Final": [f"{goals.projected:.1f}" for goals in outlooks],
        "Range": [f"{goals.low}-{goals.high}" for goals in outlooks],
        "GW": [percent(_chance(context, player)) for player in players],
    }


def _table(columns: dict[str, list[str]]) -> Table:
    align = "".join("<" if name in ("Player", "", "Match") else ">" for name in columns)
    return Table(list(columns), align, list(zip(*columns.values(), strict=True)))


def _data(context: Context, player: Player, moves: dict[int, float]) -> dict[str, Any]:
    goals = context.forecast.scorers[player.element]
    return player_data(player, context.snapshot, goals=goals.scored, season_goals=goals.projected) | {
        "low": goals.low,
        "high": goals.high,
        "p_golden_boot": goals.golden_boot,
        "movement": moves.get(player.element),
        "p_goal": _chance(context, player),
    }


def _chance(context: Context, player: Player) -> float:
    coming = context.snapshot.next_gameweek(context.now)
    return context.forecast.points.week(player.element, coming.number).p_goal if coming and not player.ruled_out else 0


def _season_is_over(context: Context) -> bool:
    return all(match.ended for match in context.snapshot.fixtures)


def _signed(move: float) -> str:
    return f"{move:+.1f}" if round(move, 1) else "="


def _title(title: str, among: str) -> str:
    return f"{title}: {among}" if among else title
