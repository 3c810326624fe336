"""What a player does on the pitch, whatever position FPL lists him in."""
