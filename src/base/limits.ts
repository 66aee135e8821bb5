/**
 * Where a caller may go. A missing list sets no limit, and an empty one allows nothing. A folder is `Folder/Sub` for
 * every vault, or `<vault>:Folder/Sub` for one; `/` is a whole vault. This is stored with each grant.
 */
export interface Limits {
  /** Vault ids. */
  vaults?: string[];
  read?: string[];
  /** Only what is also readable can be written. */
  write?: string[];
  /** These win over everything else. */
  hidden?: string[];
}
