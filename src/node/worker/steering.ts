import type { Changes, PlannedChanges } from '../../algorithms/changes.js';
import type { Recorder } from '../../search/recorder.js';
import type { Search } from '../../search/search.js';
import { UsageError } from '../../space/usage-error.js';
import type { TaskContext } from './context.js';

/** The changes that wait for a run: those planned before it began, and those asked for since. */
export class Steering {
  /** Until these evaluations the run repeats an earlier one, so nothing that is asked of it applies. */
  readonly paceFrom: number;
  private readonly planned: PlannedChanges[];
  private readonly asked: Changes[] = [];

  constructor(
    private readonly context: TaskContext<'run'>,
    private readonly search: Search,
    private readonly recorder: Recorder,
  ) {
    this.paceFrom = context.input.paceFrom ?? 0;
    this.planned = (context.input.steering ?? []).toSorted((a, b) => a.evaluations - b.evaluations);
  }

  /** The evaluations at which the next planned change is due. */
  get nextAt(): number {
    return this.planned.at(0)?.evaluations ?? Infinity;
  }

  /** Whether a change is due, but waits for the end of the generation, or a new hold has yet to give an answer. */
  get isWaiting(): boolean {
    return this.asked.length > 0 || this.search.isRefitting || this.nextAt <= this.search.tally.evaluations;
  }

  /** A planned change that does not fit ends the run, while one that was asked for is only refused. */
  applyDue(): void {
    const { context, search, recorder, planned, asked } = this;
    if (search.tally.evaluations >= this.paceFrom)
      for (let request; (request = context.pollRequest());) asked.push(request.changes);
    // A change of `hold` opens a generation of its own.
    while (search.isBetweenGenerations && this.nextAt <= search.tally.evaluations)
      recorder.steer(planned.splice(0, 1)[0].changes);
    search.lookahead.until = this.nextAt;
    while (search.isBetweenGenerations && asked.length > 0) {
      try {
        if (search.waitsToSteer(asked[0])) return void (search.lookahead.until = 0);
        recorder.steer(asked[0]);
        context.report({ type: 'steered' });
      } catch (error) {
        if (!(error instanceof UsageError)) throw error;
        context.report({ type: 'steered', refusal: error.message });
      }
      asked.shift();
    }
  }
}
