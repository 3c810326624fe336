"""Turn forecasts into decisions."""
