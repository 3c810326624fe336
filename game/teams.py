"""A team between two deadlines, rebuilt from what FPL publishes: its squad, money, free transfers and chips."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from game.managers import GameweekResult, TeamRecord, Transfer
from game.records import Chip, ChipWindow, Player
from game.squads import BUDGET, MOST_FREE_TRANSFERS, selling_price

UNLIMITED_CHIPS = (Chip.WILDCARD, Chip.FREE_HIT)
# Gameweeks for which FPL gave everyone the most free transfers. The API does not announce them.
_TOP_UPS = {("2025-26", 16)}


@dataclass(frozen=True)
class Team:
    """With no players, it is a team that has yet to be picked."""

    paid: dict[int, int] = field(default_factory=dict)  # By element.
    bank: int = BUDGET
    free_transfers: int = 0
    chips_played: dict[int, Chip] = field(default_factory=dict)  # By gameweek.

    def selling_prices(self, players: Mapping[int, Player]) -> dict[int, int]:
        return {element: selling_price(paid, players[element].price) for element, paid in self.paid.items()}

    def budget(self, players: Mapping[int, Player]) -> int:
        """What there would be to spend after selling everyone."""
        return self.bank + sum(self.selling_prices(players).values())

    def with_squad(self, squad: Iterable[int], players: Mapping[int, Player]) -> "Team":
        """After selling and buying at today's prices, and using free transfers for it."""
        paid = {element: self.paid.get(element, players[element].price) for element in squad}
        moved = replace(self, paid=paid, free_transfers=max(0, self.free_transfers - len(paid.keys() - self.paid)))
        return replace(moved, bank=self.budget(players) - sum(moved.selling_prices(players).values()))

    def chips_held(self, windows: Iterable[ChipWindow], gameweek: int) -> list[ChipWindow]:
        """The windows, open now or later, whose chip has not been played."""
        return [
            window
            for window in windows
            if window.last >= gameweek
            and not any(
                chip == window.chip and window.first <= week <= window.last for week, chip in self.chips_played.items()
            )
        ]

    def can_play(self, chip: Chip, windows: Iterable[ChipWindow], gameweek: int) -> bool:
        if chip == Chip.FREE_HIT and self.chips_played.get(gameweek - 1) == chip:
            return False
        return any(window.chip == chip and window.first <= gameweek for window in self.chips_held(windows, gameweek))


def is_topped_up(season: str, gameweek: int) -> bool:
    return (season, gameweek) in _TOP_UPS


def free_transfers_after(season: str, gameweek: int, free: int, used: int, chip: Chip | None) -> int:
    """How many there are for the next gameweek."""
    if is_topped_up(season, gameweek + 1):
        return MOST_FREE_TRANSFERS
    if chip in UNLIMITED_CHIPS:
        return max(1, free)
    return min(MOST_FREE_TRANSFERS, max(0, free - used) + 1)


def free_transfers(season: str, results: Sequence[GameweekResult], gameweek: int) -> int:
    """How many a team had for `gameweek`. A week that FPL has not published counts as one without transfers."""
    by_gameweek, free = {result.gameweek: result for result in results}, 0
    for week in range(results[0].gameweek, gameweek):
        used, chip = (result.transfers, result.chip) if (result := by_gameweek.get(week)) else (0, None)
        free = free_transfers_after(season, week, free, used, chip)
    return free


def prices_paid(results: Iterable[GameweekResult], transfers: Iterable[Transfer]) -> dict[int, int]:
    """By element, the latest price paid for each player ever transferred in, other than on a Free Hit."""
    lasting = {result.gameweek for result in results if result.chip != Chip.FREE_HIT}
    return {move.bought: move.bought_for for move in transfers if move.gameweek in lasting}


def rebuild(record: TeamRecord, season: str, players: Mapping[int, Player], gameweek: int) -> Team:
    """The team as it comes to `gameweek`, before any moves for it."""
    if record.picks is None:
        return Team()
    known = record.opening_prices | prices_paid(record.results, record.transfers)
    return Team(
        paid={e: known.get(e, players[e].price - players[e].price_rise) for e in record.picks.elements},
        bank=record.picks.bank,
        free_transfers=free_transfers(season, record.results, gameweek),
        chips_played={result.gameweek: result.chip for result in record.results if result.chip},
    )
