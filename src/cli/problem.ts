/** Something that the owner should know, and what to do about it. */
export interface Problem {
  cause: string;
  /** Absent where the cause already says what to do. */
  fix?: string;
}

export const inWords = ({ cause, fix }: Problem): string => (fix ? `${cause} ${fix}` : cause);
