import type { CompleteAlgorithm } from '../algorithms/algorithm.js';
import { Archive } from '../algorithms/archive/archive.js';
import { type Changes, resolveChanges } from '../algorithms/changes.js';
import { createAlgorithm, createHeld } from '../algorithms/create-algorithm.js';
import { Held } from '../algorithms/held.js';
import { lessonOf, teach } from '../algorithms/lesson.js';
import { isBuiltIn, type ResolvedOptions } from '../algorithms/options.js';
import { valueSpaceOf } from '../algorithms/values/value-kernel.js';
import type { CheckedProblem } from '../problem/problem.js';
import type { Best, EndEvent, StopReason } from '../records/events.js';
import { without } from '../records/without.js';
import { formatBits } from '../space/bits.js';
import { restoreFields, saveFields } from '../space/fields.js';
import { bySolution, fittingHold, merged } from '../space/given.js';
import { costSign } from '../space/goal.js';
import { Holding } from '../space/holding.js';
import { UsageError } from '../space/usage-error.js';
import { hasContinuous } from '../space/variables.js';
import { Answer } from './answer.js';
import type { EvaluationLog } from './evaluation-log.js';
import { FinishedCalls } from './finished-calls.js';
import { FrontAnswer } from './front-answer.js';
import { FrontRemeasuring } from './front-remeasuring.js';
import { Generation } from './generation.js';
import { bestGiven, compareRepeats, offerGiven } from './given-scores.js';
import { Ledger } from './ledger.js';
import { Lookahead } from './lookahead.js';
import { NoiseWatch } from './noise-watch.js';
import { countSolutions, learntBy, type Reheld, reheldOf } from './reholding.js';
import { Remeasuring } from './remeasuring.js';
import type { StoredScore } from './rescore.js';
import { RuleBook } from './rule-book.js';
import type { SkippedCalls } from './skipped-calls.js';
import { Stopwatch } from './stopwatch.js';
import { Slot, Tally } from './tally.js';

export interface StateHooks {
  tally?: Tally;
  /** Whether `save` will be called. */
  resumable?: boolean;
  /** Gets the run's first evaluations. */
  evaluationLog?: EvaluationLog;
  /** False where only the best solution will be read. */
  keepsTop?: boolean;
}

// prettier-ignore
const SAVED_FIELDS = [
  'tally', 'generation', 'answer', 'ledger', 'noiseWatch', 'finishedCalls', 'evaluating', 'adopting', 'wasEdited',
  'rules', 'frontAnswer', 'given', 'lookahead',
];

/** After a change of `hold`, the search goes on from this many members of its front. */
const REFITTED_MEMBERS = 100;

export interface SavedSearch {
  algorithm: { version: number; state: unknown };
  /** Only under noise. */
  remeasuring?: unknown;
  /** The options that steering has changed. */
  steered?: Changes;
  reheld?: Reheld;
  fields: unknown;
}

function changesHold({ hold }: Changes, now: Changes): boolean {
  return hold !== undefined && JSON.stringify(hold) !== JSON.stringify(now.hold ?? {});
}

/** The parts of a run, and their checkpoint. `Search` moves them on. */
export class SearchState {
  /** A change of `hold` replaces it. */
  algorithm: CompleteAlgorithm;
  /** The algorithm's, if it has one. */
  readonly archive: Archive;
  readonly answer: Answer;
  /** Only with several objectives. */
  readonly frontAnswer?: FrontAnswer;
  readonly ledger: Ledger;
  readonly noiseWatch: NoiseWatch;
  readonly rules: RuleBook;
  readonly tally: Tally;
  readonly generation = new Generation();
  readonly lookahead = new Lookahead();
  readonly stopwatch = new Stopwatch();
  /** It turns a fitness into a cost, and back. */
  readonly sign: number;
  /** NaN without a target. */
  readonly targetCost: number;
  /** How many different solutions there are; Infinity unless the algorithm can try them all. */
  solutions: number;
  /** The algorithm's wrapper under noise. */
  remeasuring?: Remeasuring | FrontRemeasuring = undefined;
  stopReason?: StopReason = undefined;
  /** True until the known solutions of `start` have been scored. */
  adopting: boolean;
  /** The first string and the first feasible one, by which a resumed run knows its problem. */
  witnesses: StoredScore[] = [];
  /** Whether some of its scores come from earlier code or data. */
  wasEdited = false;
  /** How many rows of `history` it has taken: those that have the held values. */
  given = 0;

