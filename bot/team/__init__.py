"""What the commands about a manager's own team share."""
