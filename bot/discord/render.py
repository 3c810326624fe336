"""A card as a Discord embed: its text inert, and within Discord's limits whatever it holds."""

import io
import re
from typing import Any

import discord

from bot.cards import Card, Line, Mention, Piece, Strong, Table, When, pieces
from bot.charts.painter import paint
from bot.layout import clean, fence_off, table_lines

COLOUR = 0x3DDC97
LONGEST_TITLE, LONGEST_DESCRIPTION = 256, 4096
_LONGEST_NOTES = 1600  # What the title and the description leave of an embed's 6,000.
_LONGEST_PIECE = 1000
_PICTURE = "chart.png"
_FENCE, _CUT = "```", "… and more than fits here."
_MARKDOWN = re.compile(r"[\\*_~`|<>\[\]]|^\s*[#+-]|^\s*\d+\.(?= )")
_ZERO_WIDTH_SPACE = "\u200b"


def escape(text: str) -> str:
    """Text that shows as it is written: no formatting, link or mention."""
    text = _MARKDOWN.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", clean(text))
    for trigger in ("@", ":/", ".gg"):
        text = text.replace(trigger, trigger[0] + _ZERO_WIDTH_SPACE + trigger[1:])
    return fence_off(text)


def to_embed(card: Card) -> discord.Embed:
    title = _cut(escape(card.title), LONGEST_TITLE).rstrip("\\")
    source = "Simulated" if card.simulated else "FPL"
    age = f"\n*{source} data from {_piece(When(card.as_of, relative=True))}*" if card.as_of else ""
    embed = discord.Embed(title=title, description=_description(card, _length(age)) + age, colour=COLOUR)
    # A footer is small print that Discord never formats, so it needs no escaping and cannot show a time or mention.
    small_print = "\n".join(fence_off(clean(note)) for note in card.notes if isinstance(note, str))
    embed.set_footer(text=_cut(small_print, _LONGEST_NOTES).strip() or None)
    if card.chart:
        embed.set_image(url=f"attachment://{_PICTURE}")
    return embed


async def to_files(card: Card) -> list[discord.File]:
    if card.chart is None:
        return []
    description = _cut(clean(card.chart.description), 1024)
    return [discord.File(io.BytesIO(await paint(card.chart)), _PICTURE, description=description)]


def _description(card: Card, reserved: int) -> str:
    """Whole lines, for as long as they fit. Warnings come early, so that they are never the part left out."""
    blocks: list[tuple[str, list[str], str]] = [("", [_line(card.headline)], "")]
    blocks.append(("", [f"⚠️ {_line(warning)}" for warning in card.warnings], ""))
    for section in card.sections:
        heading = f"**{_plain(section.title)}**\n" if section.title else ""
        if not isinstance(section.body, Table):
            blocks.append((heading, [_line(line) for line in section.body], ""))
        elif section.body.rows:
            rows = [row.replace("`", "'") for row in table_lines(section.body)]
            blocks.append((f"{heading}{_FENCE}\n", rows, f"\n{_FENCE}"))
    blocks.append(("", [_line(note) for note in card.notes if not isinstance(note, str)], ""))
    text = ""
    for opening, lines, closing in blocks:
        gap = "" if not text else "\n" if text.endswith(_FENCE) or opening.startswith(_FENCE) else "\n\n"
        room = LONGEST_DESCRIPTION - reserved - _length(text + gap + opening + closing + _CUT) - 1
        kept = [line for line in lines if (room := room - _length(line) - 1) >= 0]
        if kept:
            text += gap + opening + "\n".join(kept) + closing
        if len(kept) < len(lines):
            return f"{text}\n{_CUT}"
    return text


def _line(line: Line) -> str:
    return "".join(map(_piece, pieces(line)))


def _piece(piece: Piece) -> str:
    match piece:
        case When(moment, relative):
            return discord.utils.format_dt(moment, "R" if relative else "F")
        case Mention(kind, number):
            return f"<#{number}>" if kind == "channel" else f"<@&{number}>"
        case Strong(text):
            return f"**{_plain(text)}**"
    return _plain(piece)


def _plain(text: str) -> str:
    return escape(_cut(text, _LONGEST_PIECE))


def _length(text: str) -> int:
    """In UTF-16 units, the stricter of the two ways to count."""
    return len(text.encode("utf-16-le", "replace")) // 2


def _cut(text: str, most: int) -> str:
    if _length(text) <= most:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * (most - 1)].decode("utf-16-le", "ignore") + "…"


def problem_message(sentence: str) -> dict[str, Any]:
    return {"content": _cut(escape(sentence), 2000), "ephemeral": True}
