"""FPL's bootstrap and fixture list, read into a snapshot. Only the fields that are used are required."""

from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from typing import Any

from game.records import Chip, ChipWindow, Club, Fixture, Gameweek, Month, Player, Position, Status, Tally, Totals
from game.seasons import season_starting
from game.snapshot import Snapshot

Json = Mapping[str, Any]
_KEPT_TALLIES = {"goals_scored", "assists", "own_goals", "red_cards", "bonus"}
_POSITIONS, _STATUSES = set(Position), set(Status)
_POSTPONED = datetime.max.replace(tzinfo=UTC)


def read_snapshot(bootstrap: Json, fixtures: Iterable[Json], now: datetime) -> Snapshot:
    """The game at `now`. Results dated later are left out."""
    codes = _club_codes(bootstrap)
    return read_game(bootstrap, [read_fixture(row, codes) for row in fixtures], now)


def read_game(bootstrap: Json, fixtures: Iterable[Fixture], now: datetime) -> Snapshot:
    """The same, for fixtures that come from elsewhere."""
    codes = _club_codes(bootstrap)
    gameweeks = [_gameweek(event) for event in bootstrap["events"]]
    # FPL has added a position (club managers) in mid-season before.
    players = [_player(row, codes) for row in bootstrap["elements"] if row["element_type"] in _POSITIONS]
    matches = sorted(fixtures, key=lambda match: (match.kickoff or _POSTPONED, match.id))
    if not (gameweeks and players and matches):
        raise ValueError("no gameweeks, players or fixtures")
    return Snapshot(
        season=season_starting(gameweeks[0].deadline.year),
        taken_at=now,
        players={player.element: player for player in players},
        clubs={team["code"]: Club(team["code"], team["name"], team["short_name"]) for team in bootstrap["teams"]},
        gameweeks={week.number: week for week in gameweeks},
        fixtures=tuple(matches),
        managers=bootstrap.get("total_players") or 0,
        chips=tuple(
            ChipWindow(Chip(chip["name"]), chip["start_event"], chip["stop_event"])
            for chip in bootstrap.get("chips", [])
            if chip["name"] in set(Chip)
        ),
        # The first phase is the whole season.
        months=tuple(Month(p["name"], p["start_event"], p["stop_event"]) for p in bootstrap.get("phases", [])[1:]),
    ).as_of(now)


def read_fixture(row: Json, club_codes: Mapping[int, int]) -> Fixture:
    settled = bool(row["finished"])
    return Fixture(
        id=row["id"],
        home=club_codes[row["team_h"]],
        away=club_codes[row["team_a"]],
        gameweek=row["event"],
        kickoff=_time(row["kickoff_time"]),
        started=bool(row["started"]),
        ended=settled or bool(row.get("finished_provisional")),
        settled=settled,
        minutes=row.get("minutes") or 0,
        home_goals=row["team_h_score"],
        away_goals=row["team_a_score"],
        tallies=tuple(
            Tally(stat["identifier"], item["element"], item["value"], side == "h")
            for stat in row.get("stats", [])
            if stat.get("identifier") in _KEPT_TALLIES or (stat.get("identifier") == "bps" and not settled)
            for side in "ha"
            for item in stat[side]
        ),
    )


def _club_codes(bootstrap: Json) -> dict[int, int]:
    return {team["id"]: team["code"] for team in bootstrap["teams"]}


def _gameweek(event: Json) -> Gameweek:
    return Gameweek(
        number=event["id"],
        deadline=datetime.fromisoformat(event["deadline_time"]),
        final=event["finished"] and event["data_checked"],
        current=event["is_current"],
        average=event.get("average_entry_score") or 0,
    )


def _player(row: Json, club_codes: Mapping[int, int]) -> Player:
    pressure = row.get("price_change_percent")
    return Player(
        element=row["id"],
        code=row["code"],
        name=row["web_name"],
        club=club_codes[row["team"]],
        position=Position(row["element_type"]),
        price=row["now_cost"],
        full_name=f"{row['first_name']} {row['second_name']}",
        known_name=row.get("known_name") or "",
        price_rise=row.get("cost_change_start") or 0,
        price_change=row.get("cost_change_event") or 0,
        price_pressure=float(pressure) if pressure else None,
        ownership=float(row["selected_by_percent"]),
        transfers_in=row.get("transfers_in_event") or 0,
        transfers_out=row.get("transfers_out_event") or 0,
        status=Status(row["status"]) if row["status"] in _STATUSES else Status.INELIGIBLE,
        chance=row.get("chance_of_playing_next_round"),
        news=row.get("news") or "",
        news_added=_time(row.get("news_added")),
        penalty_order=row.get("penalties_order"),
        fpl_xp=float(row.get("ep_next") or 0),
        totals=Totals(
            points=row["total_points"],
            minutes=row["minutes"],
            starts=row.get("starts") or 0,
            goals=row["goals_scored"],
            assists=row["assists"],
            expected_goals=float(row.get("expected_goals") or 0),
            expected_assists=float(row.get("expected_assists") or 0),
        ),
    )


def _time(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text) if text else None
