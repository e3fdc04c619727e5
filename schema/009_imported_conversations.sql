-- Imported votes on the same conversation share a number. It is empty where the file's votes shared none.
ALTER TABLE imported_votes ADD COLUMN conversation TEXT NOT NULL DEFAULT '';
