"""Keep things in SQLite. The only SQL in the project."""
