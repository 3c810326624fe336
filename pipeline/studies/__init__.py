"""Experiments that reproduce the published top-scorer, rating and role systems, and score ours beside them."""
