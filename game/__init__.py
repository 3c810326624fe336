"""FPL's rules and records. Pure: no network, database or clock."""
