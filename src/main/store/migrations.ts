/** Entry `n` takes a project from format `n` to `n + 1`. A released entry never changes: add another. */
export const migrations = [
  `
  CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
  CREATE TABLE prompt_sets (id TEXT PRIMARY KEY, summary TEXT NOT NULL, content TEXT NOT NULL) STRICT;
  CREATE TABLE circuits (id TEXT PRIMARY KEY, content TEXT NOT NULL) STRICT;
  CREATE TABLE transports (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    path TEXT NOT NULL,
    added_at TEXT NOT NULL,
    info TEXT NOT NULL
  ) STRICT;
  CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    title TEXT NOT NULL,
    sentence TEXT NOT NULL,
    model TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    device TEXT NOT NULL,
    version TEXT NOT NULL,
    started_at TEXT NOT NULL,
    seconds REAL NOT NULL,
    seed INTEGER NOT NULL,
    tags TEXT NOT NULL DEFAULT '[]',
    note TEXT NOT NULL DEFAULT '',
    deleted INTEGER NOT NULL DEFAULT 0
  ) STRICT;
  CREATE TABLE jobs (id INTEGER PRIMARY KEY AUTOINCREMENT, owner TEXT NOT NULL, request TEXT NOT NULL) STRICT;
  -- Apart from the runs, so that listing those reads none of this.
  CREATE TABLE run_contents (
    run_id INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    request TEXT NOT NULL,
    result TEXT NOT NULL
  ) STRICT;
  CREATE TABLE protocols (id TEXT PRIMARY KEY, summary TEXT NOT NULL, content TEXT NOT NULL) STRICT;
  CREATE TABLE seen_prompts (fingerprint TEXT, prompt TEXT, PRIMARY KEY (fingerprint, prompt)) STRICT, WITHOUT ROWID;
  CREATE TABLE compared_prompts (
    run_id INTEGER REFERENCES runs ON DELETE CASCADE,
    prompt TEXT,
    PRIMARY KEY (run_id, prompt)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX comparisons_by_prompt ON compared_prompts (prompt);
  `,
]
