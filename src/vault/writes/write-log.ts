/** The outside record of writes, such as an audit log. A write that it does not accept is taken back. */
export interface WriteLog {
  /** Throws if a record could not be added now. */
  checkWritable(): Promise<void>;
  /** Durably adds the record that came with a write. `made` is false for one that a crash cut short. */
  add(record: unknown, made: boolean): Promise<void>;
  /** What was added as `made` for this write, if anything: a crash can fall between adding and noting that. */
  recall(writeId: string, startedAt: number): Promise<boolean | undefined>;
}

export const NO_WRITE_LOG: WriteLog = {
  checkWritable: async () => {},
  add: async () => {},
  recall: async () => undefined,
};
