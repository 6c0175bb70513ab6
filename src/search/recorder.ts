import { checkChangeCount } from '../algorithms/changes.js';
import type { Model } from '../algorithms/model.js';
import { valueSpaceOf } from '../algorithms/values/value-kernel.js';
import type { Best, CheckpointEvent, EndEvent, Frame, RunEvent, StopReason } from '../records/events.js';
import { summarizeModel } from '../records/frame.js';
import { packHistory } from '../records/history.js';
import { nextFrameGeneration } from '../records/thinning.js';
import { restoreFields, saveFields } from '../space/fields.js';
import { LONG_RUN } from '../space/limits.js';
import type { SearchSpace } from '../space/search-space.js';
import { DrawingLog } from './drawing-log.js';
import { FrontLog } from './front-log.js';
import { InteractionLog } from './interaction-log.js';
import type { Search } from './search.js';

const SAVED_FIELDS = [
  'nextGeneration',
  'loggedEvaluations',
  'loggedBest',
  'loggedMean',
  'loggedShare',
  'loggedNoise',
  'loggedChanges',
  'interactionLog',
  'drawingLog',
  'frontLog',
  'search',
];

/** Turns a search into events. What it logs depends on the counts alone, never on the clock. */
export class Recorder {
  private nextGeneration = 0;
  private loggedEvaluations = -1;
  private loggedBest = 0;
  private loggedMean = NaN;
  private loggedShare = NaN;
  private loggedNoise = false;
  private loggedChanges = 0;
  private readonly interactionLog: InteractionLog;
  private readonly drawingLog: DrawingLog;
  private readonly frontLog: FrontLog;
  private readonly space?: SearchSpace;
  private lastModel?: Model;

  /** With a checkpoint's `state`, the search and the log go on from there. */
  constructor(
    private readonly search: Search,
    private readonly emit: (event: Exclude<RunEvent, { type: 'start' }>) => void,
    state?: unknown,
  ) {
    this.space = valueSpaceOf(search.problem.variables);
    this.interactionLog = new InteractionLog(search.problem);
    this.drawingLog = new DrawingLog(search.problem, search.tally);
    this.frontLog = new FrontLog(search.frontAnswer);
    if (state) restoreFields(this, state);
    else {
      search.takeHistory();
      this.logHistory();
      this.logScheduledFrame();
    }
    search.onGeneration = () => {
      if (search.tally.generations >= this.nextGeneration) this.logScheduledFrame();
    };
  }

  progress(): void {
    const drawing = this.drawingLog.takeLive();
    if (drawing) this.emit({ type: 'liveDrawing', ...drawing });
    const front = this.frontLog.takeLive(this.search.tally.evaluations);
    if (front) this.emit({ type: 'liveFront', ...front });
    this.emit({ type: 'progress', ...this.frame(), bestSoFar: this.search.best() });
  }

  /** Between generations: changes the search, and logs that with a frame that shows it. */
  steer(given: unknown): void {
    checkChangeCount(this.loggedChanges + 1);
    const { drift } = this.model(false);
    const { bestFitness: bestBefore } = this.search.tally;
    const changes = this.search.steer(given);
    if (!changes) return;
    const { evaluations, generations } = this.search.tally;
    this.loggedChanges++;
    this.emit({
      type: 'steer',
      evaluations,
      generations,
      changes,
      drift,
      // One objective of a balanced member does not tell what holding costs a front.
      ...(changes.hold && !this.search.frontAnswer && { bestBefore }),
    });
    if (changes.hold) this.logFront(true);
    this.logScheduledFrame();
  }

  /** Logs the evaluations that have not been logged yet. In a run that `goesOn`, some may wait for its end. */
  logEvaluations(goesOn = false): void {
    const { ledger, tally, options } = this.search;
    const mayGrowLong = goesOn && options.maxEvaluations >= LONG_RUN;
    for (const event of ledger.log?.take(tally.evaluations, mayGrowLong) ?? []) this.emit(event);
  }

  /** Take the last one before `end`, which logs more than an unbroken run would have. */
  checkpoint(goesOn = false): Omit<CheckpointEvent, 'state'> & { state: unknown } {
    this.search.catchUp();
    const { tally, input, noisy, witnesses, noiseWatch } = this.search;
    const { jitter } = noiseWatch.findings;
    const best = this.search.best();
    this.logEvaluations(goesOn);
    const evaluations = tally.evaluations - (input ? 1 : 0);
    return {
      type: 'checkpoint',
      ...this.search.frontAnswer?.snapshot(evaluations),
      evaluations,
      seconds: this.search.seconds,
      lastFrame: this.loggedEvaluations,
      ...(this.loggedChanges > 0 && { steered: this.loggedChanges }),
      best,
      ...this.findings(best),
      witnesses: noisy
        ? []
        : witnesses.map(({ bits, fitness, objectives, violation }) => ({
            bits,
            fitness,
            ...(objectives && { objectives }),
            violation,
          })),
      ...(jitter && { jitter }),
      state: saveFields(this, SAVED_FIELDS),
    };
  }