  /** What steering has changed of `options`, which stay those that the run began with. */
  private steered?: Changes = undefined;
  protected reheld?: Reheld = undefined;
  protected readonly finishedCalls = new FinishedCalls();
  /** Whether the tally counts an evaluation that has not finished. */
  protected evaluating = false;

  constructor(
    readonly problem: CheckedProblem,
    readonly options: ResolvedOptions,
    hooks: StateHooks,
  ) {
    const { bits, noisy } = problem;
    const sign = (this.sign = costSign(problem.goal));
    this.targetCost = sign * (problem.target ?? NaN);
    this.tally = hooks.tally ?? new Tally(new ArrayBuffer(Tally.bytesFor(bits)));

    const algorithm = (this.algorithm = createAlgorithm(problem, options, hooks.resumable));
    const space = valueSpaceOf(problem.variables);
    this.solutions = countSolutions(algorithm, problem);
    this.archive = algorithm.archive ?? new Archive(bits, space, !isBuiltIn(options.algorithm));
    if (algorithm instanceof Held) algorithm.runArchive = this.archive;
    if (hooks.keepsTop === false || problem.objectives) this.archive.top.close();
    this.answer = new Answer(this.archive, this.tally, sign);
    const aliased = isBuiltIn(options.algorithm) ? undefined : space;
    this.frontAnswer = problem.objectives && new FrontAnswer(problem.objectives, this, aliased);
    this.ledger = new Ledger(sign, hooks.evaluationLog);
    this.rules = new RuleBook(problem.violation !== undefined);
    this.noiseWatch = new NoiseWatch(
      this.archive,
      sign,
      !algorithm.archive,
      noisy === false,
      problem.objectives,
    );

    this.adopting = this.starts > 0;
    if (this.starts * (noisy ? 2 : 1) > options.maxEvaluations) {
      throw new UsageError(
        `maxEvaluations is ${options.maxEvaluations}, too few for the ${this.starts} known solutions in start.`,
        'start',
      );
    }
    if (noisy) this.startRemeasuring();
  }

  get starts(): number {
    return this.problem.start?.length ?? 0;
  }

  /** The solutions to evaluate first: those of `start`, or from before a change of `hold`, whose scores were not given. */
  protected get known(): string[] {
    const { holding } = this.algorithm;
    const all = this.reheld?.known ?? this.problem.start ?? [];
    if (this.given === 0) return all;
    const scored = new Set(this.problem.history?.map(({ bits }) => bits));
    return all.filter(
      (bits) => !scored.has(holding ? formatBits(holding.fit(Uint8Array.from(bits, Number))) : bits),
    );
  }

  /** Declared so, or found to be. The answer is then re-measured. */
  get noisy(): boolean {
    return this.remeasuring !== undefined;
  }

  /** Whether the problem has a `violation`, or its `fitness` has returned one. */
  get isConstrained(): boolean {
    return this.problem.violation !== undefined || this.rules.count !== undefined;
  }

  get skipped(): SkippedCalls {
    return this.ledger.skipped;
  }

  /** The time spent searching. */
  get seconds(): number {
    return this.stopwatch.seconds;
  }

  /** The last evaluation's own fitness; null if it was infeasible or has not finished. */
  get lastFitness(): number | null {
    return this.evaluating || Number.isNaN(this.ledger.last) ? null : this.ledger.last;
  }

  /** How many solutions there are, once every one has been tried. */
  get solutionsTried(): number | undefined {
    return !this.noisy && this.algorithm.isExhausted ? this.solutions : undefined;
  }

  /** Why trying every solution would prove nothing, apart from failed calls. */
  get unproved(): EndEvent['unproved'] {
    const { draws, isConfirmed, violationVaries, scoresVary } = this.noiseWatch;
    if (this.given > 0) return 'given';
    if (draws.happened || violationVaries) return 'random';
    if (this.wasEdited) return 'edited';
    if (scoresVary) return 'jitter';
    if (hasContinuous(this.problem.variables)) return 'continuous';
    return isConfirmed ? undefined : 'unconfirmed';
  }

