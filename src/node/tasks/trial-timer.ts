import type { ResolvedOptions } from '../../algorithms/options.js';
import { resolveOptions } from '../../algorithms/resolve-options.js';
import { endPrograms, programs } from '../../evaluation/programs.js';
import type { CheckedProblem } from '../../problem/problem.js';
import { Search } from '../../search/search.js';
import { flipped, valuesByName } from '../../space/objectives.js';

/** A probe runs in stretches that double from the first, since code and algorithms are slowest as they begin. */
const FIRST_STRETCH_SECONDS = 0.01;
/** It ends after this long, or once a whole trial is seen to be quick. */
const PROBE_SECONDS = 0.3;
const QUICK_TRIAL_SECONDS = 0.1;
/** `auto` opens with a costly model, which it soon drops if calls are many. Its probe may take this long to see that. */
const OPENING = { seconds: 2, secondsEach: 1e-4 };
/** Calls this slow are timed once, and the algorithms on a cheap function in their place. */
const SLOW_CALL_SECONDS = 0.001;

interface Rate {
  /** Spent by the probe. */
  seconds: number;
  evaluations: number;
  /** Of each later evaluation; 0 if the search has ended. */
  secondsEach: number;
}

/** Estimates how long trials of one problem take, at their whole budget unless the probe itself ends. */
export class TrialTimer {
  private calls?: Rate;
  private startSeconds?: number;

  constructor(private readonly problem: CheckedProblem) {}

  async secondsOf(options: ResolvedOptions): Promise<number> {
    const { problem } = this;
    const { seed, initial, onFailure, evaluationTimeout, maxEvaluations, maxSeconds = Infinity } = options;
    const atRandom = resolveOptions(
      { algorithm: 'random', seed, initial, onFailure, evaluationTimeout },
      problem,
    );
    const calls = (this.calls ??= await probe(
      { ...problem, target: undefined, noisy: false },
      atRandom,
      3 * FIRST_STRETCH_SECONDS,
    ));
    const isSlow = calls.secondsEach > SLOW_CALL_SECONDS;
    const cheap = {
      ...problem,
      fitness: cheapFitnessOf(problem),
      batchFitness: undefined,
      violation: undefined,
      target: undefined,
    };
    const rate = await probe(isSlow ? cheap : problem, { ...options, workers: 1 }, PROBE_SECONDS);
    const evaluations = rate.secondsEach > 0 ? maxEvaluations : rate.evaluations;
    const seconds = rate.seconds + (evaluations - rate.evaluations) * rate.secondsEach;
    const inCalls = isSlow
      ? calls.seconds + Math.max(0, evaluations - calls.evaluations) * calls.secondsEach
      : 0;
    this.startSeconds ??= Math.max(0, (await secondsToRestart(problem, atRandom)) - calls.secondsEach);
    return Math.min(this.startSeconds + seconds + inCalls, maxSeconds);
  }
}

/** Each trial starts its programs anew. This times a first call, if there are any. */
async function secondsToRestart(problem: CheckedProblem, options: ResolvedOptions): Promise<number> {
  if (programs().enders.size === 0) return 0;
  endPrograms();
  return (
    await probe({ ...problem, violation: undefined, noisy: false }, { ...options, maxEvaluations: 1 }, 0)
  ).seconds;
}

async function probe(problem: CheckedProblem, options: ResolvedOptions, forSeconds: number): Promise<Rate> {
  const search = new Search(problem, options, { keepsTop: false });
  try {
    await search.advance(Infinity, Infinity, FIRST_STRETCH_SECONDS);
    for (let stretch = FIRST_STRETCH_SECONDS; ; stretch = Math.min(2 * stretch, PROBE_SECONDS / 2)) {
      const before = { seconds: search.seconds, evaluations: search.tally.evaluations };
      while (!search.stopReason && search.tally.evaluations === before.evaluations)
        await search.advance(Infinity, Infinity, stretch);
      const { seconds, stopReason } = search;
      const { evaluations } = search.tally;
      const secondsEach = stopReason ? 0 : (seconds - before.seconds) / (evaluations - before.evaluations);
      const isOpening = options.algorithm === 'auto' && secondsEach > OPENING.secondsEach;
      if (
        seconds >= (isOpening ? OPENING.seconds : forSeconds) ||
        secondsEach * options.maxEvaluations < QUICK_TRIAL_SECONDS
      )
        return { seconds, evaluations, secondsEach };
    }
  } finally {
    await search.close();
  }
}

/** Its objectives pull against each other. */
function cheapFitnessOf({ objectives }: CheckedProblem): CheckedProblem['fitness'] {
  if (!objectives) return countOnes;
  return (x) => {
    const costs = objectives.map((_, k) => (k % 2 ? -1 : 1) * countOnes(x.subarray(k)));
    return valuesByName(objectives, flipped(objectives, costs));
  };
}

function countOnes(x: Uint8Array): number {
  let ones = 0;
  for (const bit of x) ones += bit;
  return ones;
}
