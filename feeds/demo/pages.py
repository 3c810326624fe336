"""A simulated season's game pages, in FPL's format, as they stand at a given moment."""

from collections import Counter
from datetime import datetime, timedelta
from itertools import groupby
from typing import Any

from feeds.demo.calendar import Booking
from feeds.demo.match import FULL_TIME
from feeds.demo.people import Footballer
from feeds.demo.season import MANAGERS, Season, timestamp
from game.records import Chip
from game.seasons import LAST_GAMEWEEK

Page = dict[str, Any]
AVERAGE_SCORE = 45
_TALLIES = ["goals_scored", "assists", "own_goals", "yellow_cards", "red_cards", "saves", "bonus", "bps"]
_TOTALS = ["total_points", "minutes", "starts", "goals_scored", "assists", "expected_goals", "expected_assists"]


def bootstrap(season: Season, now: datetime, last_season: Season | None = None) -> Page:
    calendar = season.calendar
    current, final = calendar.current(now), calendar.last_final(now)
    totals = last_season.totals(LAST_GAMEWEEK) if last_season and not current else season.totals(final)
    market, last_deadline = season.market(min(final + 1, LAST_GAMEWEEK)), season.market(max(current, 1))
    months = [
        (name, list(weeks)) for name, weeks in groupby(calendar.gameweeks, lambda w: f"{calendar.deadline(w):%B}")
    ]
    return {
        "total_players": MANAGERS,
        "events": [
            {
                "id": week,
                "deadline_time": timestamp(calendar.deadline(week, now)),
                "finished": week <= final,
                "data_checked": week <= final,
                "is_current": week == current,
                "is_next": week == current + 1,
                "average_entry_score": AVERAGE_SCORE * (week <= final),
            }
            for week in calendar.gameweeks
        ],
        "teams": [
            {"id": season.club_ids[club.code], "code": club.code, "name": club.name, "short_name": club.short_name}
            for club in season.clubs
        ],
        "chips": [
            {"name": chip, "start_event": max(first, 1 + (chip in (Chip.WILDCARD, Chip.FREE_HIT))), "stop_event": last}
            for chip in Chip
            for first, last in ((1, 19), (20, LAST_GAMEWEEK))
        ],
        "phases": [
            {"name": name, "start_event": weeks[0], "stop_event": weeks[-1]}
            for name, weeks in [("Overall", list(calendar.gameweeks)), *months]
        ],
        "elements": [
            _element(season, player, market[player], totals.get(player, Counter()), final or LAST_GAMEWEEK)
            | {"cost_change_event": market[player]["value"] - last_deadline[player]["value"]}
            | _news(season, player, now)
            for player in season.elements
        ],
    }


def fixtures(season: Season, now: datetime) -> list[Page]:
    return [_fixture(season, booking, now) for booking in season.calendar.bookings]


def summary(season: Season, element: int, now: datetime) -> Page:
    player, blank = season.players[element], blank_line(season)
    played = [b for b in season.calendar.bookings if player.club in (b.home, b.away) and b.minute(now) == FULL_TIME]
    return {"history": [season.row(player, booking, blank) for booking in played]}


def live(season: Season, gameweek: int, now: datetime) -> Page:
    if gameweek > season.calendar.current(now):
        return {"elements": []}
    blank = blank_line(season)
    return {
        "elements": [
            {
                "id": season.elements[player],
                "stats": {stat: sum(line.get(stat, 0) for line in matches.values()) for stat in blank},
                "explain": [
                    {
                        "fixture": booking.id,
                        "stats": [{"identifier": s, "value": line.get(s, 0)} for s in ("minutes", "bonus")],
                    }
                    for booking, line in matches.items()
                ],
            }
            for player, matches in season.lines(gameweek, now).items()
        ]
    }


def blank_line(season: Season) -> dict[str, float]:
    any_line = next(iter(season.match(season.calendar.bookings[0]).lines(FULL_TIME).values()))
    return dict.fromkeys(any_line, 0)


def _element(season: Season, player: Footballer, market: dict[str, int], totals: Counter[str], weeks: int) -> Page:
    return {
        "id": season.elements[player],
        "code": player.code,
        "web_name": player.surname,
        "first_name": player.given_name,
        "second_name": player.surname,
        "team": season.club_ids[player.club],
        "team_code": player.club,
        "element_type": int(player.position),
        "now_cost": market["value"],
        "cost_change_start": market["value"] - player.price,
        "price_change_percent": f"{(market['transfers_in'] - market['transfers_out']) / 80:.1f}",
        "selected_by_percent": f"{100 * market['selected'] / MANAGERS:.1f}",
        "transfers_in_event": market["transfers_in"],
        "transfers_out_event": market["transfers_out"],
        "penalties_order": 1 if player.takes_penalties else None,
        "ep_next": f"{totals['total_points'] / weeks:.1f}",
        **{stat: totals[stat] for stat in _TOTALS},
    }


def _news(season: Season, player: Footballer, now: datetime) -> Page:
    absence = season.absence(player, now)
    if absence is None:
        return {"status": "a", "chance_of_playing_next_round": None, "news": "", "news_added": None}
    if absence.departed:
        status, chance, news = "u", 0, "Has joined a club abroad"
    elif absence.end - now < timedelta(days=4):
        status, chance, news = "d", 75, "Knock - 75% chance of playing"
    else:
        status, chance, news = "i", 0, f"Hamstring injury - Expected back {absence.end:%d %b}"
    return {
        "status": status,
        "chance_of_playing_next_round": chance,
        "news": news,
        "news_added": timestamp(absence.start),
    }


def _fixture(season: Season, booking: Booking, now: datetime) -> Page:
    shown, minute, started = season.calendar.as_shown(booking, now), booking.minute(now), booking.kickoff <= now
    lines = season.match(booking).lines(minute) if started else {}
    sides = {"h": booking.home, "a": booking.away}
    return {
        "id": booking.id,
        "event": shown and shown.gameweek,
        "kickoff_time": shown and timestamp(shown.kickoff),
        "started": shown and started,
        "finished_provisional": minute == FULL_TIME,
        "finished": season.calendar.final_at(booking.gameweek) <= now,
        "minutes": minute,
        **{f"team_{side}": season.club_ids[club] for side, club in sides.items()},
        **{
            f"team_{side}_score": len(season.match(booking).goals_for(club, minute)) if started else None
            for side, club in sides.items()
        },
        "stats": [
            {"identifier": stat}
            | {
                side: [
                    {"element": season.elements[player], "value": line[stat]}
                    for player, line in lines.items()
                    if player.club == club and line[stat]
                ]
                for side, club in sides.items()
            }
            for stat in (_TALLIES if started else [])
        ],
    }
