import { Elite } from '../algorithms/archive/elite.js';
import type { Best } from '../records/events.js';
import { TOP_SIZE } from '../records/state.js';
import { formatBits } from '../space/bits.js';
import { MAX_TOP_BITS } from '../space/limits.js';
import { Population } from '../space/population.js';
import type { SearchSpace } from '../space/search-space.js';

/** The best distinct feasible solutions of a run. Of tied ones, the earlier ranks higher. */
export class Top {
  /** A cost at or above it cannot enter. It is NaN while there is room. */
  bar = NaN;
  private readonly elite: Elite;
  readonly #standard?: { space: SearchSpace; genes: Float64Array; string: Population };

  /** With a `space`, strings are rewritten first, since several of them may stand for one solution. */
  constructor(bits: number, space?: SearchSpace) {
    this.elite = new Elite(bits, Math.max(1, Math.min(TOP_SIZE, Math.floor(MAX_TOP_BITS / bits))));
    this.#standard = space && {
      space,
      genes: new Float64Array(space.genes),
      string: new Population(new Uint8Array(bits), bits),
    };
  }

  offer(population: Population, index: number, cost: number, evaluation: number): void {
    const { elite } = this;
    if (this.#standard) {
      population = this.rewrite(population.bytes, index * population.stride) as Population;
      index = 0;
    }
    if (elite.has(population, index, cost)) return;
    elite.offer(population, index, cost, 0, evaluation, evaluation);
    if (elite.count === elite.costs.length) this.bar = elite.costs[elite.count - 1];
  }

  /** Forgets all, and takes no more. */
  close(): void {
    this.elite.clear();
    this.bar = -Infinity;
  }

  /** `sign` turns a cost into a fitness. */
  list(best: Best | null, sign: number): Best[] {
    if (!best || best.fitness === null) return [];
    const { elite } = this;
    const standard = this.#standard && this.rewrite(Uint8Array.from(best.bits, Number), 0);
    const found = new Map([[standard ? formatBits(standard.bytes) : best.bits, best]]);
    for (let rank = 0; rank < elite.count; rank++) {
      const bits = formatBits(elite.at(rank));
      // Rounding can give one string two costs.
      if (found.has(bits)) continue;
      found.set(bits, {
        bits,
        fitness: sign * elite.costs[rank],
        evaluation: elite.tags[rank],
        violation: 0,
      });
    }
    return [...found.values()].slice(0, TOP_SIZE);
  }

  private rewrite(bytes: Uint8Array, offset: number): Population | undefined {
    if (!this.#standard) return undefined;
    const { space, genes, string } = this.#standard;
    space.read(bytes, genes, offset);
    space.write(genes, string.bytes);
    return string;
  }
}
