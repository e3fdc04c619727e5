-- Which model the provider said it served, so that a new version under the same id is not pooled with the old.

ALTER TABLE sides ADD COLUMN served_by TEXT NOT NULL DEFAULT '';  -- of its last reply
UPDATE sides SET served_by = ifnull((SELECT served_by FROM calls
  WHERE conversation_id = sides.conversation_id AND side = sides.side AND outcome != 'failed'
  ORDER BY turn DESC LIMIT 1), '');

-- Of the main run. Counts never fall, so that an erasure cannot join two rows of a board.
CREATE TABLE served_names (
  study_id TEXT NOT NULL REFERENCES studies,
  model TEXT NOT NULL,
  served_by TEXT NOT NULL,
  judgments INTEGER NOT NULL,
  first_conversation INTEGER NOT NULL,
  judgments_since INTEGER NOT NULL,  -- of the model, since the last under this name
  PRIMARY KEY (study_id, model, served_by)
) STRICT, WITHOUT ROWID;

CREATE VIEW served_judgments AS
SELECT j.id, conversation_id, j.study_id, model, served_by
FROM judgments j JOIN participants p ON p.id = participant_id JOIN sides USING (conversation_id) WHERE run = 'main';

INSERT INTO served_names
SELECT study_id, model, served_by, count(*), min(conversation_id), min(later) - 1
FROM (SELECT *, row_number() OVER (PARTITION BY study_id, model ORDER BY id DESC) AS later FROM served_judgments)
GROUP BY study_id, model, served_by;

CREATE TRIGGER count_served_names AFTER INSERT ON judgments
BEGIN
  UPDATE served_names SET judgments_since = judgments_since + 1
  WHERE study_id = new.study_id AND model IN (SELECT model FROM served_judgments WHERE id = new.id);
  INSERT INTO served_names
  SELECT study_id, model, served_by, 1, conversation_id, 0 FROM served_judgments WHERE id = new.id
  ON CONFLICT DO UPDATE SET judgments = judgments + 1, judgments_since = 0;
END;

-- The rows for single versions that admins have been told of.
CREATE TABLE announced_rows (
  study_id TEXT NOT NULL REFERENCES studies,
  name TEXT NOT NULL,
  PRIMARY KEY (study_id, name)
) STRICT, WITHOUT ROWID;
