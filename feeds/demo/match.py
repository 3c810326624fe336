"""One simulated match: its incidents, and everyone's stat line at any minute."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from random import Random

import numpy as np

from feeds.demo.people import ROLES, Footballer, club_strength
from game.records import Position
from game.scoring import LONG_PLAY, Rules, bonus_points, defensive_actions, score

FULL_TIME = 90
REVIEW_MINUTES = 4
Line = dict[str, float]
_COUNTS = ["goals_scored", "assists", "own_goals", "yellow_cards", "red_cards", "penalties_saved", "penalties_missed"]


@dataclass(frozen=True)
class Incident:
    stat: str
    player: Footballer
    minute: int
    overturned: bool = False  # It stands for a few minutes, until the review.


@dataclass
class Spell:
    on: int
    off: int
    output: Line  # Stats that build up steadily, per 90 minutes.


class Match:
    def __init__(self, home: int, away: int, fit: dict[int, list[Footballer]], dice: Random) -> None:
        self.home, self.away = home, away
        self.incidents: list[Incident] = []
        self._spells: dict[Footballer, Spell] = {}
        self._dice = dice
        threat = {
            club: edge * club_strength(club) / club_strength(other) ** 0.8
            for club, other, edge in ((home, away, 1.55), (away, home, 1.25))
        }
        for club, other in ((home, away), (away, home)):
            self._field(fit[club], threat[club], threat[other])
        for club, other in ((home, away), (away, home)):
            for minute in range(1, FULL_TIME):
                if dice.random() < threat[club] / FULL_TIME:
                    self._goal(club, other, minute)

    def goals_for(self, club: int, minute: int) -> list[Incident]:
        return [
            incident
            for incident in self._standing(minute)
            if incident.stat == ("goals_scored" if incident.player.club == club else "own_goals")
        ]

    def lines(self, minute: int) -> dict[Footballer, Line]:
        """FPL's stats for those who have played so far, projected bonus included."""
        return self._final if minute >= FULL_TIME else self._lines(minute)

    @cached_property
    def _final(self) -> dict[Footballer, Line]:
        return self._lines(FULL_TIME)

    def _field(self, squad: list[Footballer], threat: float, danger: float) -> None:
        dice = self._dice
        for position, (_, starters, _, _) in ROLES.items():
            rivals = sorted((p for p in squad if p.position == position), key=lambda p: dice.gauss(-p.standing, 0.8))
            spells = dict.fromkeys(rivals[:starters], (0, FULL_TIME))
            if position != Position.GKP:
                for leaving, coming in zip(reversed(rivals[:starters]), rivals[starters:], strict=False):
                    if dice.random() < 0.6:
                        change = dice.randint(55, 85)
                        spells |= {leaving: (0, change), coming: (change, FULL_TIME)}
            for player, (on, off) in spells.items():
                if (luck := dice.random()) < 0.13 * (off - on) / FULL_TIME:
                    card = Incident("red_cards" if luck < 0.005 else "yellow_cards", player, dice.randint(on + 1, off))
                    self.incidents.append(card)
                    off = card.minute if card.stat == "red_cards" else off
                self._spells[player] = Spell(on, off, self._output(player, threat / 1.4, danger))

    def _output(self, player: Footballer, attack: float, danger: float) -> Line:
        def around(mean: float) -> float:
            return mean * self._dice.gammavariate(5, 0.2)

        goals, assists = around(player.goal_rate * attack), around(player.assist_rate * attack)
        return {
            "expected_goals": goals,
            "expected_assists": assists,
            "expected_goals_conceded": danger,
            "threat": around(90 * goals),
            "creativity": around(130 * assists),
            "saves": around(2 * danger) * (player.position == Position.GKP),
            "clearances_blocks_interceptions": around(0.8 * player.actions),
            "tackles": around(0.3 * player.actions),
            "recoveries": around(4),
        }

    def _goal(self, club: int, other: int, minute: int) -> None:
        def on_pitch(side: int) -> list[Footballer]:
            return [p for p, spell in self._spells.items() if p.club == side and spell.on < minute <= spell.off]

        dice, attackers = self._dice, on_pitch(club)
        if dice.random() < 0.04:
            self.incidents.append(Incident("own_goals", dice.choice(on_pitch(other)), minute))
            return
        overturned = dice.random() < 0.05 and minute + REVIEW_MINUTES < FULL_TIME
        (scorer,) = dice.choices(attackers, [p.goal_rate + 0.08 * p.takes_penalties for p in attackers])
        self.incidents.append(Incident("goals_scored", scorer, minute, overturned))
        if dice.random() < 0.88:
            (provider,) = dice.choices(attackers, [p.assist_rate * (p is not scorer) for p in attackers])
            self.incidents.append(Incident("assists", provider, minute, overturned))

    def _standing(self, minute: int) -> list[Incident]:
        return [
            incident
            for incident in self.incidents
            if incident.minute <= minute and not (incident.overturned and minute >= incident.minute + REVIEW_MINUTES)
        ]

    def _lines(self, minute: int) -> dict[Footballer, Line]:
        spells = {player: spell for player, spell in self._spells.items() if spell.on < minute}
        if not spells:
            return {}
        counts = Counter((incident.stat, incident.player) for incident in self._standing(minute))
        against = {self.home: self.goals_for(self.away, minute), self.away: self.goals_for(self.home, minute)}
        positions = np.array([player.position for player in spells])
        minutes = np.array([min(spell.off, minute) - spell.on for spell in spells.values()])
        stats = {stat: np.array([counts[stat, player] for player in spells]) for stat in _COUNTS}
        for stat in next(iter(spells.values())).output:
            so_far = np.array([spell.output[stat] for spell in spells.values()]) * minutes / FULL_TIME
            measured = stat.startswith("expected") or stat in ("threat", "creativity")
            stats[stat] = so_far.round(2) if measured else so_far.round().astype(int)
        conceded = np.array([sum(s.on < goal.minute <= s.off for goal in against[p.club]) for p, s in spells.items()])
        stats |= {
            "minutes": minutes,
            "starts": np.array([int(spell.on == 0) for spell in spells.values()]),
            "goals_conceded": conceded,
            "clean_sheets": ((conceded == 0) & (minutes >= LONG_PLAY)).astype(int),
            "defensive_contribution": defensive_actions(stats, positions),
        }
        earned = score(stats, positions, Rules())
        stats["bps"] = 4 * earned + stats["defensive_contribution"] // 2 + (stats["creativity"] // 8).astype(int)
        stats["influence"] = np.maximum(0, 1.1 * stats["bps"]).round(1)
        stats["bonus"] = bonus_points(stats["bps"])
        stats["total_points"] = earned + stats["bonus"]
        rows = zip(*(column.tolist() for column in stats.values()), strict=True)
        return {player: dict(zip(stats, row, strict=True)) for player, row in zip(spells, rows, strict=True)}
