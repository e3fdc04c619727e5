-- Times are milliseconds since 1970. Money is millionths of the currency that prices are given in.
-- A side is 0 for a and 1 for b.

CREATE TABLE studies (
  id TEXT PRIMARY KEY,
  kind TEXT NOT NULL,
  state TEXT NOT NULL,
  published INTEGER NOT NULL,
  version INTEGER NOT NULL,
  created_at INTEGER NOT NULL
) STRICT;

CREATE TABLE study_versions (
  study_id TEXT NOT NULL REFERENCES studies,
  version INTEGER NOT NULL,
  source TEXT NOT NULL,      -- JSON of what the file said
  definition TEXT NOT NULL,  -- JSON with every default filled in
  created_at INTEGER NOT NULL,
  PRIMARY KEY (study_id, version)
) STRICT;

CREATE TABLE completion_codes (
  study_id TEXT NOT NULL REFERENCES studies,
  exit TEXT NOT NULL,
  code TEXT NOT NULL,
  PRIMARY KEY (study_id, exit)
) STRICT, WITHOUT ROWID;

CREATE TABLE consent_texts (version TEXT PRIMARY KEY, text TEXT NOT NULL) STRICT;

CREATE TABLE participants (
  id INTEGER PRIMARY KEY,
  study_id TEXT NOT NULL REFERENCES studies,
  pseudonym TEXT NOT NULL UNIQUE,  -- their name in exports
  token_hash TEXT NOT NULL UNIQUE,
  consent_version TEXT NOT NULL REFERENCES consent_texts,
  joined_at INTEGER NOT NULL,
  active_at INTEGER NOT NULL,
  waiting_since INTEGER,
  state TEXT NOT NULL DEFAULT 'active',
  exit TEXT,
  done INTEGER NOT NULL DEFAULT 0,
  warnings INTEGER NOT NULL DEFAULT 0,
  voids_in_a_row INTEGER NOT NULL DEFAULT 0,
  spent INTEGER NOT NULL DEFAULT 0,
  reserved INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX participants_by_study ON participants (study_id);

-- A missing level has no row, and nor has a permission that was not given.
CREATE TABLE attributes (
  participant_id INTEGER NOT NULL REFERENCES participants ON DELETE CASCADE,
  name TEXT NOT NULL,
  level TEXT NOT NULL,
  PRIMARY KEY (participant_id, name)
) STRICT, WITHOUT ROWID;

CREATE TABLE permissions (
  participant_id INTEGER NOT NULL REFERENCES participants ON DELETE CASCADE,
  name TEXT NOT NULL,
  PRIMARY KEY (participant_id, name)
) STRICT, WITHOUT ROWID;

CREATE TABLE conversations (
  id INTEGER PRIMARY KEY,
  public_id TEXT NOT NULL UNIQUE,
  participant_id INTEGER NOT NULL REFERENCES participants ON DELETE CASCADE,
  study_id TEXT NOT NULL,
  version INTEGER NOT NULL,
  draw_probability REAL NOT NULL,
  state TEXT NOT NULL DEFAULT 'active',
  void_reason TEXT,
  started_at INTEGER NOT NULL,
  ended_at INTEGER,
  FOREIGN KEY (study_id, version) REFERENCES study_versions
) STRICT;
CREATE INDEX conversations_by_participant ON conversations (participant_id);
CREATE INDEX conversations_by_study ON conversations (study_id, state);
CREATE UNIQUE INDEX one_active_conversation ON conversations (participant_id) WHERE state = 'active';

CREATE TABLE sides (
  conversation_id INTEGER NOT NULL REFERENCES conversations ON DELETE CASCADE,
  side INTEGER NOT NULL CHECK (side IN (0, 1)),
  model TEXT NOT NULL,
  failed INTEGER NOT NULL DEFAULT 0,  -- its provider is why the conversation is void
  self_named INTEGER NOT NULL DEFAULT 0,
  -- Style, summed over its replies.
  length INTEGER NOT NULL DEFAULT 0,
  headers INTEGER NOT NULL DEFAULT 0,
  lists INTEGER NOT NULL DEFAULT 0,
  bold INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (conversation_id, side)
) STRICT, WITHOUT ROWID;

CREATE TABLE turns (
  conversation_id INTEGER NOT NULL REFERENCES conversations ON DELETE CASCADE,
  turn INTEGER NOT NULL,
  sent_at INTEGER NOT NULL,
  text TEXT NOT NULL,
  max_tokens INTEGER,  -- for both replies, if spending caps shortened them
  PRIMARY KEY (conversation_id, turn)
) STRICT;

CREATE TABLE flags (
  conversation_id INTEGER NOT NULL,
  turn INTEGER NOT NULL,
  flag TEXT NOT NULL,
  PRIMARY KEY (conversation_id, turn),
  FOREIGN KEY (conversation_id, turn) REFERENCES turns ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

CREATE TABLE replies (
  conversation_id INTEGER NOT NULL,
  turn INTEGER NOT NULL,
  side INTEGER NOT NULL CHECK (side IN (0, 1)),
  status TEXT NOT NULL DEFAULT 'streaming',
  revision INTEGER NOT NULL DEFAULT 0,
  cut INTEGER NOT NULL DEFAULT 0,
  refused INTEGER NOT NULL DEFAULT 0,
  text TEXT NOT NULL DEFAULT '',  -- as the model wrote it
  shown TEXT,                     -- what the participant saw, where that differs
  PRIMARY KEY (conversation_id, turn, side),
  FOREIGN KEY (conversation_id, turn) REFERENCES turns ON DELETE CASCADE
) STRICT;
CREATE INDEX unfinished_replies ON replies (conversation_id) WHERE status = 'streaming';

-- Each attempt at a reply. Until it has an outcome, its cost is the worst case.
CREATE TABLE calls (
  id INTEGER PRIMARY KEY,
  conversation_id INTEGER NOT NULL,
  turn INTEGER NOT NULL,
  side INTEGER NOT NULL,
  started_at INTEGER NOT NULL,
  cost INTEGER NOT NULL,
  outcome TEXT,
  failure TEXT,
  http_status INTEGER,
  finish_reason TEXT,
  input_tokens INTEGER,
  output_tokens INTEGER,
  reasoning_tokens INTEGER,
  queue_ms INTEGER,
  first_token_ms INTEGER,
  total_ms INTEGER,
  max_tokens INTEGER,
  model TEXT NOT NULL,       -- the provider's name for it
  parameters TEXT NOT NULL,  -- JSON
  served_by TEXT,
  reasoning TEXT,
  FOREIGN KEY (conversation_id, turn, side) REFERENCES replies ON DELETE CASCADE
) STRICT;
CREATE INDEX calls_by_reply ON calls (conversation_id, turn, side);

CREATE TABLE model_spending (
  study_id TEXT NOT NULL REFERENCES studies,
  model TEXT NOT NULL,
  spent INTEGER NOT NULL,
  held INTEGER NOT NULL,   -- the part of it that is the worst case of calls under way
  calls INTEGER NOT NULL,  -- that have ended at a cost
  PRIMARY KEY (study_id, model)
) STRICT, WITHOUT ROWID;

-- Ids never repeat and only rise: online skills are rebuilt by replaying judgments in their order.
CREATE TABLE judgments (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  conversation_id INTEGER NOT NULL REFERENCES conversations ON DELETE CASCADE,
  participant_id INTEGER NOT NULL REFERENCES participants ON DELETE CASCADE,
  study_id TEXT NOT NULL REFERENCES studies,
  layout TEXT,
  judged_at INTEGER NOT NULL,
  UNIQUE (conversation_id, participant_id)
) STRICT;
CREATE INDEX judgments_by_study ON judgments (study_id);
CREATE INDEX judgments_by_participant ON judgments (participant_id);

CREATE TABLE votes (
  judgment_id INTEGER NOT NULL REFERENCES judgments ON DELETE CASCADE,
  axis TEXT NOT NULL,
  choice TEXT NOT NULL CHECK (choice IN ('a', 'tie', 'b')),
  PRIMARY KEY (judgment_id, axis)
) STRICT, WITHOUT ROWID;

-- Votes that came with no conversation: a file's, or the demo's simulated ones. A real study has none.
CREATE TABLE imported_votes (
  study_id TEXT NOT NULL REFERENCES studies,
  model_a TEXT NOT NULL,
  model_b TEXT NOT NULL,
  axis TEXT NOT NULL,
  choice TEXT NOT NULL CHECK (choice IN ('a', 'tie', 'b')),
  count INTEGER NOT NULL,
  participant TEXT NOT NULL,  -- empty if unknown
  levels TEXT NOT NULL        -- as a stratum's name, or empty
) STRICT;
CREATE INDEX imported_votes_by_study ON imported_votes (study_id);

-- The latest fit of each board.
CREATE TABLE fits (
  study_id TEXT NOT NULL REFERENCES studies,
  board TEXT NOT NULL,
  input_hash TEXT NOT NULL,
  cold INTEGER NOT NULL,  -- so its seed reproduces it
  fitted_at INTEGER NOT NULL,
  settings TEXT NOT NULL,  -- fit.toml, with the seed
  result TEXT NOT NULL,    -- JSON, with the diagnostics
  PRIMARY KEY (study_id, board)
) STRICT;
