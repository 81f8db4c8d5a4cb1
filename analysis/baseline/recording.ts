/** The day of the last trial, and the commit that was checked out as the baseline was written. */
export interface Recording {
  date?: string;
  commit?: string;
}
