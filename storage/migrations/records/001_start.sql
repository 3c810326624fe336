CREATE TABLE servers (
    guild INTEGER PRIMARY KEY,
    channel INTEGER,
    hours INTEGER NOT NULL DEFAULT 24,
    admin INTEGER,
    paused TEXT NOT NULL DEFAULT '',
    switches TEXT NOT NULL DEFAULT '{}',
    ping_role INTEGER,
    league INTEGER,
    league_season TEXT
) STRICT;

CREATE TABLE links (
    user INTEGER PRIMARY KEY,
    season TEXT NOT NULL,
    entry INTEGER NOT NULL,
    remind_hours INTEGER,
    stated TEXT NOT NULL DEFAULT ''
) STRICT;

-- The audience is a server's id, or a user's for a direct message.
CREATE TABLE ledger (
    audience INTEGER NOT NULL,
    key TEXT NOT NULL,
    channel INTEGER NOT NULL,
    message INTEGER NOT NULL,
    memo TEXT NOT NULL,
    sent_at INTEGER NOT NULL,
    PRIMARY KEY (audience, key)
) STRICT, WITHOUT ROWID;

CREATE TABLE frozen_forecasts (
    season TEXT NOT NULL,
    gameweek INTEGER NOT NULL,
    element INTEGER NOT NULL,
    xp REAL NOT NULL,
    p_play REAL NOT NULL,
    p_goal REAL NOT NULL,
    p_haul REAL NOT NULL,
    season_goals REAL NOT NULL,
    fpl_xp REAL NOT NULL,
    PRIMARY KEY (season, gameweek, element)
) STRICT, WITHOUT ROWID;

CREATE TABLE notes (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;
