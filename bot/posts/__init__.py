"""The kinds of automatic post, one to a module."""
