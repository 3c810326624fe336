"""Slash commands. Each module declares one, or a few that belong together."""
