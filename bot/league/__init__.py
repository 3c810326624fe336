"""What the mini-league commands and posts share."""
