-- Adds the kind `move`: the file or folder at `path` went to `moved_to`. Either may lie in the vault's .trash.
-- Its revision_before and revision_after hold the stamp by which it is known again, and its hunks are empty.
ALTER TABLE changes ADD COLUMN moved_to TEXT;

-- For a pending write, part of which was sent to Obsidian's plugin and got no answer: until when that part may
-- still arrive. Until then the write can be found to be made, but is not taken back.
ALTER TABLE writes ADD COLUMN in_doubt_until INTEGER;
