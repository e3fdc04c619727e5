-- So that a large study is counted quickly: running totals of what is usual, and indexes of what is not.

CREATE TABLE totals (
  study_id TEXT NOT NULL REFERENCES studies,
  run TEXT NOT NULL,
  kind TEXT NOT NULL,   -- 'judged' conversations, 'calls' or 'verdicts'
  model TEXT NOT NULL,  -- empty for verdicts
  count INTEGER NOT NULL,
  PRIMARY KEY (study_id, run, kind, model)
) STRICT, WITHOUT ROWID;

CREATE VIEW run_sides AS
SELECT c.id, c.study_id, run, side, model
FROM conversations c JOIN participants p ON p.id = participant_id JOIN sides ON conversation_id = c.id;

CREATE TRIGGER total_judged AFTER INSERT ON judgments
BEGIN
  INSERT INTO totals SELECT study_id, run, 'judged', model, 1 FROM run_sides WHERE id = new.conversation_id
  ON CONFLICT DO UPDATE SET count = count + 1;
END;

CREATE TRIGGER total_calls AFTER INSERT ON calls
BEGIN
  INSERT INTO totals SELECT study_id, run, 'calls', model, 1 FROM run_sides WHERE id = new.conversation_id AND side = new.side
  ON CONFLICT DO UPDATE SET count = count + 1;
END;

CREATE TRIGGER total_verdicts AFTER INSERT ON verdicts
BEGIN
  INSERT INTO totals SELECT study_id, run, 'verdicts', '', 1 FROM run_sides WHERE id = new.conversation_id AND side = 0
  ON CONFLICT DO UPDATE SET count = count + 1;
END;

-- What is counted only ever goes with its conversation.
CREATE TRIGGER total_less_erased BEFORE DELETE ON conversations
BEGIN
  UPDATE totals SET count = count - CASE kind
    WHEN 'verdicts' THEN (SELECT count(*) FROM verdicts WHERE conversation_id = old.id)
    WHEN 'judged' THEN (SELECT count(*) FROM sides s JOIN judgments USING (conversation_id)
                        WHERE conversation_id = old.id AND s.model = totals.model)
    ELSE (SELECT count(*) FROM sides s JOIN calls USING (conversation_id, side)
          WHERE conversation_id = old.id AND s.model = totals.model) END
  WHERE study_id = old.study_id AND run = (SELECT run FROM participants WHERE id = old.participant_id);
  DELETE FROM totals WHERE study_id = old.study_id AND count = 0;
END;

CREATE INDEX unusual_sides ON sides (conversation_id) WHERE self_named OR reported;
CREATE INDEX unusual_calls ON calls (id) WHERE outcome IS NOT 'complete';
CREATE INDEX unusual_verdicts ON verdicts (conversation_id) WHERE verdict != 'passed';
CREATE INDEX excluded_judgments ON judgments (study_id) WHERE excluded_because IS NOT NULL;
CREATE INDEX left_out_participants ON participants (study_id) WHERE left_out IS NOT NULL;
