"""/remind: a direct message before the deadline, if the team has something to fix."""

from dataclasses import replace
from typing import Annotated, Literal

from bot.cards import Card
from bot.command import command
from bot.context import Context
from bot.options import Option
from bot.team.lookup import required_link
from bot.words import count

USUAL_HOURS = 3


@command("remind", "Get a direct message before the deadline when your team has something to fix", private=True)
async def remind(
    context: Context,
    switch: Annotated[Literal["on", "off"], Option("Whether to send it (default: on)")] = "on",
    hours: Annotated[int | None, Option(f"How long before the deadline (at first: {USUAL_HOURS})", 1, 48)] = None,
) -> Card:
    records = context.app.records
    if switch == "off":
        if link := await records.link(context.user):
            await records.save_link(replace(link, remind_hours=None))
        return Card("Reminders are off", "Touchline will send you no direct messages.", data={"hours": None})
    link = await required_link(context)
    hours = hours or link.remind_hours or USUAL_HOURS
    await records.save_link(replace(link, remind_hours=hours))
    return Card(
        "Reminders are on",
        f"From {count(hours, 'hour')} before each deadline, you get one direct message if a starter is flagged or has"
        " no match, your captain is in doubt, or a free transfer is about to be wasted.",
        notes=[
            "No message means nothing to fix. Allow direct messages from Touchline, or it cannot reach you.",
            "/remind off stops them.",
        ],
        data={"hours": hours},
    )
