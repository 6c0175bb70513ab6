/** Each run has a feed of its own, named by its place in the comparison. */
export type CompareHostMessage =
  /** Answers `ready`, before anything about a run. */
  | { type: 'runs'; logNames: string[]; note?: string }
  /** `wire` is a message of the run view's protocol, for `fromWire`. */
  | { type: 'feed'; index: number; wire: unknown };

export type CompareViewMessage =
  | { type: 'ready' }
  | { type: 'drawn'; index: number }
  | { type: 'open'; index: number }
  /** Stops those of the runs that are live. */
  | { type: 'stop' };
