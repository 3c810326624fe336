"""/live: the gameweek's scores, scorers and bonus."""

from collections.abc import Mapping
from typing import Any

from bot.cards import Button, Card, Line, Section, Strong, When
from bot.command import command
from bot.context import Context
from bot.league.cards import GameweekOption, element_data, player_name, stage_words
from game.errors import Problem
from game.live import Stage, bonus_in, latest_gameweek, score_of, stage_of, tally_of
from game.records import Fixture
from game.snapshot import Snapshot

_STATS = {"goals_scored": "Goals", "own_goals": "Own goal", "assists": "Assists", "red_cards": "Sent off"}


@command("live", "Scores, scorers and bonus in this gameweek's matches")
async def live(context: Context, gameweek: GameweekOption = None) -> Card:
    snapshot, closed = context.snapshot, context.snapshot.current_gameweek(context.now)
    number = gameweek or (closed.number if closed else latest_gameweek(snapshot) + 1)
    if not (matches := snapshot.fixtures_in(number)):
        raise Problem(f"Gameweek {number} has no matches.")
    stage, waiting = stage_of(snapshot, number), [match for match in matches if not match.started]
    begun = sorted((match for match in matches if match.started), key=lambda match: match.ended)
    return Card(
        f"Gameweek {number} scores",
        stage_words(snapshot, number, stage) if begun else "No match has kicked off yet.",
        [
            *(Section("", _report(snapshot, match)) for match in begun),
            Section("To come", [(f"{_sides(snapshot, m, 'v')}: ", When(m.kickoff)) for m in waiting if m.kickoff]),
        ],
        ["Bonus is projected until FPL confirms it."] * any(not match.settled for match in begun),
        buttons=[Button("Refresh", "/live")] * (stage != Stage.FINAL and not gameweek),
        data={"fixtures": [_data(snapshot, match) for match in matches], "gameweek": number, "state": stage},
    )


def scoreline(snapshot: Snapshot, match: Fixture, score: tuple[int, int]) -> str:
    return _sides(snapshot, match, f"{score[0]}–{score[1]}")


def _sides(snapshot: Snapshot, match: Fixture, between: str) -> str:
    return f"{snapshot.clubs[match.home].name} {between} {snapshot.clubs[match.away].name}"


def _report(snapshot: Snapshot, match: Fixture) -> list[Line]:
    def names(counts: Mapping[int, int]) -> str:
        return ", ".join(player_name(snapshot, element) + f" ×{n}" * (n > 1) for element, n in counts.items())

    lines: list[Line] = [
        (Strong(scoreline(snapshot, match, score_of(match))), " FT" if match.ended else f" {match.minutes}'")
    ]
    if events := [f"{label}: {names(tally)}." for stat, label in _STATS.items() if (tally := tally_of(match, stat))]:
        lines.append(" ".join(events))
    if bonus := bonus_in(match):
        lines.append(f"Bonus: {', '.join(f'{player_name(snapshot, e)} {n}' for e, n in bonus.items())}.")
    return lines


def _data(snapshot: Snapshot, match: Fixture) -> dict[str, Any]:
    tallies = {stat: dict(tally_of(match, stat)) for stat in _STATS} | {"bonus": bonus_in(match)}
    home_goals, away_goals = score_of(match) if match.started else (None, None)
    return {
        "fixture": match.id,
        "home": snapshot.clubs[match.home].short_name,
        "away": snapshot.clubs[match.away].short_name,
        "home_goals": home_goals,
        "away_goals": away_goals,
        "kickoff": match.kickoff,
        "minutes": match.minutes,
        "ended": match.ended,
    } | {stat: [element_data(snapshot, e, value=n) for e, n in tally.items()] for stat, tally in tallies.items()}
