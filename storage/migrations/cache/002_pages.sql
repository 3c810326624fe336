-- Copies of FPL's pages about leagues and their managers.
CREATE TABLE pages (name TEXT PRIMARY KEY, state TEXT NOT NULL, fetched_at INTEGER NOT NULL, body BLOB NOT NULL) STRICT;

CREATE INDEX pages_by_age ON pages (fetched_at);