  end(stopReason: StopReason, best: Best | null, cause: Pick<EndEvent, 'failure' | 'unreturned'> = {}): void {
    const { search } = this;
    search.catchUp();
    const { evaluations, generations } = search.tally;
    const { seconds, unusedCalls, parallelUse: parallel, lastFitness: last } = search;
    this.logImprovements(true);
    this.logFront(true, { closing: true });
    if (cause.failure) search.logFailure(cause.failure.message);
    this.logEvaluations();
    const final = search.algorithm.finalModel?.();
    const model = final ?? this.model(stopReason === 'error');
    this.logInteractions(final ? this.model(true) : model, true);
    const { probabilities, chances, among, cycle } = model;
    if (evaluations > this.loggedEvaluations || (final && evaluations > 0 && among !== undefined))
      this.emit({ type: 'frame', ...this.frame(model) });
    const solutions = search.solutionsTried;
    const drawing = this.drawingLog.ofBest();
    const end: EndEvent = {
      type: 'end',
      stopReason,
      evaluations,
      generations,
      seconds,
      best,
      ...this.findings(best),
      ...(this.loggedChanges > 0 && { steered: true as const }),
      ...(solutions && { solutions }),
      ...(solutions && search.unproved && { unproved: search.unproved }),
      ...(among !== undefined && { among }),
      ...(cycle && { restarts: cycle.restarts }),
      ...(cycle?.reached !== undefined && { reached: cycle.reached }),
      probabilities: probabilities.slice(),
      ...(chances && { chances: chances.slice() }),
      last,
      ...(drawing && { drawing }),
    };
    this.emit({ ...end, ...(unusedCalls > 0 && { unusedCalls }), ...(parallel && { parallel }), ...cause });
  }

  private findings(best: Best | null): Pick<EndEvent, 'top' | 'failedEvaluations' | 'failures' | 'gainedAt'> {
    const { count, first } = this.search.skipped;
    const gainedAt = this.search.frontAnswer?.gainedAt;
    return {
      top: this.search.topWith(best),
      ...(count > 0 && { failedEvaluations: count, failures: [...first] }),
      ...(gainedAt && { gainedAt }),
    };
  }

  private logHistory(): void {
    const { history = [], historyOrigin, bits } = this.search.problem;
    if (history.length > 0)
      this.emit({
        type: 'history',
        ...historyOrigin,
        taken: this.search.given,
        ...packHistory(history, bits),
      });
  }

  private logScheduledFrame(): void {
    const { tally, problem } = this.search;
    const { window } = this.search.ledger;
    this.search.frontAnswer?.showBalanced();
    const best = tally.bestEvaluation === this.loggedBest ? null : tally.best();
    this.logImprovements(false);
    this.logFront(false);
    if (best) this.emit({ type: 'best', ...best });
    const drawing = this.drawingLog.take();
    if (drawing) this.emit({ type: 'drawing', ...drawing });
    const model = this.model(false);
    this.logInteractions(model, false);
    const frame = this.frame(model);
    this.loggedBest = tally.bestEvaluation;
    this.loggedEvaluations = frame.evaluations;
    this.loggedMean = frame.mean ?? NaN;
    this.loggedShare = frame.feasible ?? NaN;
    this.nextGeneration = nextFrameGeneration(
      frame.generations,
      Math.max(problem.bits, frame.chances?.length ?? 0),
    );
    window.clear();
    this.emit({ type: 'frame', ...frame });
  }

  private logFront(isUrgent: boolean, marks?: { closing: true }): void {
    const front = this.frontLog.take(this.search.tally.evaluations, isUrgent);
    if (front) this.emit({ type: 'front', ...front, ...marks });
  }

  private logInteractions({ interactions }: Model, atEnd: boolean): void {
    const event = this.interactionLog.take(interactions, this.search.tally.evaluations, atEnd);
    if (event) this.emit(event);
  }

  private logImprovements(atEnd: boolean): void {
    const improvements = this.search.answer.improvements.take(atEnd);
    const afresh = !this.loggedNoise && this.search.noisy && !this.search.problem.noisy;
    this.loggedNoise ||= afresh;
    if (afresh || improvements.values.length > 0)
      this.emit({ type: 'improvements', ...improvements, ...(afresh && { afresh }) });
  }

  /** A run that has `failed` must still end its log, even if the user's `probabilities` was the cause. */
  private model(failed: boolean): Model {
    try {
      return (this.lastModel = this.search.algorithm.model());
    } catch (error) {
      if (failed && this.lastModel) return this.lastModel;
      throw error;
    }
  }

  private frame(model = this.model(false)): Frame {
    const { tally, seconds, noiseWatch, isConstrained, skipped } = this.search;
    const { window, ties } = this.search.ledger;
    const gainedAt = this.search.frontAnswer?.gainedAt;
    const justLogged = tally.evaluations === this.loggedEvaluations;
    const mean = justLogged ? this.loggedMean : window.mean;
    const feasible = justLogged ? this.loggedShare : window.feasibleShare;
    return {
      evaluations: tally.evaluations,
      generations: tally.generations,
      seconds,
      best: tally.bestFitness,
      mean: Number.isNaN(mean) ? null : mean,
      ...(isConstrained && !Number.isNaN(feasible) && { feasible }),
      ...noiseWatch.findings,
      ...(skipped.count > 0 && { failedEvaluations: skipped.count }),
      ...(gainedAt && { gainedAt }),
      tiedGenerations: ties.generations,
      ...(this.loggedChanges > 0 && { steered: true as const }),
      ...summarizeModel(model, this.space),
    };
  }
}
