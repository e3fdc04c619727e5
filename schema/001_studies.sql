-- Times are milliseconds since 1970. Money is millionths of the currency that prices are given in.
-- A side is 0 for a and 1 for b.

CREATE TABLE studies (
  id TEXT PRIMARY KEY,
  kind TEXT NOT NULL,
  state TEXT NOT NULL,
  published INTEGER NOT NULL,
  version INTEGER NOT NULL,
  frozen_version INTEGER,  -- the one that was first opened
  piloting INTEGER NOT NULL DEFAULT 0,
  admitting INTEGER NOT NULL DEFAULT 0,  -- as last noted, so that a change is acted on once
  pause_due INTEGER NOT NULL DEFAULT 0,  -- of the Prolific study
  prolific_paused_at INTEGER,
  looks INTEGER NOT NULL DEFAULT 0,  -- that the stopping rule has had
  rule_met_at INTEGER,
  submissions_at INTEGER,
  demographics_at INTEGER,
  revision INTEGER NOT NULL DEFAULT 0,  -- rises whenever votes already cast start or stop counting
  created_at INTEGER NOT NULL
) STRICT;

CREATE TABLE study_versions (
  study_id TEXT NOT NULL REFERENCES studies,
  version INTEGER NOT NULL,
  source TEXT NOT NULL,      -- JSON of what the file said
  definition TEXT NOT NULL,  -- JSON with every default filled in: the protocol
  text TEXT NOT NULL,        -- the file itself
  population_text TEXT,      -- and the table that it names
  from_file INTEGER NOT NULL,  -- on the server, rather than from the console
  author TEXT NOT NULL,
  reason TEXT NOT NULL,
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

-- An erased person keeps this row, without their levels, since paying them needs the rest.
CREATE TABLE participants (
  id INTEGER PRIMARY KEY,
  study_id TEXT NOT NULL REFERENCES studies,
  pseudonym TEXT NOT NULL UNIQUE,  -- their name in exports and the console
  version INTEGER NOT NULL,        -- of the study, when they joined
  consent_version TEXT NOT NULL REFERENCES consent_texts,
  run TEXT NOT NULL DEFAULT 'main',
  levels TEXT NOT NULL,  -- as a stratum's name, or empty
  arrived_at INTEGER NOT NULL DEFAULT 0,
  joined_at INTEGER NOT NULL,
  active_at INTEGER NOT NULL,
  waiting_since INTEGER,
  ended_at INTEGER,
  state TEXT NOT NULL DEFAULT 'active',
  exit TEXT,
  done INTEGER NOT NULL DEFAULT 0,
  warnings INTEGER NOT NULL DEFAULT 0,
  skips INTEGER NOT NULL DEFAULT 0,
  voids_in_a_row INTEGER NOT NULL DEFAULT 0,
  spent INTEGER NOT NULL DEFAULT 0,
  reserved INTEGER NOT NULL DEFAULT 0,
  signals INTEGER NOT NULL DEFAULT 0,  -- a bit for each Signal
  review TEXT,
  returned INTEGER NOT NULL DEFAULT 0,  -- their submission, on the platform
  erased INTEGER NOT NULL DEFAULT 0,
  left_out TEXT,  -- why their votes do not count, which follows from the columns above
  pay_decision TEXT,
  extra_bonus INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX participants_by_study ON participants (study_id);
CREATE INDEX active_participants ON participants (study_id) WHERE state = 'active';
CREATE INDEX finished_by_cell ON participants (study_id, levels)
  WHERE state = 'finished' AND exit = 'completed' AND left_out IS NULL AND NOT erased;
CREATE INDEX with_allowance ON participants (study_id) WHERE reserved > spent;
CREATE INDEX sent_away ON participants (study_id, ended_at) WHERE exit = 'our_fault';

CREATE TRIGGER revise_votes AFTER UPDATE OF left_out ON participants
WHEN old.left_out IS NOT new.left_out AND EXISTS (SELECT 1 FROM conversations WHERE participant_id = new.id)
BEGIN
  UPDATE studies SET revision = revision + 1 WHERE id = new.study_id;
END;

-- One for each device.
CREATE TABLE participant_tokens (
  id INTEGER PRIMARY KEY,
  hash TEXT NOT NULL UNIQUE,
  participant_id INTEGER NOT NULL REFERENCES participants
) STRICT;
CREATE INDEX tokens_by_participant ON participant_tokens (participant_id);

-- A permission that was not given has no row.
CREATE TABLE permissions (
  participant_id INTEGER NOT NULL REFERENCES participants ON DELETE CASCADE,
  name TEXT NOT NULL,
  PRIMARY KEY (participant_id, name)
) STRICT, WITHOUT ROWID;

-- Here and in calls, ids never repeat, so that a reply still under way at an erasure cannot land in another's rows.
CREATE TABLE conversations (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  public_id TEXT NOT NULL UNIQUE,
  participant_id INTEGER NOT NULL REFERENCES participants ON DELETE CASCADE,
  study_id TEXT NOT NULL,
  version INTEGER NOT NULL,
  draw_probability REAL NOT NULL,
  state TEXT NOT NULL DEFAULT 'active',
  void_reason TEXT,
  topic TEXT,
  opening TEXT,  -- a hash of the first message, to find people who share one
  attention_expected TEXT,
  attention_answer TEXT,
  text_removed INTEGER NOT NULL DEFAULT 0,
  started_at INTEGER NOT NULL,
  ended_at INTEGER,
  FOREIGN KEY (study_id, version) REFERENCES study_versions
) STRICT;
CREATE INDEX conversations_by_participant ON conversations (participant_id);
CREATE INDEX conversations_by_study ON conversations (study_id, state);
CREATE INDEX conversations_by_opening ON conversations (opening) WHERE opening IS NOT NULL;
CREATE INDEX conversations_with_text ON conversations (study_id, started_at) WHERE NOT text_removed;
CREATE UNIQUE INDEX one_active_conversation ON conversations (participant_id) WHERE state = 'active';

CREATE TABLE sides (
  conversation_id INTEGER NOT NULL REFERENCES conversations ON DELETE CASCADE,
  side INTEGER NOT NULL CHECK (side IN (0, 1)),
  model TEXT NOT NULL,
  failed INTEGER NOT NULL DEFAULT 0,  -- its provider is why the conversation is void
  self_named INTEGER NOT NULL DEFAULT 0,
  reported INTEGER NOT NULL DEFAULT 0,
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
  replied_at INTEGER,
  max_tokens INTEGER,  -- for both replies, if spending caps shortened them
  characters INTEGER NOT NULL,
  pasted INTEGER,  -- these two are as the page counted them
  focus_changes INTEGER,
  text TEXT NOT NULL,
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

-- Each attempt at a reply. Until it has an outcome, its cost is the worst case. Some columns are read by no page or
-- export, and are kept so that a dispute with a provider or a doubt about a result can be settled from the file.
CREATE TABLE calls (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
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
  excluded_because TEXT,  -- an admin's reason why this one does not count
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
