import { type Bits, BitsCopier } from '../space/bits.js';
import { chancesByName, type NamedChances } from '../space/chances.js';
import { checkVariables } from '../space/check-variables.js';
import { costSign, type Goal, parseGoal } from '../space/goal.js';
import { parseBitCount } from '../space/limits.js';
import { flipped, type Goals, type Objective, parseObjectives } from '../space/objectives.js';
import type { Population } from '../space/population.js';
import { RuleReader, totalOf, type Violation } from '../space/rules.js';
import { withSeededRandom } from '../space/seeded-random.js';
import { quote, UsageError } from '../space/usage-error.js';
import { createValueDecoder } from '../space/values.js';
import { lengthOf, type PlacedVariable, type Values, type Variables } from '../space/variables.js';
import type { Algorithms, CompleteAlgorithm } from './algorithm.js';
import { checkAlgorithms, createAlgorithm } from './create-algorithm.js';
import type { Options, ResolvedOptions } from './options.js';
import { createScores, type Points } from './ranking.js';
import { resolveOptions } from './resolve-options.js';

/** Options of the run loop, which here is the caller's. */
const LOOP_OPTIONS = ['maxSeconds', 'maxStall', 'workers', 'concurrency'] as const;

export interface OptimizerSettings<V extends Variables = Variables> extends Omit<
  Options,
  (typeof LOOP_OPTIONS)[number]
> {
  /** The length of a string, unless there are `variables`. */
  bits?: number;
  /** Named variables, whose values `decode` gives. */
  variables?: V;
  /** For several objectives, give each a goal by its name. */
  goal: Goals;
  /** Tells `auto` that one string can score differently. Re-measuring the answer is then up to you. */
  noisy?: boolean;
  /** Algorithms of your own, by the names that `algorithm` may give. */
  algorithms?: Algorithms;
}

/** An ask/tell optimiser, for callers who write their own loop. A seed gives the same strings as `pbil run`. */
export class Optimizer<V extends Variables = Variables> {
  readonly bits: number;
  /** With several objectives, that of the first. */
  readonly goal: Goal;
  readonly options: ResolvedOptions;
  private readonly objectives?: Objective[];
  private readonly algorithm: CompleteAlgorithm;
  private readonly copier: BitsCopier;
  private readonly variables?: PlacedVariable[];
  private readonly decoder?: (x: ArrayLike<number>) => unknown;
  private readonly reader = new RuleReader('violation');
  private scores = createScores(0);
  private asked?: Population;
  private told = 0;

  constructor({ bits, variables: declared, goal, noisy, algorithms, ...options }: OptimizerSettings<V>) {
    const variables = (this.variables = declared === undefined ? undefined : checkVariables(declared));
    this.bits = variables ? lengthOf(variables) : parseBitCount(bits);
    if ((bits ?? this.bits) !== this.bits)
      throw new UsageError('bits follows from variables, so it cannot be given too.', 'bits');
    this.decoder = variables && createValueDecoder(variables);
    const objectives = (this.objectives = parseObjectives(goal));
    this.goal = objectives?.[0].goal ?? parseGoal(goal);
    const setting = {
      bits: this.bits,
      variables,
      objectives,
      noisy,
      algorithms: checkAlgorithms(algorithms),
    };
    this.options = resolveOptions(options, setting);
    const defaults: Options = { workers: 1, concurrency: 1 };
    const unusable = LOOP_OPTIONS.find((name) => this.options[name] !== defaults[name]);
    if (unusable)
      throw new UsageError(`${unusable} is for optimize(); with ask and tell, the loop is yours.`, unusable);
    this.algorithm = createAlgorithm(setting, this.options);
    this.copier = new BitsCopier(this.bits);
  }

  get generations(): number {
    return this.told;
  }

  /** A copy of each bit's probability of being 1. */
  get probabilities(): Float64Array {
    return this.algorithm.model().probabilities.slice();
  }

  /** The chance of each value, by the variable's name. Undefined without `variables`, or if your own algorithm gives only bits. */
  get chances(): Record<keyof V, NamedChances> | undefined {
    const named = this.variables && chancesByName(this.variables, this.algorithm.model());
    return named as Record<keyof V, NamedChances> | undefined;
  }

  /** The values that a string stands for. */
  readonly decode = (x: ArrayLike<number>): Values<V> => {
    if (!this.decoder) throw new UsageError('decode needs an Optimizer that was given variables.');
    return this.decoder(x) as Values<V>;
  };

  /** True when `margin` is 0 and every probability is within 10⁻⁹ of 0 or 1. */
  get converged(): boolean {
    return this.algorithm.hasConverged();
  }

  /** The strings to evaluate next. Until `tell`, asking again gives the same ones. */
  ask(): Bits[] {
    const population = (this.asked ??= withSeededRandom(() => this.algorithm.ask()));
    const strings: Bits[] = [];
    for (let j = 0; j < population.size; j++) strings.push(this.copier.next(population, j));
    return strings;
  }

  /**
   * Takes the asked strings' values, in order. Each violation is a number, a list or `{ name: amount }`.
   * Where an amount is above 0, the fitness is not read. With several objectives, each value is `{ name: number }`.
   */
  tell(
    fitness: ArrayLike<number | Readonly<Record<string, number>>>,
    violations?: ArrayLike<Violation>,
  ): void {
    if (!this.asked) throw new Error('Call ask() before tell().');
    const size = this.asked.size;
    if (fitness.length !== size || (violations && violations.length !== size)) {
      throw new RangeError(`tell() needs one value for each of the ${size} strings that ask() gave.`);
    }
    if (this.scores.costs.length !== size) this.scores = createScores(size);
    const sign = costSign(this.goal);
    // A first call that was refused does not settle the rules.
    if (this.told === 0) this.reader.rules = undefined;
    const amounts = violations && Array.from(violations, (violation, j) => this.amountsOf(violation, j));
    const { objectives } = this;
    const points: Points | undefined = objectives && [];
    for (let j = 0; j < size; j++) {
      const violation = amounts ? totalOf(amounts[j]) : 0;
      this.scores.violations[j] = violation;
      if (objectives && points && violation === 0) points[j] = costsOf(fitness[j], objectives, j);
      this.scores.costs[j] =
        violation > 0 ? 0 : (points?.[j]?.[0] ?? sign * checked(fitness[j], 'fitness', j));
    }
    withSeededRandom(() => this.algorithm.tell(this.scores.costs, this.scores.violations, amounts, points));
    this.asked = undefined;
    this.told++;
  }

  private amountsOf(violation: unknown, index: number): number[] {
    if (typeof violation !== 'object' || violation === null) checked(violation, 'violation', index);
    this.reader.lead = `For string ${index}, your violation returned`;
    return this.reader.read(violation);
  }
}

function costsOf(given: unknown, objectives: Objective[], index: number): number[] {
  const values = objectives.map(({ name }) => {
    const value: unknown = Object(given)[name];
    if (Number.isFinite(value)) return value as number;
    throw new TypeError(
      `The objective ${quote(name)} of string ${index} is ${quote(value)}, not a finite number.`,
    );
  });
  return flipped(objectives, values);
}

function checked(value: unknown, name: string, index: number): number {
  if (typeof value === 'number' && !Number.isNaN(value)) return value;
  throw new TypeError(`The ${name} of string ${index} is ${quote(value)}, not a number.`);
}
