import { bitsOfText, formatBits } from '../../space/bits.js';
import { MAX_TOP_BITS, TOP_SIZE } from '../../space/limits.js';
import { Population } from '../../space/population.js';
import type { SearchSpace } from '../../space/search-space.js';
import { Elite } from './elite.js';
import { Neighbourhoods } from './neighbourhoods.js';

/** Where `offerAll` lists the strings that pass the bar. */
let passing = new Int32Array(0);

export interface RunnerUp {
  bits: string;
  cost: number;
  evaluation: number;
}

/**
 * The best distinct feasible solutions of a run, each with its first score. Of tied ones, the earlier ranks higher.
 * With continuous numbers it keeps only the best of each neighbourhood.
 */
export class Top {
  /** A cost at or above it cannot enter. It is NaN while there is room. */
  private bar = NaN;
  private readonly elite: Elite;
  /** The neighbourhood of each, by rank. */
  private keys: number[] = [];
  readonly #neighbourhoods?: Neighbourhoods;
  readonly #standard?: { space: SearchSpace; genes: Float64Array; string: Population };

  /** With `hasAliases`, strings are rewritten first, since several of them may stand for one solution. */
  constructor(bits: number, space?: SearchSpace, hasAliases = false) {
    this.elite = new Elite(bits, Math.max(1, Math.min(TOP_SIZE, Math.floor(MAX_TOP_BITS / bits))));
    this.#neighbourhoods = Neighbourhoods.of(space);
    if (!space || !hasAliases) return;
    this.#standard = {
      space,
      genes: new Float64Array(space.genes),
      string: new Population(new Uint8Array(bits), bits),
    };
  }

  /**
   * Takes the strings from `from` up to `end`, of which the first was that `evaluation`.
   * Where `scoresVary`, a string that it holds may come again at another cost.
   */
  offerAll(
    population: Population,
    costs: Float64Array,
    from: number,
    end: number,
    evaluation: number,
    scoresVary: boolean,
  ): void {
    if (passing.length < end) passing = new Int32Array(costs.length);
    const { bar } = this;
    const places = passing;
    let count = 0;
    // Listed without a branch: in a settled run the best comes again and again, at random places.
    for (let j = from; j < end; j++) {
      places[count] = j;
      count += 1 - Number(costs[j] >= bar);
    }
    for (let k = 0; k < count; k++) {
      const j = places[k];
      if (!(costs[j] >= this.bar)) this.offer(population, j, costs[j], evaluation + j - from, scoresVary);
    }
  }

  private offer(
    population: Population,
    index: number,
    cost: number,
    evaluation: number,
    scoresVary: boolean,
  ): void {
    const { elite } = this;
    if (this.#standard) {
      population = this.rewrite(population.bytes, index * population.stride) as Population;
      index = 0;
    }
    if (elite.has(population, index, scoresVary ? NaN : cost)) return;
    const key = this.#neighbourhoods?.keyOf(population.bytes, index * population.stride);
    const neighbour = key === undefined ? -1 : this.keys.indexOf(key);
    if (neighbour >= 0) {
      if (elite.costs[neighbour] <= cost) return;
      elite.remove(neighbour);
      this.keys.splice(neighbour, 1);
    }
    const rank = elite.offer(population, index, cost, 0, evaluation, evaluation);
    if (key !== undefined && rank >= 0) {
      this.keys.splice(rank, 0, key);
      this.keys.length = elite.count;
    }
    if (elite.count === elite.costs.length) this.bar = elite.costs[elite.count - 1];
  }

  /** Forgets all, and takes no more. */
  close(): void {
    this.clear();
    this.bar = -Infinity;
  }

  clear(): void {
    this.elite.clear();
    this.keys = [];
    this.bar = NaN;
  }

  /** The solutions that follow the `best`, in order. */
  after(best: string): RunnerUp[] {
    const { elite } = this;
    const standard = this.#standard && this.rewrite(bitsOfText(best), 0);
    // A string can have come twice before its scores were seen to vary.
    const listed = new Set([standard ? formatBits(standard.bytes) : best]);
    const key = this.#neighbourhoods?.keyOf(bitsOfText(best));
    const others: RunnerUp[] = [];
    for (let rank = 0; rank < elite.count && listed.size < TOP_SIZE; rank++) {
      if (key !== undefined && this.keys[rank] === key) continue;
      const bits = formatBits(elite.at(rank));
      if (!listed.has(bits)) others.push({ bits, cost: elite.costs[rank], evaluation: elite.tags[rank] });
      listed.add(bits);
    }
    return others;
  }

  private rewrite(bytes: Uint8Array, offset: number): Population | undefined {
    if (!this.#standard) return undefined;
    const { space, genes, string } = this.#standard;
    space.read(bytes, genes, offset);
    space.write(genes, string.bytes);
    return string;
  }
}
