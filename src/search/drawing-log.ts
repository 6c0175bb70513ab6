import { drawSolution } from '../evaluation/draw-solution.js';
import type { CheckedProblem } from '../problem/problem.js';
import type { Drawing } from '../records/events.js';
import type { Tally } from './tally.js';

/** Drawings take about this many characters of the log each time the run's length doubles. */
const CHARACTERS_PER_DOUBLING = 50_000;
/** A smaller drawing counts as this, which bounds the number of calls. */
const LEAST_CHARACTERS = 1000;
/** After a live drawing, the next waits this many times as long as it took, and a millisecond for each 100 characters. */
const LIVE_REST = { factor: 50, perCharacter: 0.01 };

/** Picks the best solutions that are drawn. Which are logged depends on the counts and their sizes, never on the clock. */
export class DrawingLog {
  private loggedBest = 0;
  private nextEvaluation = 0;
  #newest?: Drawing;
  /** Which best that is of. */
  #drawn = 0;
  #nextLiveAt = 0;
  readonly #problem: CheckedProblem;
  readonly #tally: Tally;

  constructor(problem: CheckedProblem, tally: Tally) {
    this.#problem = problem;
    this.#tally = tally;
  }

  /** A drawing for the log, if one is due. */
  take(): Drawing | undefined {
    const { evaluations, bestEvaluation } = this.#tally;
    if (bestEvaluation === this.loggedBest || evaluations < this.nextEvaluation) return undefined;
    const drawing = this.ofBest();
    if (!drawing) return undefined;
    const size = Math.max(LEAST_CHARACTERS, drawing.svg?.length ?? 0);
    this.loggedBest = bestEvaluation;
    this.nextEvaluation = evaluations * 2 ** (size / CHARACTERS_PER_DOUBLING);
    return drawing;
  }

  /** A drawing for those who watch, if the best has changed and there is time for one. */
  takeLive(): Drawing | undefined {
    const began = performance.now();
    if (this.#drawn === this.#tally.bestEvaluation || began < this.#nextLiveAt) return undefined;
    const drawing = this.ofBest();
    const now = performance.now();
    this.#nextLiveAt =
      now + LIVE_REST.factor * (now - began) + LIVE_REST.perCharacter * (drawing?.svg?.length ?? 0);
    return drawing;
  }

  /** Undefined without a `draw`, or without a feasible solution. */
  ofBest(): Drawing | undefined {
    const { draw } = this.#problem;
    const { bestEvaluation, bestFitness: fitness, bestBits } = this.#tally;
    if (!draw || fitness === null) return undefined;
    if (this.#drawn !== bestEvaluation) {
      const evaluation = Math.max(0, (this.#drawn = bestEvaluation));
      // A call that ends the process comes back here as the run is closed, and must not be made again.
      this.#newest = { evaluation, fitness, failure: 'It did not return.' };
      this.#tally.member = 'draw';
      this.#newest = { evaluation, fitness, ...drawSolution(draw, bestBits) };
      this.#tally.member = undefined;
    }
    return this.#newest;
  }
}
