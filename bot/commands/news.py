"""/news: injuries, price changes and likely changes."""

from collections.abc import Callable, Sequence
from datetime import timedelta

from bot.cards import Card, Line, Section, Strong
from bot.command import command
from bot.context import Context
from bot.rankings import ClubOption, matching
from bot.words import duration, full_label, money, news_of, player_data
from game.records import Player, Status

NEWS_SHOWN, PRICES_SHOWN = 10, 6
_FRESH = timedelta(days=3)
_FRESH_COUNTS = 4  # Times as much as old news about a player who is as widely owned.
_CLOSE = 80  # On FPL's predictor, which moves a price at 100.


@command("news", "Injuries, price changes and likely price changes")
async def news(context: Context, club: ClubOption = None) -> Card:
    snapshot, now = context.snapshot, context.now
    players = sorted(matching(context, club=club), key=lambda player: -player.ownership)
    flagged = [p for p in players if p.flagged and (p.status != Status.DEPARTED or _is_fresh(context, p))]
    flagged.sort(key=lambda player: -(player.ownership + 0.05) * (_FRESH_COUNTS if _is_fresh(context, player) else 1))
    shown = flagged[:NEWS_SHOWN]
    lines: list[Line] = [
        (Strong(full_label(p, snapshot)), f": {news_of(p)}", f" ({duration(now - added)} ago)" if added else "")
        for p in shown
        for added in [p.news_added]
    ]
    changed = {
        "risen": [p for p in players if p.price_change > 0],
        "fallen": [p for p in players if p.price_change < 0],
    }
    predicted = any(player.price_pressure is not None for player in snapshot.players.values())
    push = _pressure if predicted else _net_transfers
    least, most = (_CLOSE, len(players)) if predicted else (1, PRICES_SHOWN)
    pushed = sorted(players, key=lambda player: -abs(push(player)))
    likely = {
        "rising": [player for player in pushed if push(player) >= least][:most],
        "falling": [player for player in pushed if push(player) <= -least][:most],
    }
    sense = (lambda p: f"{abs(push(p)):.0f}%") if predicted else (lambda p: f"{push(p):+,.0f}")
    headline: Line = (Strong(shown[0].name), f" is the main worry: {news_of(shown[0])}.") if shown else "All are fit."
    return Card(
        f"{club.name} news" if club else "News",
        headline,
        [
            Section("Team news", lines),
            Section("Prices since the last deadline", _lists(changed, lambda p: money(p.price)) or ["No changes."]),
            Section("Likely to change next", _lists(likely, sense) or ["Nobody is close."]),
        ],
        [
            "The percentages are FPL's own price predictor: a price moves at 100%."
            if predicted
            else "FPL gives no price predictor this season, so these are net transfers since the deadline."
        ],
        data={"players": [player_data(player, snapshot, chance=player.chance) for player in shown]}
        | {name: [player_data(p, snapshot) for p in some[:PRICES_SHOWN]] for name, some in (changed | likely).items()},
    )


def _is_fresh(context: Context, player: Player) -> bool:
    return bool(player.news_added and context.now - player.news_added < _FRESH)


def _pressure(player: Player) -> float:
    return player.price_pressure or 0


def _net_transfers(player: Player) -> float:
    return player.transfers_in - player.transfers_out


def _lists(groups: dict[str, list[Player]], detail: Callable[[Player], str]) -> list[Line]:
    def some(players: Sequence[Player]) -> str:
        rest = f" and {len(players) - PRICES_SHOWN} more" if len(players) > PRICES_SHOWN else ""
        return ", ".join(f"{player.name} {detail(player)}" for player in players[:PRICES_SHOWN]) + rest

    return [(Strong(name.title()), f": {some(players)}.") for name, players in groups.items() if players]
