"""Failures whose message is written for people."""


class Problem(Exception):
    """Something a person can understand and act on. The message is one or two plain sentences."""


class Unavailable(Problem):
    """An outside source cannot be read just now."""
