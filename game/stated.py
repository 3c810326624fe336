"""What a manager tells us that FPL hides until the deadline: this week's moves, the bank and free transfers."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from game.errors import Problem
from game.records import Player
from game.squads import MOST_FROM_A_CLUB
from game.teams import Team


@dataclass(frozen=True)
class Stated:
    """Holds for one gameweek. The bank and the free transfers are what is left after the moves."""

    gameweek: int
    sold: tuple[int, ...] = ()
    bought: tuple[int, ...] = ()
    bank: int | None = None
    free_transfers: int | None = None

    def __bool__(self) -> bool:
        return self != Stated(self.gameweek)

    def apply(self, team: Team, players: Mapping[int, Player]) -> Team:
        if any(e not in team.paid for e in self.sold) or any(e in team.paid for e in self.bought):
            return team  # They were stated against a squad that FPL has since replaced.
        moved = team.with_squad([*(e for e in team.paid if e not in self.sold), *self.bought], players)
        return replace(
            moved,
            bank=max(0, moved.bank) if self.bank is None else self.bank,  # Prices may have moved since.
            free_transfers=moved.free_transfers if self.free_transfers is None else self.free_transfers,
        )

    def extended(
        self,
        team: Team,
        players: Mapping[int, Player],
        sold: Sequence[Player],
        bought: Sequence[Player],
        bank: int | None,
        free_transfers: int | None,
    ) -> "Stated":
        """With more news about `team`, which is as FPL shows it. Moves that were stated before are not made twice."""
        before = self.apply(team, players)
        leaving = [player for player in sold if player.element not in self.sold]
        coming = [player for player in bought if player.element not in self.bought]
        _check_moves(before, leaving, coming)
        gone = {player.element for player in leaving}
        after = before.with_squad([*(e for e in before.paid if e not in gone), *(p.element for p in coming)], players)
        clubs = Counter(players[element].club for element in after.paid)
        if crowded := [player.name for player in coming if clubs[player.club] > MOST_FROM_A_CLUB]:
            raise Problem(f"{crowded[0]} would make more than {MOST_FROM_A_CLUB} from one club. Who else was sold?")
        if bank is None and after.bank < 0:
            raise Problem(
                f"At today's prices those moves cost £{-after.bank / 10:.1f}m more than the team had."
                " If they are right, give bank: as well."
            )
        return Stated(
            self.gameweek,
            tuple(element for element in team.paid if element not in after.paid),
            tuple(element for element in after.paid if element not in team.paid),
            bank if bank is not None or self.bank is None else after.bank,
            free_transfers if free_transfers is not None or self.free_transfers is None else after.free_transfers,
        )


def _check_moves(team: Team, sold: Sequence[Player], bought: Sequence[Player]) -> None:
    for player in sold:
        if player.element not in team.paid:
            raise Problem(f"{player.name} is not in the squad, so he cannot have been sold.")
    for player in bought:
        if player.element in team.paid:
            raise Problem(f"{player.name} was in the squad already, so he cannot have been bought.")
    out, into = (", ".join(sorted(p.position.name for p in side)) or "nobody" for side in (sold, bought))
    if out != into:
        raise Problem(
            f"Each player sold needs one bought in his position, but the new moves sell {out} and buy {into}."
            " To correct moves stated earlier, add reset:true."
        )
