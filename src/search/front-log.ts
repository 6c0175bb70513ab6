import type { FrontSnapshot } from '../records/events.js';
import type { FrontAnswer } from './front-answer.js';

/** Fronts take about this many bytes of the log each time the run's length doubles. */
const BYTES_PER_DOUBLING = 100_000;
/** A smaller front counts as this, so that a run grows by 5% between two. */
const LEAST_BYTES = 7000;
/** After a live front, the next waits a millisecond for each this many of its bytes. */
const LIVE_BYTES_A_MILLISECOND = 300;

const sizeOf = ({ found, values, strings, samples }: FrontSnapshot): number =>
  (found.byteLength + values.byteLength) * (samples ? 2 : 1) + strings.byteLength;

/** Picks the fronts that are shown. Which are logged depends on the counts and their sizes, never on the clock. */
export class FrontLog {
  private loggedVersion = 0;
  private nextEvaluation = 0;
  #liveVersion = 0;
  #nextLiveAt = 0;
  readonly #answer?: FrontAnswer;

  constructor(answer?: FrontAnswer) {
    this.#answer = answer;
  }

  /** A front for the log, if it has changed and one is due or `isUrgent`. */
  take(evaluations: number, isUrgent = false): FrontSnapshot | undefined {
    const answer = this.#answer;
    if (!answer || answer.version === this.loggedVersion) return undefined;
    if (evaluations < this.nextEvaluation && !isUrgent) return undefined;
    const snapshot = answer.snapshot(evaluations);
    this.loggedVersion = this.#liveVersion = answer.version;
    this.nextEvaluation = evaluations * 2 ** (Math.max(LEAST_BYTES, sizeOf(snapshot)) / BYTES_PER_DOUBLING);
    return snapshot;
  }

  /** A front for those who watch, if it has changed and there is time for one. */
  takeLive(evaluations: number): FrontSnapshot | undefined {
    const answer = this.#answer;
    if (!answer || answer.version === this.#liveVersion || performance.now() < this.#nextLiveAt)
      return undefined;
    const snapshot = answer.snapshot(evaluations);
    this.#liveVersion = answer.version;
    this.#nextLiveAt = performance.now() + sizeOf(snapshot) / LIVE_BYTES_A_MILLISECOND;
    return snapshot;
  }
}