  /** Whether the algorithm has the scores of all that it asked for, and so can be steered. */
  get isBetweenGenerations(): boolean {
    return !this.generation.isOpen && !this.adopting && !this.remeasuring?.hasPostponed;
  }

  /** How many more evaluations may be asked ahead, before the budget or a change ends that. */
  get roomAhead(): number {
    const { lookahead, options, tally } = this;
    return Math.min(lookahead.until, options.maxEvaluations) - tally.evaluations;
  }

  /** Whether the best solutions from before a change of `hold` have yet to be scored. */
  get isRefitting(): boolean {
    return this.adopting && this.reheld !== undefined;
  }

  /** Whether the change must wait until what has been asked ahead is scored, as one of `hold` must. It throws if it is refused. */
  waitsToSteer(given: unknown): boolean {
    const now = { ...this.options, ...this.steered };
    return (
      this.lookahead.count > 0 && changesHold(resolveChanges(given, this.problem, this.options, now), now)
    );
  }

  /** Between generations: makes the changes, and returns them in full. Undefined if they change nothing. */
  steer(given: unknown): Changes | undefined {
    const now = { ...this.options, ...this.steered };
    const changes = resolveChanges(given, this.problem, this.options, now);
    if (changesHold(changes, now)) this.rehold({ ...now, ...changes });
    else delete changes.hold;
    if (JSON.stringify({ ...now, ...changes }) === JSON.stringify(now)) return undefined;
    this.steered = { ...this.steered, ...without(changes, ['probabilities']) };
    this.algorithm.steer?.({ ...this.options, ...this.steered }, changes.probabilities);
    return changes;
  }

  /** Makes the scores of `history` the answer so far, and lets the algorithm learn from them. */
  takeHistory(): void {
    const { problem, algorithm, remeasuring } = this;
    const rows = fittingHold(problem.history ?? [], algorithm.holding);
    if ((this.given = rows.length) === 0) return;
    const groups = bySolution(rows);
    const distinct = groups.map(merged);
    const lesson = lessonOf(distinct, problem);
    offerGiven(this, lesson);
    if (remeasuring) remeasuring.takeOver(this.tally.evaluations, bestGiven(this, distinct));
    else compareRepeats(this, groups, lesson);
    this.adaptToNoise();
    // A model of the noise learns from each repeat, but a front would keep the luckiest.
    if (!this.reheld?.keptModel)
      teach(algorithm, this.noisy && !problem.objectives ? lessonOf(rows, problem) : lesson);
    this.adopting = this.known.length > 0;
  }

  /** The answer as it stands. */
  best(): Best | null {
    this.frontAnswer?.showBalanced();
    return this.tally.best();
  }

  /** `best` and its runners-up. */
  topWith(best: Best | null): Best[] {
    const top = this.answer.topWith(best);
    return this.remeasuring instanceof Remeasuring && top[0]?.samples
      ? [top[0], ...this.remeasuring.runnersUp(top[0])]
      : top;
  }

  /** Records the strings that were scored since the last time. Call it before reading a run that threw or was cut off. */
  catchUp(): void {
    const { generation } = this;
    const { population, scores, recorded, scored } = generation;
    if (recorded === scored) return;
    const first = this.tally.evaluations - (this.evaluating ? 1 : 0) - (scored - recorded) + 1;
    generation.recorded = scored;
    this.ledger.record(population, scores.costs, recorded, scored, first);
    this.archive.record(population, scores.costs, recorded, scored, first);
  }

  save(): SavedSearch {
    const { algorithm } = this;
    this.catchUp();
    return {
      algorithm: { version: algorithm.stateVersion, state: algorithm.save() },
      remeasuring: this.remeasuring?.save(),
      ...(this.steered && { steered: this.steered }),
      ...(this.reheld && { reheld: this.reheld }),
      fields: saveFields(this, algorithm.archive ? SAVED_FIELDS : [...SAVED_FIELDS, 'archive']),
    };
  }

