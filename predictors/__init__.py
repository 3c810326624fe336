"""Turn history into forecasts: no network or database."""
