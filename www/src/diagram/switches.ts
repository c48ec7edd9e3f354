/** What the diagram shows beyond the usual. It is plain data, so a link can carry it. */
export interface Switches {
  /** Numbers, strings and `None` get boxes too. */
  atoms?: boolean;
  /** Each box tells its reference count. */
  counts?: boolean;
  /** Each box points to its class. */
  types?: boolean;
}

export const SWITCHES = ["atoms", "counts", "types"] as const;
