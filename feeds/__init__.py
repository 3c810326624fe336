"""Turn outside data into the game's records."""
