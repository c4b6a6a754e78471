/** Entry n takes a project from format n to n + 1. Once released, an entry never changes. */
export const migrations = [
  `
  CREATE TABLE models (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    description TEXT NOT NULL,
    created TEXT NOT NULL,
    finished INTEGER NOT NULL DEFAULT 0
  ) STRICT;

  CREATE TABLE studies (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    inputs TEXT NOT NULL,
    parameters TEXT NOT NULL
  ) STRICT;

  CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    study INTEGER NOT NULL REFERENCES studies ON DELETE CASCADE,
    kind TEXT NOT NULL,
    inputs TEXT NOT NULL,
    parameters TEXT NOT NULL,
    status TEXT NOT NULL,
    started TEXT NOT NULL,
    version TEXT NOT NULL,
    device TEXT NOT NULL,
    timings TEXT,
    findings TEXT,
    error TEXT,
    host TEXT,
    process INTEGER,
    heartbeat INTEGER
  ) STRICT;
  CREATE INDEX runs_of_study ON runs (study);

  CREATE TABLE previews (
    run INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    data BLOB NOT NULL
  ) STRICT;

  CREATE TABLE arrays (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    model INTEGER REFERENCES models ON DELETE CASCADE,
    run INTEGER REFERENCES runs ON DELETE CASCADE,
    name TEXT NOT NULL,
    type TEXT NOT NULL,
    bands INTEGER NOT NULL,
    rows INTEGER NOT NULL,
    columns INTEGER NOT NULL,
    description TEXT NOT NULL,
    CHECK ((model IS NULL) != (run IS NULL))
  ) STRICT;
  CREATE INDEX arrays_of_model ON arrays (model);
  CREATE INDEX arrays_of_run ON arrays (run);

  CREATE TABLE chunks (
    hash TEXT PRIMARY KEY,
    data BLOB NOT NULL
  ) STRICT;

  CREATE TABLE tiles (
    array INTEGER NOT NULL REFERENCES arrays ON DELETE CASCADE,
    band INTEGER NOT NULL,
    first_row INTEGER NOT NULL,
    first_column INTEGER NOT NULL,
    rows INTEGER NOT NULL,
    columns INTEGER NOT NULL,
    chunk TEXT NOT NULL REFERENCES chunks,
    PRIMARY KEY (array, band, first_row, first_column)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX tiles_of_chunk ON tiles (chunk);

  CREATE TRIGGER drop_unused_chunk AFTER DELETE ON tiles
  WHEN NOT EXISTS (SELECT 1 FROM tiles WHERE chunk = old.chunk)
  BEGIN
    DELETE FROM chunks WHERE hash = old.chunk;
  END;
  `,
];
