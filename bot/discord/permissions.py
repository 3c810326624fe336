"""The permissions that posting needs, and no others."""

import discord

from bot.words import listing

# As Discord's settings name them. Message history is how a post is found again, so that it is never sent twice.
_NEEDED = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "read_message_history": "Read Message History",
}


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=discord.Permissions(**dict.fromkeys(_NEEDED, True)))


def obstacle_to_posting(guild: discord.Guild | None, channel_id: int) -> str:
    """Why the bot cannot post in a channel, and what to do about it; or "" if it can."""
    channel = guild.get_channel(channel_id) if guild else None
    if not isinstance(channel, discord.TextChannel):
        return "That channel is gone, or is not a text channel. Name another with /setup channel."
    held = channel.permissions_for(channel.guild.me)
    missing = [label for name, label in _NEEDED.items() if not getattr(held, name)]
    return f"Touchline needs {listing(missing)} in #{channel.name}: allow it in the channel's settings." * bool(missing)
