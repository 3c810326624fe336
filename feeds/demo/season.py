"""One simulated season: who is in it, their injuries, their matches and the transfer market."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random

from feeds.demo.calendar import Booking, Calendar
from feeds.demo.match import FULL_TIME, Line, Match
from feeds.demo.people import CLUBS, Footballer
from game.seasons import season_starting

MANAGERS = 1_000_000
_SETTLED_CLUBS = 19  # The rest take turns to be promoted.


@dataclass(frozen=True)
class Absence:
    start: datetime
    end: datetime
    departed: bool = False


class Season:
    def __init__(self, year: int, everyone: list[Footballer], seed: int) -> None:
        self.name = season_starting(year)
        self.seed = f"{seed}/{year}"
        dice = Random(self.seed)
        clubs = [*CLUBS[:_SETTLED_CLUBS], CLUBS[_SETTLED_CLUBS + year % (len(CLUBS) - _SETTLED_CLUBS)]]
        self.clubs = dice.sample(clubs, len(clubs))
        self.club_ids = {club.code: number for number, club in enumerate(self.clubs, 1)}
        players = [player for player in everyone if player.club in self.club_ids]
        self.players = dict(enumerate(dice.sample(players, len(players)), 1))
        self.elements = {player: element for element, player in self.players.items()}
        self.calendar = Calendar(year, list(self.club_ids))
        self._squads = {club: [player for player in players if player.club == club] for club in self.club_ids}
        self._absences = {player: self._misfortunes(player, dice) for player in players}
        self._matches: dict[int, Match] = {}
        self._markets: list[dict[Footballer, dict[str, int]]] = []
        self._totals: list[dict[Footballer, Counter[str]]] = [{player: Counter() for player in players}]

    def absence(self, player: Footballer, now: datetime) -> Absence | None:
        return next((spell for spell in self._absences[player] if spell.start <= now < spell.end), None)

    def match(self, booking: Booking) -> Match:
        if booking.id not in self._matches:
            fit = {
                club: [player for player in self._squads[club] if not self.absence(player, booking.kickoff)]
                for club in (booking.home, booking.away)
            }
            self._matches[booking.id] = Match(booking.home, booking.away, fit, Random(f"{self.seed}/{booking.id}"))
        return self._matches[booking.id]

    def lines(self, gameweek: int, now: datetime) -> dict[Footballer, dict[Booking, Line]]:
        """For each player, his stat line so far in each match of his club. It is empty if he has not played."""
        lines: dict[Footballer, dict[Booking, Line]] = {player: {} for player in self.elements}
        for booking in self.calendar.bookings:
            if booking.gameweek == gameweek:
                played = self.match(booking).lines(booking.minute(now))
                for player in self._squads[booking.home] + self._squads[booking.away]:
                    lines[player][booking] = played.get(player, {})
        return lines

    def totals(self, gameweek: int) -> dict[Footballer, Counter[str]]:
        """Everyone's stats up to the end of a gameweek."""
        while (week := len(self._totals)) <= gameweek:
            totals = {player: total.copy() for player, total in self._totals[-1].items()}
            for player, matches in self.lines(week, self.calendar.final_at(week)).items():
                for line in matches.values():
                    totals[player].update(line)
            self._totals.append(totals)
        return self._totals[gameweek]

    def market(self, gameweek: int) -> dict[Footballer, dict[str, int]]:
        """Prices, owners and transfers at a gameweek's deadline. The crowd chases last week's points."""
        if not self._markets:
            self._markets.append({player: _opening_market(player) for player in self.elements})
        while (week := len(self._markets)) < gameweek:
            after, before, deadline = self.totals(week), self.totals(week - 1), self.calendar.deadline(week + 1)
            market = {}
            for player, last in self._markets[-1].items():
                points = after[player]["total_points"] - before[player]["total_points"]
                bought = max(0, points - 1) * (MANAGERS // 2 - last["selected"]) // 700
                sold = int(last["selected"] * (0.3 if self.absence(player, deadline) else 0.08))
                change = (bought - sold > 5000) - (sold - bought > 9000)
                market[player] = {
                    "value": last["value"] + change,
                    "selected": last["selected"] + bought - sold,
                    "transfers_in": bought,
                    "transfers_out": sold,
                }
            self._markets.append(market)
        return self._markets[gameweek - 1]

    def row(self, player: Footballer, booking: Booking, blank: Line) -> dict[str, object]:
        """A played match as a row of a player's summary, or of the archive."""
        match, home = self.match(booking), player.club == booking.home
        return {
            "element": self.elements[player],
            "fixture": booking.id,
            "round": booking.gameweek,
            "kickoff_time": timestamp(booking.kickoff),
            "was_home": home,
            "opponent_team": self.club_ids[booking.away if home else booking.home],
            "team_h_score": len(match.goals_for(booking.home, FULL_TIME)),
            "team_a_score": len(match.goals_for(booking.away, FULL_TIME)),
            **match.lines(FULL_TIME).get(player, blank),
            **self.market(booking.gameweek)[player],
        }

    def _misfortunes(self, player: Footballer, dice: Random) -> list[Absence]:
        def some_day(last: int) -> datetime:
            return self.calendar.deadline(1) + timedelta(days=dice.uniform(-10, last))

        starts = [some_day(260) for _ in range(dice.choice([0, 1, 1, 2]))]
        injuries = [Absence(start, start + timedelta(days=3 + dice.expovariate(1 / 18))) for start in starts]
        if player.standing < 0 and dice.random() < 0.1:
            return [Absence(some_day(20), self.calendar.deadline(1) + timedelta(days=365), departed=True), *injuries]
        return injuries


def timestamp(moment: datetime) -> str:
    return moment.strftime("%Y-%m-%dT%H:%M:%SZ")


def _opening_market(player: Footballer) -> dict[str, int]:
    owners = min(MANAGERS // 3, 500 + 90 * (player.price - 40) ** 2 + 25_000 * (player.standing > 0))
    return {"value": player.price, "selected": owners, "transfers_in": 0, "transfers_out": 0}
