"""A card as terminal text, or as JSON."""

import sys
from datetime import datetime
from hashlib import sha256
from pathlib import Path

from pydantic_core import to_json
from rich.console import Console
from rich.text import Text

from bot.app import App
from bot.cards import Card, Chart, Line, Mention, Piece, Strong, Table, When, pieces
from bot.charts.painter import png
from bot.context import Context
from bot.layout import clean, table_lines
from bot.words import duration

SIMULATED = "Simulated league: its clubs, players and results are invented."
_PICTURES_KEPT = 20


def terminal_context(app: App) -> Context:
    return Context(app, progress=lambda text: print(clean(text), file=sys.stderr))


def card_text(card: Card, now: datetime) -> Text:
    blocks = [[Text(clean(card.title), style="bold green"), _line(card.headline, now)]]
    blocks.append([_line(warning, now, "yellow") for warning in card.warnings])
    for section in card.sections:
        if isinstance(section.body, Table):
            body = [Text(row) for row in table_lines(section.body)] if section.body.rows else []
        else:
            body = [_line(line, now) for line in section.body]
        blocks.append([Text(clean(section.title), style="bold")] * bool(section.title and body) + body)
    footer: list[Line] = [*card.notes, *(f"{button.label}: {button.command}" for button in card.buttons)]
    if card.simulated:
        footer.append(SIMULATED)
    elif card.as_of:
        age = "under a minute" if abs(now - card.as_of).total_seconds() < 60 else duration(now - card.as_of)
        footer.append(f"FPL data from {age} ago.")
    blocks.append([_line(line, now, "dim") for line in footer])
    return Text("\n\n").join(Text("\n").join(block) for block in blocks if block)


def card_json(card: Card, now: datetime) -> str:
    about = {
        "title": card.title,
        "headline": _line(card.headline, now).plain,
        "notes": [_line(note, now).plain for note in card.notes],
        "warnings": [_line(warning, now).plain for warning in card.warnings],
        "as_of": card.as_of,
        "simulated": card.simulated,
    }
    return to_json(
        card.data | {key: value for key, value in about.items() if key not in card.data},
        indent=2,
        ensure_ascii=True,
        fallback=lambda number: number.item(),
    ).decode()


def show(card: Card, now: datetime, home: Path) -> None:
    console = Console(highlight=False)
    console.print(card_text(card, now), soft_wrap=not console.is_terminal)
    if card.chart:
        console.print(Text(f"Picture: {_save(card.chart, home / 'pictures')}", style="dim"), soft_wrap=True)
    console.print()


def _save(chart: Chart, folder: Path) -> Path:
    folder.mkdir(exist_ok=True)
    path = folder / f"{sha256(repr((chart.draw.__qualname__, chart.data)).encode()).hexdigest()[:10]}.png"
    if not path.exists():
        for old in sorted(folder.glob("*.png"), key=lambda file: file.stat().st_mtime)[:-_PICTURES_KEPT]:
            old.unlink(missing_ok=True)
        path.write_bytes(png(chart))
    return path


def _line(line: Line, now: datetime, style: str = "") -> Text:
    return Text.assemble(*(_piece(piece, now) for piece in pieces(line)), style=style)


def _piece(piece: Piece, now: datetime) -> Text:
    match piece:
        case When(moment, relative=True):
            return Text(f"in {duration(moment - now)}" if moment > now else f"{duration(now - moment)} ago")
        case When(moment):
            return Text(f"{moment.astimezone():%a %d %b, %H:%M %Z}")
        case Mention(kind, number):
            return Text(f"{kind} {number}")
        case Strong(text):
            return Text(clean(text), style="bold")
    return Text(clean(piece))
