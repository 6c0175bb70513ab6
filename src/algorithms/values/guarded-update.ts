import type { Part } from '../../space/models/part.js';
import type { Population } from '../../space/population.js';
import type { SearchSpace } from '../../space/search-space.js';
import { CUMULATE, GATE, STEP } from '../kernel/kernel.js';

/** The kernel's rule for fields that apply only in some solutions: d = Σ w_j (x_j − p) over those alone. */
export class GuardedUpdate {
  rate = 0;
  path = { decay: 0, gain: 0, level: 0 };
  private readonly paths: Float64Array;
  readonly #space: SearchSpace;
  readonly #parts: Part[];
  readonly #genes: Float64Array;
  readonly #next: Float64Array;
  readonly #directions: Float64Array;

  /** `parts` has one for each field of the space. */
  constructor(space: SearchSpace, parts: Part[], units: number) {
    this.#space = space;
    this.#parts = parts;
    this.#genes = new Float64Array(space.genes);
    [this.paths, this.#next, this.#directions] = [0, 1, 2].map(() => new Float64Array(units));
  }

  clear(): void {
    this.paths.fill(0);
  }

  /** Works out the next probabilities from `p`, for the solutions in `strings` with their units in `marks`. */
  prepare(
    mode: number,
    p: Float64Array,
    { strings, marks }: Record<'strings' | 'marks', Population>,
    order: Int32Array,
    weights: Float64Array,
  ): void {
    const [space, parts, genes, d] = [this.#space, this.#parts, this.#genes, this.#directions.fill(0)];
    const isHeard = new Uint8Array(parts.length);
    weights.forEach((weight, rank) => {
      if (weight === 0) return;
      const x = marks.at(order[rank]);
      space.read(strings.at(order[rank]), genes);
      space.fields.forEach((field, f) => {
        if (!field.guard || !field.appliesIn(genes)) return;
        const { first, units } = parts[f];
        isHeard[f] = 1;
        for (let unit = first; unit < first + units; unit++) d[unit] += weight * (x[unit] - p[unit]);
      });
    });
    const { paths, rate, path } = this;
    const next = this.#next;
    next.set(p.subarray(0, next.length));
    parts.forEach(({ first, units }, f) => {
      for (let unit = first; isHeard[f] && unit < first + units; unit++) {
        if (mode & CUMULATE) paths[unit] = path.decay * paths[unit] + path.gain * d[unit];
        const isOpen = !(mode & GATE) || paths[unit] * paths[unit] > path.level * p[unit] * (1 - p[unit]);
        if (mode & STEP && isOpen) next[unit] = Math.max(0, Math.min(1, p[unit] + rate * d[unit]));
      }
    });
  }

  /** Puts them in the place of those that the kernel has found meanwhile. */
  apply(p: Float64Array): void {
    this.#parts.forEach(({ first, units }, f) => {
      if (this.#space.fields[f].guard) p.set(this.#next.subarray(first, first + units), first);
    });
  }
}
