"""Cards in Discord."""
