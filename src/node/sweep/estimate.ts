import { availableParallelism } from 'node:os';
import { max, sum } from 'd3-array';
import type { SweepCost, SweepDesign } from '../../records/sweep.js';
import { compile } from '../compile/compile.js';
import { FailureError } from '../compile/program.js';
import { NO_SWEEP, type SweepRequest } from '../messages/sweep.js';
import { Lane } from './lane.js';

/** What the whole sweep would cost. It times a few calls and stores nothing. Rejects with a `FailureError`. */
export async function estimateSweep(
  request: Omit<SweepRequest, 'out'>,
  signal?: AbortSignal,
): Promise<SweepCost> {
  const ignore = (): void => undefined;
  const lane = new Lane(request, compile(request), { output: ignore, trial: ignore, inputs: ignore });
  const stop = (): void => void lane.stop();
  if (signal?.aborted) stop();
  signal?.addEventListener('abort', stop);
  try {
    const design = await lane.design();
    if (!design) throw new FailureError(NO_SWEEP);
    return await costOf(
      lane,
      design,
      design.cells.map(() => design.trials),
      request.jobs,
    );
  } finally {
    signal?.removeEventListener('abort', stop);
    await lane.stop();
  }
}

/** `left` holds each cell's trials. */
export async function costOf(
  lane: Lane,
  design: SweepDesign,
  left: number[],
  jobs = Infinity,
): Promise<SweepCost> {
  const times: (number | undefined)[] = [];
  for (const [cell, count] of left.entries()) {
    if (times.includes(undefined)) break;
    times.push(count > 0 ? (await lane.check({ type: 'time', cell }, design)).seconds : 0);
  }
  const work = sum(times, (seconds = 0, cell) => seconds * left[cell]);
  const longest = max(times, (seconds) => seconds) ?? 0;
  return {
    cells: left.filter((count) => count > 0).length,
    trials: sum(left),
    evaluations: sum(design.cells, ({ options }, cell) => options.maxEvaluations * left[cell]),
    seconds: times.includes(undefined)
      ? null
      : Math.max(longest, work / Math.min(jobs, availableParallelism())),
  };
}
