"""Join feeds, storage, predictors and strategy into jobs."""
