// What a run and the processes of `program` know of each other. They are in different bundles, so it is global.

/** A call that has a time limit. */
export interface TimedCall {
  /** Each ends a process that serves the call, and may return a hint at why it gave no answer. */
  enders: Set<() => string | undefined>;
}

interface Programs {
  /** Each ends one live process. */
  enders: Set<() => void>;
  runs: number;
  /** The interpreter that the user has selected in the editor. */
  selectedPython?: string;
  /** Follows a call across `await`. It is an AsyncLocalStorage, once there is a program. */
  calls?: { run<T>(call: TimedCall, work: () => T): T; getStore(): TimedCall | undefined };
}

export function programs(): Programs {
  const shared = globalThis as Record<symbol, Programs | undefined>;
  return (shared[Symbol.for('pbil-lab.programs')] ??= { enders: new Set(), runs: 0 });
}

/** A later call starts its program again. */
export function endPrograms(): void {
  for (const end of programs().enders) end();
}

/** Runs that overlap may share a program, so the last to finish ends them all. */
export async function withPrograms<T>(run: () => Promise<T>): Promise<T> {
  programs().runs++;
  try {
    return await run();
  } finally {
    if (--programs().runs === 0) endPrograms();
  }
}
