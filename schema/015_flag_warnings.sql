-- A flag keeps a message from counting, and only some flags are also warnings. Until now, all were.
ALTER TABLE flags ADD COLUMN warns INTEGER NOT NULL DEFAULT 1;
