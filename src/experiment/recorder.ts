import type { Best, EndEvent, Failure, Frame, RunEvent, StopReason } from '../runlog/events.js';
import { summarizeModel } from '../runlog/frame.js';
import { nextFrameGeneration } from '../runlog/thinning.js';
import type { Search } from './search.js';

/** Turns a search into events. What it logs depends on the counts alone, never on the clock. */
export class Recorder {
  private nextGeneration = 0;
  private loggedEvaluations = -1;
  private loggedBest = 0;
  private loggedMean: number | null = null;

  constructor(
    private readonly search: Search,
    private readonly emit: (event: Exclude<RunEvent, { type: 'start' }>) => void,
  ) {
    search.onGeneration = () => {
      if (search.tally.generations >= this.nextGeneration) this.logScheduledFrame();
    };
    this.logScheduledFrame();
  }

  progress(): void {
    this.emit({ type: 'progress', ...this.frame(), bestSoFar: this.search.tally.best() });
  }

  end(stopReason: StopReason, best: Best | null, failure?: Failure): void {
    const { search } = this;
    const { evaluations, generations } = search.tally;
    this.logImprovements(true);
    if (evaluations > this.loggedEvaluations) this.emit({ type: 'frame', ...this.frame() });
    const probabilities = search.algorithm.model().probabilities.slice();
    const end: EndEvent = {
      type: 'end',
      stopReason,
      evaluations,
      generations,
      seconds: search.seconds,
      best,
      probabilities,
      last: search.lastFitness,
    };
    this.emit(failure ? { ...end, failure } : end);
  }

  private logScheduledFrame(): void {
    const { tally, window, problem } = this.search;
    const best = tally.bestEvaluation > this.loggedBest ? tally.best() : null;
    this.logImprovements(false);
    if (best) this.emit({ type: 'best', ...best });
    const frame = this.frame();
    this.loggedBest = tally.bestEvaluation;
    this.loggedEvaluations = frame.evaluations;
    this.loggedMean = frame.mean;
    this.nextGeneration = nextFrameGeneration(frame.generations, problem.bits);
    window.sum = window.count = 0;
    this.emit({ type: 'frame', ...frame });
  }

  private logImprovements(atEnd: boolean): void {
    const improvements = this.search.improvements.take(atEnd);
    if (improvements.values.length > 0) this.emit({ type: 'improvements', ...improvements });
  }

  private frame(): Frame {
    const { tally, window, algorithm, seconds, tiedGenerations } = this.search;
    const mean = window.count > 0 ? window.sum / window.count : null;
    return {
      evaluations: tally.evaluations,
      generations: tally.generations,
      seconds,
      best: tally.bestFitness,
      mean: tally.evaluations === this.loggedEvaluations ? this.loggedMean : mean,
      tiedGenerations,
      ...summarizeModel(algorithm.model()),
    };
  }
}
