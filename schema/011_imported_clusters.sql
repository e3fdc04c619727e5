-- Release 1.0.0 imported votes as independent unless told otherwise, which made intervals too narrow. Each such study
-- gets a new version that allows for repeat voters.
INSERT INTO study_versions
SELECT study_id, v.version + 1, json_set(source, '$.fit.cluster', json('true')),
       json_set(definition, '$.settings.fit.cluster', json('true')), replace(text, 'cluster = false', 'cluster = true'),
       population_text, from_file, author, 'An upgrade allowed for repeat voters.', unixepoch() * 1000
FROM study_versions v JOIN studies s ON s.id = study_id AND s.version = v.version
WHERE kind = 'imported' AND NOT json_extract(definition, '$.settings.fit.cluster');

UPDATE studies SET version = version + 1
WHERE EXISTS (SELECT 1 FROM study_versions v WHERE study_id = studies.id AND v.version = studies.version + 1);
