import type { SearchState } from './search-state.js';

/** The supervisor's interrupts check the clock, so the loop need not until `maxSeconds` is this near. */
const NEAR_SECONDS = 0.5;
/** Without `maxSeconds`, this many fast calls share one reading of the clock. */
const FAST_CALLS_A_READING = 64;

/** Ends a run when its evaluations, its patience or its time run out. A noisy run first measures its answer. */
export class Limits {
  /** The evaluation at which the budget or the patience runs out. */
  lastEvaluation: number;
  /** The evaluation after which the clock is next read. */
  private clockAt = Infinity;
  private untilSeconds = Infinity;
  /** The improvement from which `lastEvaluation` is counted. */
  private improvedAt = NaN;

  /** It raises `attention` when the seconds given to `startClock` have passed. */
  constructor(
    private readonly run: SearchState,
    private readonly attention: Int32Array,
  ) {
    this.lastEvaluation = run.options.maxEvaluations;
  }

  /** `watch` has nothing to do before this evaluation, unless the answer improves. */
  get nextEvent(): number {
    return Math.min(this.lastEvaluation, this.clockAt);
  }

  /** An `attended` run is interrupted many times a second. */
  startClock(forSeconds: number, attended: boolean): void {
    const { seconds, noisy, options } = this.run;
    const secondsLeft = (options.maxSeconds ?? Infinity) - seconds;
    const mustWatch = secondsLeft < Infinity && (!attended || noisy || secondsLeft < NEAR_SECONDS);
    this.untilSeconds = seconds + forSeconds;
    this.clockAt = forSeconds < Infinity || mustWatch ? 0 : Infinity;
  }

  watch(): void {
    const { tally, answer } = this.run;
    if (answer.improvedAt !== this.improvedAt) this.setDeadline();
    if (tally.evaluations >= this.lastEvaluation) this.onDeadline();
    if (tally.evaluations >= this.clockAt) this.watchClock();
  }

  /** For a restored run, whose budgets may be new. One that had concluded stays so, unless it has been given more. */
  resume(): void {
    const { run } = this;
    this.setDeadline();
    const conclusion = run.remeasuring?.conclusion;
    const isOverdue = run.tally.evaluations >= this.lastEvaluation;
    if (conclusion === 'target' || conclusion === 'converged' || (conclusion === 'maxStall' && isOverdue))
      run.stopReason = conclusion;
  }

  watchClock(): void {
    const { run } = this;
    const { maxSeconds = Infinity } = run.options;
    const { seconds, remeasuring, stopwatch } = run;
    const { evaluations } = run.tally;
    if (this.clockAt < Infinity && maxSeconds === Infinity)
      this.clockAt = evaluations + (stopwatch.areFast(evaluations) ? FAST_CALLS_A_READING : 1);
    if (seconds >= this.untilSeconds) this.attention[0] = 1;
    if (seconds >= maxSeconds) run.stopReason ??= 'maxSeconds';
    else if (remeasuring) {
      // At the pace so far, with room to spare, but not before half the time is gone.
      const needed = Math.min(1, (1.5 * remeasuring.concludingCost) / evaluations);
      if (seconds * (1 + needed) >= maxSeconds) remeasuring.conclude('maxSeconds');
    }
  }

  private setDeadline(): void {
    const { options, answer, starts } = this.run;
    const { maxEvaluations, maxStall = Infinity } = options;
    this.improvedAt = answer.improvedAt;
    const stallsAt = answer.exists ? Math.max(this.improvedAt, starts) + maxStall : Infinity;
    this.lastEvaluation = Math.min(maxEvaluations, stallsAt);
  }

  private onDeadline(): void {
    const { run } = this;
    if (run.tally.evaluations >= run.options.maxEvaluations) run.stopReason ??= 'maxEvaluations';
    else if (!run.remeasuring) run.stopReason ??= 'maxStall';
    else {
      run.remeasuring.conclude('maxStall');
      this.lastEvaluation = run.options.maxEvaluations;
    }
  }
}
