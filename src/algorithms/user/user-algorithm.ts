import { restoreFields, saveFields } from '../../space/fields.js';
import { fittingHold } from '../../space/given.js';
import { Holding } from '../../space/holding.js';
import type { Population } from '../../space/population.js';
import { Random } from '../../space/random.js';
import type { SearchSpace } from '../../space/search-space.js';
import { streams, withSeededRandom } from '../../space/seeded-random.js';
import { BadValueError, quote, UsageError } from '../../space/usage-error.js';
import type { Algorithm, Algorithms, CompleteAlgorithm, Setting } from '../algorithm.js';
import { lessonOf } from '../lesson.js';
import type { Model } from '../model.js';
import type { ResolvedOptions } from '../options.js';
import type { Amounts, Points } from '../ranking.js';
import { ValueKernel, valueSpaceOf } from '../values/value-kernel.js';
import { AskedStrings } from './asked-strings.js';
import { SolutionTools } from './solution-tools.js';

/** Saving takes at most one part in this many of the time, and comes at most this often. */
const SAVING_SHARE = 50;
const SAVING_MILLISECONDS = 20;

interface Saved {
  /** Taken between two generations; absent before the first has ended. */
  snapshot?: { own: unknown; shared: unknown };
  /** What it was told since: each generation's costs, its violations, and with several objectives its points. */
  journal: [number[], number[], number[][]?][];
  pending: boolean;
  /** A digest of the strings last asked for. */
  asked: number;
}

function evenChances(space: SearchSpace): Float64Array | undefined {
  const model = new ValueKernel(space, 1, false, new Random(0));
  model.start(0.5);
  return model.show().chances;
}

/**
 * Completes and checks an algorithm of the user's. Its `save` is called only between generations, so it need not
 * hold the strings under way. To resume, the generations since are played again, and must ask for the same strings.
 */
export class UserAlgorithm implements CompleteAlgorithm {
  readonly whyNotResumable?: string;
  /** It sees the whole problem, and whatever it asks for is given the held values. */
  readonly holding?: Holding;
  private readonly name: string;
  private readonly objectives: number;
  private readonly own: Algorithm;
  private readonly random: Random;
  private readonly strings: AskedStrings;
  private readonly probabilityCopy: Float64Array;
  private readonly saved: Saved = { journal: [], pending: false, asked: 0 };
  private readonly space?: SearchSpace;
  private saveAt = 0;

  constructor(
    {
      bits,
      labels,
      variables,
      objectives,
      noisy = false,
      algorithms,
      start: known = [],
      history = [],
      goal = 'minimize',
    }: Setting,
    options: ResolvedOptions,
    private readonly resumable: boolean,
  ) {
    const { algorithm: name, seed, params = {}, maxEvaluations } = options;
    this.name = name;
    this.objectives = objectives?.length ?? 1;
    this.space = valueSpaceOf(variables);
    this.random = streams.current = new Random(seed);
    const holding = (this.holding = Holding.of({ bits, labels, variables }, options.hold));
    const tools = new SolutionTools({ bits, variables }, this.random, holding);
    this.strings = new AskedStrings(tools);
    this.probabilityCopy = new Float64Array(bits);
    const random = (): number => this.random.uniform();
    const context = structuredClone({
      bits,
      objectives: this.objectives,
      params,
      maxEvaluations,
      noisy,
      options,
    });
    const start = known
      .map((text) => Array.from(text, Number))
      .map((string) => (holding ? [...holding.fit(string)] : string));
    const given = fittingHold(history, holding);
    const lesson = lessonOf(given, { bits, goal, objectives });
    const [costs, violations, points] = this.asTold(lesson.costs, lesson.violations, lesson.points);
    const strings = given.map((row) => Array.from(row.bits, Number));
    const { encode, decode, randomSolution, neighbour } = tools;
    this.own = withSeededRandom(() =>
      (algorithms as Algorithms)[name]({
        ...context,
        variables,
        start,
        history: { strings, costs, violations, ...(points && { points }) },
        random,
        encode,
        decode,
        randomSolution,
        neighbour,
      }),
    );
    for (const method of ['ask', 'tell'] as const) {
      if (typeof this.own?.[method] === 'function') continue;
      throw new UsageError(
        `The algorithm ${name} must return an object with ask and tell; it has no ${method}.`,
        name,
      );
    }
    if (!this.own.save || !this.own.restore)
      this.whyNotResumable = `The algorithm ${name} has no save and restore, so its run cannot be resumed.`;
  }

  get stateVersion(): number {
    return this.own.stateVersion ?? 1;
  }