  /** An evaluation that was cut short is made again. */
  restore({ algorithm, remeasuring, steered, reheld, fields }: SavedSearch): void {
    if (reheld) this.searchAmongFree({ ...this.options, ...steered }, reheld);
    if (algorithm.version !== this.algorithm.stateVersion) {
      throw new UsageError(
        `The run saved version ${algorithm.version} of the state of ${this.options.algorithm}, which now has version ${this.algorithm.stateVersion}, so it cannot be resumed.`,
      );
    }
    this.steered = steered;
    if (steered) this.algorithm.steer?.({ ...this.options, ...steered });
    this.algorithm.restore(algorithm.state);
    if (remeasuring) this.startRemeasuring().restore(remeasuring);
    restoreFields(this, fields);
    if (this.evaluating) this.tally.numbers[Slot.evaluations]--;
    this.evaluating = false;
  }

  /** Between generations: goes on as a noisy run if the watch has found that it is one. */
  protected adaptToNoise(): void {
    if (this.noisy || !this.noiseWatch.foundNoise || this.lookahead.count > 0) return;
    this.algorithm.expectNoise?.();
    const found = this.answer.topWith(this.tally.best());
    this.startRemeasuring().takeOver(this.tally.evaluations, found);
    this.answer.startAfresh();
  }

  /** The best solutions so far are changed to fit, and scored again. A new algorithm goes on from them, or from what was learnt. */
  private rehold(options: ResolvedOptions): void {
    const { tally, remeasuring, noiseWatch } = this;
    const best = this.best();
    const found = [...(best ? [best] : []), ...this.topWith(best)].map(({ bits }) => bits);
    found.push(...(this.frontAnswer?.spread(REFITTED_MEMBERS) ?? []));
    const reheld = reheldOf(
      new Holding(this.problem, options.hold ?? {}),
      tally.evaluations,
      found,
      this.reheld,
    );
    if (
      remeasuring &&
      tally.evaluations + reheld.known.length + 2 * remeasuring.concludingCost > options.maxEvaluations
    )
      throw new UsageError('Too few evaluations are left to measure another answer.', 'hold');
    this.answer.forget();
    this.frontAnswer?.clear();
    const learnt = learntBy(this.algorithm, this.problem);
    this.searchAmongFree(options, { ...reheld, keptModel: learnt !== undefined });
    if (learnt) this.algorithm.steer?.(options, learnt);
    this.adopting = reheld.known.length > 0;
    // A claim that waited to be confirmed is void.
    noiseWatch.checkAt ||= tally.evaluations;
    if (remeasuring) this.startRemeasuring().takeOver(tally.evaluations, []);
    this.takeHistory();
  }

  private searchAmongFree(options: ResolvedOptions, reheld: Reheld): void {
    const { problem, noisy } = this;
    const { seed, maxEvaluations } = options;
    const rest = {
      ...options,
      // With the same seed it would draw what the first algorithm drew.
      seed: Math.abs(seed - reheld.since),
      maxEvaluations: Math.max(1, maxEvaluations - reheld.since),
    };
    const held = (this.algorithm = createHeld(new Holding(problem, options.hold ?? {}), rest, {
      noisy,
      objectives: problem.objectives,
    }));
    held.runArchive = this.archive;
    this.solutions = countSolutions(held, problem);
    this.reheld = reheld;
    this.remeasuring = undefined;
  }

  private startRemeasuring(): Remeasuring | FrontRemeasuring {
    const { generation, options, frontAnswer: answer } = this;
    this.archive.top.close();
    this.noiseWatch.stop();
    const run = {
      bits: this.problem.bits,
      budget: options.maxEvaluations,
      asked: () => generation.population,
    };
    if (answer)
      return (this.remeasuring ??= new FrontRemeasuring(this.algorithm, {
        ...run,
        answer,
        maxStall: options.maxStall,
      }));
    return (this.remeasuring ??= new Remeasuring(this.algorithm, {
      ...run,
      targetCost: this.targetCost,
      archive: this.archive,
      sign: this.sign,
      onAnswer: (measured) => {
        if (measured.violation < Infinity || this.skipped.count === 0) this.answer.acceptMeasured(measured);
      },
    }));
  }
}
