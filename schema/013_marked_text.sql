-- One queue holds all text that may leave a study: for panels, for a release, or for both.
ALTER TABLE panel_items ADD COLUMN for_panels INTEGER NOT NULL DEFAULT 1;
ALTER TABLE panel_items ADD COLUMN redactor TEXT;  -- the last model that was asked about it
ALTER TABLE panel_items ADD COLUMN marks TEXT;     -- JSON of the personal details that it marked; null if it failed

INSERT INTO panel_items (public_id, study_id, conversation_id, author_id, model_a, model_b, place, for_panels)
SELECT public_id, c.study_id, c.id, p.id, a.model, b.model, random(), 0
FROM conversations c JOIN participants p ON p.id = c.participant_id
JOIN sides a ON a.conversation_id = c.id AND a.side = 0 JOIN sides b ON b.conversation_id = c.id AND b.side = 1
WHERE c.state = 'judged' AND run = 'main' AND NOT text_removed
  AND EXISTS (SELECT 1 FROM permissions WHERE participant_id = p.id AND name = 'release_text')
  AND NOT EXISTS (SELECT 1 FROM panel_items WHERE conversation_id = c.id)
ORDER BY c.id;

CREATE VIEW reviewable_items AS
SELECT * FROM panel_items
WHERE NOT text_removed AND (SELECT left_out FROM participants p WHERE p.id = author_id) IS NULL;

DROP VIEW usable_panel_items;
CREATE VIEW usable_panel_items AS SELECT * FROM reviewable_items WHERE for_panels;
