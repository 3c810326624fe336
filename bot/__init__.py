"""Talk to people: commands, cards, posts, Discord and the terminal."""
