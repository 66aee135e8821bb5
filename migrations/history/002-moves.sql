-- Adds the kind `move`: the file or folder at `path` went to `moved_to`. Either may lie in the vault's .trash.
-- Its revision_before and revision_after hold the stamp by which it is known again, and its hunks are empty.
ALTER TABLE changes ADD COLUMN moved_to TEXT;
