"""Replay past seasons deadline by deadline, and score the forecasts."""
