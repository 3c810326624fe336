"""The top-scorer study."""
