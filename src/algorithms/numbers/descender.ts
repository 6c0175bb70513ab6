import { Population } from '../../space/population.js';
import type { SearchSpace } from '../../space/search-space.js';
import type { Scores } from '../ranking.js';
import { Descent } from './descent.js';
import type { Reading } from './differences.js';
import type { Numbers } from './numbers.js';

/** A number with this many values has a slope that is as good as exact. */
export const FINE_VALUES = 1000;
/** A whole number with this many values has a rough slope. */
export const COARSE_VALUES = 8;
/** The model has a cell for each pair of numbers. */
export const MOST_NUMBERS = 300;
/** So many levels of a number with so many values make no difference that matters. */
const HAIR = { levels: 16, values: 1e12 };
/** A descent takes at most this many steps, and so many more a number. */
const STEPS = { least: 100, each: 30 };

/** A descent on some numbers of a solution, in strings and scores. The other variables stay. */
export class Descender {
  readonly descent: Descent;
  private readonly genes: Float64Array;
  private strings = new Uint8Array(0);
  readonly #numbers: Numbers;
  readonly #space: SearchSpace;

  constructor(numbers: Numbers) {
    this.#numbers = numbers;
    this.#space = numbers.space as SearchSpace;
    this.descent = new Descent(numbers);
    this.genes = new Float64Array(this.#space.genes);
  }

  get population(): Population {
    return new Population(this.strings, this.#space.bits);
  }

  /** It keeps the curvature that it has learnt, unless the string `isElsewhere`. */
  start(string: Uint8Array, isElsewhere: boolean): void {
    this.#space.read(string, this.genes);
    const numbers = this.#numbers;
    const point = numbers.pointOf(this.genes);
    // The cache has no amounts of rules, so it starts a hair's breadth from the known solution.
    const axis = numbers.scales.findIndex(({ count }) => count > HAIR.values);
    if (axis >= 0)
      point[axis] += (point[axis] < 0.5 ? 1 : -1) * HAIR.levels * numbers.grain(axis, point[axis]);
    if (numbers.count > 0) this.descent.start(point, isElsewhere);
  }

  /** Without numbers, it asks for its start and is done. */
  ask(): Population {
    const space = this.#space;
    const points = this.#numbers.count > 0 ? this.descent.points : [new Float64Array(0)];
    this.strings = new Uint8Array(points.length * space.bits);
    points.forEach((point, j) => {
      this.#numbers.place(point, this.genes);
      space.write(this.genes, this.strings, j * space.bits);
    });
    return this.population;
  }

  /** Returns whether it is done. `jitter` is what two scores of one solution may differ by. */
  tell(scores: Scores, jitter: number): boolean {
    if (this.#numbers.count === 0) return true;
    const { descent } = this;
    const { violations, amounts } = scores;
    const readingOf = (cost: number, j: number): Reading => [
      violations[j] > 0 || !Number.isFinite(cost) ? NaN : cost,
      ...(amounts?.[j] ?? [violations[j]]),
    ];
    descent.jitter = jitter;
    descent.tell(Array.from(scores.costs, readingOf));
    return descent.stage === 'done' || descent.steps >= STEPS.least + STEPS.each * this.#numbers.count;
  }
}
