import type { Point } from '../../space/objectives.js';
import type { Population } from '../../space/population.js';
import type { Random } from '../../space/random.js';
import type { SearchSpace } from '../../space/search-space.js';
import type { Setting } from '../algorithm.js';
import type { Front } from '../archive/front.js';
import type { ResolvedOptions } from '../options.js';

/** How one string did. */
export interface Result {
  /** Only if it is feasible. */
  costs?: Point;
  /** Infinity for a failed call. */
  violation: number;
  /** Of each rule, where the problem gives several or a slack. */
  amounts?: readonly number[];
  /** About how much it added to the hypervolume, as a share of the box that the front spans. 0 unless it joined the front. */
  gain: number;
}

/** What a method may know of a search for a front. It changes none of it. */
export interface FrontRun {
  readonly setting: Setting;
  readonly options: ResolvedOptions;
  readonly bits: number;
  /** Plain bits are one subset here. */
  readonly space: SearchSpace;
  /** The usual number of strings in a generation. */
  readonly size: number;
  /** With a `batchSize`: how many more strings the next batch takes. A method that asks for more misses a turn. */
  readonly room?: number;
  readonly random: Random;
  /** It has one member for each point. */
  readonly front: Front;
  /** The best of each cost on the front, and a width of the front in it, which is above 0. */
  readonly least: Point;
  readonly widths: Point;
  readonly evaluations: number;
  readonly evaluationsLeft: number;
  readonly isNoisy: boolean;
  /**
   * Set while the run is still far from the front, where spreading out would be wasted. All that counts as a gain then is
   * to lower the sum of the costs times these factors.
   */
  readonly focus?: Point;
  /** The gain that a solution with these costs would have. */
  gainOf(costs: Point): number;
  /** Whether that string has been evaluated, or waits for its score. */
  knows(population: Population, index: number): boolean;
}

/** One way of improving a front. It knows of no other. Its fields are saved as an algorithm's are. */
export interface FrontMethod {
  /** What the log and the charts call it just now. */
  readonly phase: string;
  /** Whether it has something to do. */
  readonly isReady: boolean;
  /** Its weight in the evaluations that go to all methods, whatever they gain. It is 1 by default. */
  readonly exploration?: number;
  /** The share that it gets for certain, of what the methods before it leave. */
  readonly share?: number;
  /** Any number of strings, also none. Known ones cost no call. Other methods may have turns before its `tell`. */
  ask(): Population;
  /** `population` is a copy of what it asked for. */
  tell(population: Population, results: readonly Result[]): void;
  /** Hears each string that is evaluated for another method, or given. */
  observe?(population: Population, index: number, result: Result): void;
}
