"""The points forecast: club strength, minutes, team news and each player's rates."""
