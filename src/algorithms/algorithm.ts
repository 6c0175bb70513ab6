import type { GivenScore } from '../space/given.js';
import type { Goal } from '../space/goal.js';
import type { Holding } from '../space/holding.js';
import type { Objective } from '../space/objectives.js';
import type { Population } from '../space/population.js';
import type { PlacedVariable } from '../space/variables.js';
import type { Archive } from './archive/archive.js';
import type { Model } from './model.js';
import type { ResolvedOptions } from './options.js';
import type { Amounts, Lesson, Points } from './ranking.js';

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- only the problem knows its type.
type AnySolution = any;

/** What an algorithm is given when its run starts. A `Solution` is what `fitness` receives: named values, or else bits. */
export interface AlgorithmContext<Solution = AnySolution> {
  /** The length of a string. */
  bits: number;
  /** Where each named variable lies in the string. Every string stands for valid values. */
  variables?: readonly PlacedVariable[];
  /** A number in [0, 1) from the run's seed. Its state is saved for you. */
  random(): number;
  /** A solution drawn at random, with the held values. */
  randomSolution(): Solution;
  /** A new solution that is one random move away, with the held values. */
  neighbour(solution: Solution): Solution;
  neighbour(string: ArrayLike<number>): Uint8Array;
  /** The string of a solution. It throws if a value is missing or invalid. */
  encode(solution: Solution): Uint8Array;
  /** The solution that a string stands for. */
  decode(string: ArrayLike<number>): Solution;
  /** The option `params`. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- only the algorithm knows their types.
  params: Record<string, any>;
  maxEvaluations: number;
  /** How many objectives there are, from 1 to 5. */
  objectives: number;
  /** Whether the problem declares that one string can score differently. */
  noisy: boolean;
  /** The known solutions of `start`, each a list of 0 and 1. The run evaluates them before the first `ask`. */
  start: number[][];
  /** The scores of `history` that have the held values, in the form that `tell` gets. The run does not evaluate them. */
  history: {
    strings: number[][];
    costs: number[];
    violations: number[];
    points?: number[][];
  };
  /** All the options of the run. */
  options: ResolvedOptions;
}

/** A search strategy. `ask` and `tell` alternate strictly. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- `restore` gets what `save` gave.
export interface Algorithm<Strings = readonly ArrayLike<number>[], Numbers = number[], State = any> {
  /** One or more solutions to evaluate, each as named values or as a list of 0 and 1. */
  ask(): Strings;
  /**
   * Their scores, in the order asked. A lower cost is better, whatever the goal. A violation of 0 means feasible.
   * With several objectives, `costs` has the first, and `points` has each solution's costs in all.
   */
  tell(costs: Numbers, violations: Numbers, points?: number[][]): void;
  /** Each bit's probability of being 1. Without it, charts show the share of ones among the strings lately asked for. */
  probabilities?(): ArrayLike<number>;
  /** All its state, as anything that `structuredClone` takes. Without `save` and `restore`, a run cannot be resumed. */
  save?(): State;
  restore?(saved: State): void;
  /** Raise it when saved state changes its meaning, and older runs are refused. It is 1 by default. */
  readonly stateVersion?: number;
  /** True ends the run as `converged`. */
  hasConverged?(): boolean;
  /** Called between generations when a function that did not declare noise turns out to have some. */
  expectNoise?(): void;
}

/** What a fitness file exports as `algorithms`. With variables, `Algorithms<Values<typeof variables>>` types the solutions. */
export type Algorithms<Solution = AnySolution> = Record<
  string,
  (context: AlgorithmContext<Solution>) => Algorithm<readonly (Solution | ArrayLike<number>)[]>
>;

/** What an algorithm may know of a problem. */
export interface Setting {
  bits: number;
  labels?: readonly string[];
  variables?: readonly PlacedVariable[];
  /** Only where there are several. */
  objectives?: readonly Objective[];
  noisy?: boolean;
  algorithms?: Algorithms;
  start?: readonly string[];
  /** `goal` turns its scores into costs. */
  history?: readonly GivenScore[];
  goal?: Goal;
}

/** New probabilities of a one: for all bits, or by a bit's index. */
export type Placing = number | Record<number, number>;

/**
 * The same contract with nothing left out and nothing copied, which is what the run loop drives. The strings are
 * in the algorithm's own memory until `tell`, an infeasible string costs 0, a failed call has an infinite violation, and `save` may come at any time.
 */
export interface CompleteAlgorithm extends Omit<Algorithm<Population, Float64Array, unknown>, 'tell'> {
  readonly stateVersion: number;
  /** Only for one that searches from an archive, which it saves with its own state. */
  readonly archive?: Archive;
  /** What it holds, if anything. */
  readonly holding?: Holding;
  /** Its answer, where its probabilities do not point to one. */
  readonly incumbent?: Uint8Array;
  /** Why it cannot be resumed, if it cannot. */
  readonly whyNotResumable?: string;
  /** `amounts` has those of each string's rules, where the problem gives several or a slack. With several objectives, `costs` has the first and `points` all. */
  tell(costs: Float64Array, violations: Float64Array, amounts?: Amounts, points?: Points): void;
  /** More to evaluate while earlier strings wait for `tell`, which takes them in the order asked. Undefined if nothing is worth a call before then. */
  askAhead?(): Population | undefined;
  model(): Model;
  /** What the result shows, where that is not the model. */
  finalModel?(): Model | undefined;
  /** Takes known solutions with their scores, before the first `ask`, and goes on from the best. Under noise with several objectives it comes between generations too, with better estimates. */
  adopt?(population: Population, costs: Float64Array, violations: Float64Array, points?: Points): void;
  /** Takes the scores of `history`, before the first `ask` and before `adopt`. They have cost no evaluation. */
  learn?(lesson: Lesson): void;
  /** Between generations: goes on under these options, which `resolveChanges` has checked. It comes before `restore` too. */
  steer?(options: ResolvedOptions, probabilities?: Placing): void;
  /** True once it has been told the score of every solution. Undefined if it cannot know. */
  readonly isExhausted?: boolean;
  save(): unknown;
  restore(saved: unknown): void;
  hasConverged(): boolean;
}

export function fillInitial(probabilities: Float64Array, initial: number | readonly number[]): void {
  if (typeof initial === 'number') probabilities.fill(initial);
  else probabilities.set(initial);
}
