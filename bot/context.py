"""Who is asking, and the game as it stands at that moment."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cached_property

from bot.app import App
from bot.cards import Card, Line
from bot.words import duration
from game.errors import Problem
from game.forecast import Forecast
from game.records import Gameweek
from game.snapshot import Snapshot
from storage.records import Server

TERMINAL = 0  # The id of both the user and the server, for commands typed in a terminal.
_OLD_FORECAST = timedelta(hours=6)


@dataclass
class Context:
    """Each property is read once, so that one answer never mixes two states of the game."""

    app: App
    user: int = TERMINAL
    guild: int | None = TERMINAL  # None in a direct message, or where only the user has installed the bot.
    channel: int = TERMINAL
    manages_server: bool = True
    obstacle_to_posting: Callable[[int], str] = lambda channel: ""  # Why the bot cannot post there, if it cannot.
    progress: Callable[[str], None] = lambda text: None  # Tells someone who is waiting how far a slow answer has got.

    @cached_property
    def now(self) -> datetime:
        return self.app.clock()

    @cached_property
    def snapshot(self) -> Snapshot:
        if self.app.refresher.snapshot is None:
            raise Problem("Touchline has no data from FPL yet. Try again in a few minutes.")
        return self.app.refresher.snapshot

    @cached_property
    def forecast(self) -> Forecast:
        forecast = self.app.refresher.forecast
        if forecast is None or forecast.season != self.snapshot.season:  # Last season's ids mean other players.
            raise Problem(f"The first forecast for {self.snapshot.season} is not ready. Try again in a few minutes.")
        return forecast

    @cached_property
    def gameweek(self) -> Gameweek:
        """The coming gameweek, which the forecast is sure to cover."""
        coming = self.snapshot.next_gameweek(self.now)
        if coming is None:
            raise Problem(f"The last deadline of {self.snapshot.season} has passed. FPL opens the next season in July.")
        if coming.number not in self.forecast.points.weeks:
            raise Problem(f"There is no forecast for gameweek {coming.number} yet. Try again in a few minutes.")
        return coming

    @cached_property
    def horizon(self) -> list[int]:
        """The coming gameweek and the later ones that the forecast covers."""
        first = self.gameweek.number
        return [number for number in self.forecast.points.weeks if number >= first]

    async def server(self) -> Server:
        """This server's settings. Outside a server, the defaults."""
        return Server(TERMINAL) if self.guild is None else await self.app.records.server(self.guild)

    def stamp(self, card: Card) -> Card:
        """Say on a card how old its data is, and whether it is simulated."""
        refresher, warnings = self.app.refresher, list[Line](card.warnings)
        snapshot, forecast = refresher.snapshot, refresher.forecast
        if snapshot and refresher.outage:
            warnings.append(f"{refresher.outage} This uses data from {duration(self.now - snapshot.taken_at)} ago.")
        if snapshot and forecast and snapshot.taken_at - forecast.made_at > _OLD_FORECAST:
            warnings.append(f"The forecast was last updated {duration(self.now - forecast.made_at)} ago.")
        as_of = snapshot.taken_at if snapshot else None
        return replace(card, warnings=warnings, as_of=as_of, simulated=self.app.simulated)
