"""Goals over the rest of the season: who finishes as top scorer."""
