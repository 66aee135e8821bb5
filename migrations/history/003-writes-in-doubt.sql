-- For a pending write, part of which was sent to Obsidian's plugin and got no answer: until when that part may
-- still arrive. Until then the write can be found to be made, but is not taken back.
ALTER TABLE writes ADD COLUMN in_doubt_until INTEGER;