  /** Whether its model is only the shares of the strings lately asked for. */
  get showsShares(): boolean {
    return !this.own.probabilities;
  }

  ask(): Population {
    // Its `Math.random` is the generator that is saved, too.
    streams.current = this.random;
    const population = this.strings.take(this.own.ask(), `${this.name}.ask`);
    this.saved.pending = true;
    return population;
  }

  /** An algorithm that reads no violations must still see that an infeasible string is bad. */
  private asTold(
    costs: Float64Array,
    violations: Float64Array,
    points: Points = [],
  ): Saved['journal'][number] {
    const told: Saved['journal'][number] = [[], []];
    for (let j = 0; j < costs.length; j++) {
      told[0].push(violations[j] > 0 ? Infinity : costs[j]);
      told[1].push(violations[j]);
    }
    if (this.objectives > 1)
      told[2] = told[0].map((_, j) => [...(points[j] ?? new Array(this.objectives).fill(Infinity))]);
    return told;
  }

  tell(costs: Float64Array, violations: Float64Array, _?: Amounts, points?: Points): void {
    const told = this.asTold(costs, violations, points);
    const journaling = this.resumable && !this.whyNotResumable;
    this.pass(told, journaling);
    if (journaling && performance.now() >= this.saveAt) this.takeSnapshot();
  }

  private pass(told: Saved['journal'][number], journaling: boolean): void {
    streams.current = this.random;
    const [costs, violations, points] = told;
    const result: unknown = journaling
      ? this.own.tell(
          [...costs],
          [...violations],
          points?.map((point) => [...point]),
        )
      : this.own.tell(...told);
    if (result instanceof Promise) throw new BadValueError('tell must not be async.', `${this.name}.tell`);
    if (journaling) this.saved.journal.push(told);
    this.saved.pending = false;
  }

  model(): Model {
    const given = this.own.probabilities?.();
    const probabilities = this.probabilityCopy;
    if (!this.own.probabilities) this.strings.shareOfOnes(probabilities);
    else {
      const wrong = (fault: string): Error =>
        new BadValueError(
          `probabilities must give one number from 0 to 1 a bit, but ${fault}.`,
          `${this.name}.probabilities`,
        );
      if (given?.length !== probabilities.length)
        throw wrong(`gave ${quote(given)} for ${probabilities.length} bits`);
      for (let bit = 0; bit < probabilities.length; bit++) {
        if (!(given[bit] >= 0 && given[bit] <= 1)) throw wrong(`gave ${quote(given[bit])} for bit ${bit}`);
        probabilities[bit] = this.holding?.isHeld[bit] ? this.holding.string[bit] : given[bit];
      }
    }
    const { space, showsShares } = this;
    const chances =
      space && showsShares ? (this.strings.shareOfValues(space) ?? evenChances(space)) : undefined;
    return { probabilities, chances, margin: 0, drift: 0 };
  }

  hasConverged(): boolean {
    return this.own.hasConverged?.() === true;
  }

  expectNoise(): void {
    this.own.expectNoise?.();
    if (this.resumable && !this.whyNotResumable) this.takeSnapshot();
  }

  save(): Saved {
    return { ...this.saved, journal: [...this.saved.journal], asked: this.strings.digest() };
  }

  restore({ snapshot, journal, pending, asked }: Saved): void {
    this.saved.snapshot = snapshot;
    if (snapshot) {
      this.own.restore?.(structuredClone(snapshot.own));
      restoreFields(this, snapshot.shared);
    }
    withSeededRandom(() => {
      for (const told of journal) {
        if (this.ask().size !== told[0].length) throw this.diverged();
        this.pass(told, true);
      }
      if (pending) this.ask();
    });
    if (this.strings.digest() !== asked) throw this.diverged();
  }

  private diverged(): Error {
    return new UsageError(
      `After restore, ${this.name} asks for other strings than it did, so the run cannot be resumed. Does save leave out some of its state?`,
      `${this.name}.save`,
    );
  }

  private takeSnapshot(): void {
    const began = performance.now();
    const state: unknown = this.own.save?.();
    let own: unknown;
    try {
      own = structuredClone(state);
    } catch (error) {
      const message = `save must return what structuredClone takes: ${(error as Error).message}`;
      throw new BadValueError(message, `${this.name}.save`);
    }
    this.saved.snapshot = { own, shared: saveFields(this, ['random', 'strings']) };
    this.saved.journal = [];
    this.saveAt = began + Math.max(SAVING_MILLISECONDS, SAVING_SHARE * (performance.now() - began));
  }
}
