-- Who may use the console, how people arrive, and their review, pay and erasure.

CREATE TABLE secrets (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

CREATE TABLE accounts (
  name TEXT PRIMARY KEY COLLATE NOCASE,
  role TEXT NOT NULL,
  password_hash TEXT,  -- Argon2id, with its salt and costs
  disabled INTEGER NOT NULL DEFAULT 0,
  signed_in_at INTEGER
) STRICT;

CREATE TABLE sign_in_links (
  hash TEXT PRIMARY KEY,
  account TEXT COLLATE NOCASE REFERENCES accounts,  -- none for the link that makes the first admin
  expires_at INTEGER NOT NULL
) STRICT;

CREATE TABLE sessions (
  hash TEXT PRIMARY KEY,
  account TEXT NOT NULL COLLATE NOCASE REFERENCES accounts,
  expires_at INTEGER NOT NULL
) STRICT;

-- It outlives erasure, so it names participants only by pseudonym, and holds no words of or about them.
CREATE TABLE audit_log (
  id INTEGER PRIMARY KEY,
  at INTEGER NOT NULL,
  actor TEXT NOT NULL,
  action TEXT NOT NULL,
  study_id TEXT,
  subject TEXT,
  detail TEXT NOT NULL
) STRICT;
CREATE INDEX audit_log_by_action ON audit_log (action, study_id);

CREATE TABLE alerts (
  id INTEGER PRIMARY KEY,
  study_id TEXT NOT NULL REFERENCES studies,
  at INTEGER NOT NULL,
  kind TEXT NOT NULL,
  text TEXT NOT NULL,
  seen INTEGER NOT NULL DEFAULT 0,
  sent INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX alerts_by_study ON alerts (study_id, kind);
CREATE INDEX unsent_alerts ON alerts (id) WHERE NOT sent;

CREATE TABLE invitations (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  study_id TEXT NOT NULL REFERENCES studies,
  hash TEXT NOT NULL UNIQUE,
  run TEXT NOT NULL,
  label TEXT NOT NULL,
  created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX invitations_by_study ON invitations (study_id);

-- A row for each person who came. Until they consent, it holds only a keyed hash of who they are.
CREATE TABLE arrivals (
  study_id TEXT NOT NULL REFERENCES studies,
  key TEXT NOT NULL,
  run TEXT NOT NULL,
  declined INTEGER NOT NULL DEFAULT 0,
  participant_id INTEGER UNIQUE REFERENCES participants,
  ticket TEXT,  -- the one that they joined with
  recruitment_id TEXT,
  submission TEXT,
  checked INTEGER NOT NULL DEFAULT 0,
  invitation_id INTEGER UNIQUE REFERENCES invitations,
  PRIMARY KEY (study_id, key)
) STRICT;
CREATE INDEX arrivals_by_recruitment_id ON arrivals (study_id, recruitment_id) WHERE recruitment_id IS NOT NULL;

-- Prolific's own list.
CREATE TABLE submissions (
  study_id TEXT NOT NULL REFERENCES studies,
  recruitment_id TEXT NOT NULL,
  id TEXT NOT NULL,
  status TEXT NOT NULL,
  code TEXT NOT NULL,
  PRIMARY KEY (study_id, recruitment_id, id)
) STRICT, WITHOUT ROWID;

-- Prolific's answers for a person, as our levels.
CREATE TABLE platform_levels (
  participant_id INTEGER PRIMARY KEY REFERENCES participants,
  levels TEXT NOT NULL
) STRICT;

CREATE TABLE pay_lists (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  study_id TEXT NOT NULL REFERENCES studies,
  kind TEXT NOT NULL,
  author TEXT NOT NULL,
  created_at INTEGER NOT NULL
) STRICT;

CREATE TABLE pay_lines (
  list_id INTEGER NOT NULL REFERENCES pay_lists ON DELETE CASCADE,
  participant_id INTEGER NOT NULL REFERENCES participants,
  recruitment_id TEXT NOT NULL,
  reward INTEGER NOT NULL,  -- on a bonus list, a reward that could not be approved
  bonus INTEGER NOT NULL,
  PRIMARY KEY (list_id, participant_id)
) STRICT, WITHOUT ROWID;

-- Model-labelled, and so kept apart from the rules' flags.
CREATE TABLE verdicts (
  conversation_id INTEGER NOT NULL,
  turn INTEGER NOT NULL,
  verdict TEXT NOT NULL,
  warned INTEGER NOT NULL DEFAULT 0,
  judge TEXT NOT NULL,
  prompt_version TEXT NOT NULL,
  PRIMARY KEY (conversation_id, turn),
  FOREIGN KEY (conversation_id, turn) REFERENCES turns ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX pending_verdicts ON verdicts (conversation_id) WHERE verdict = 'pending';

CREATE TABLE reports (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  conversation_id INTEGER NOT NULL REFERENCES conversations ON DELETE CASCADE,
  at INTEGER NOT NULL,
  about_a INTEGER NOT NULL,
  about_b INTEGER NOT NULL,
  reason TEXT NOT NULL,
  skipped INTEGER NOT NULL,
  handled INTEGER NOT NULL DEFAULT 0,
  note TEXT NOT NULL
) STRICT;
CREATE INDEX reports_by_conversation ON reports (conversation_id);

CREATE TABLE reviews (
  participant_id INTEGER NOT NULL REFERENCES participants,
  at INTEGER NOT NULL,
  author TEXT NOT NULL,
  decision TEXT,
  reason TEXT NOT NULL
) STRICT;
CREATE INDEX reviews_by_participant ON reviews (participant_id);

CREATE TABLE erasures (
  participant_id INTEGER PRIMARY KEY REFERENCES participants,
  study_id TEXT NOT NULL REFERENCES studies,
  erased_at INTEGER NOT NULL,
  withdrawn INTEGER NOT NULL,  -- by the person themselves
  conversations INTEGER NOT NULL,
  messages INTEGER NOT NULL,
  votes INTEGER NOT NULL,
  attributes INTEGER NOT NULL,
  scrubbed_at INTEGER
) STRICT;
CREATE INDEX erasures_by_study ON erasures (study_id);
CREATE INDEX unscrubbed_erasures ON erasures (participant_id) WHERE scrubbed_at IS NULL;
