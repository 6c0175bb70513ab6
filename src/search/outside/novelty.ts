import type { Setting } from '../../algorithms/algorithm.js';
import type { ResolvedOptions } from '../../algorithms/options.js';
import { SolutionTools } from '../../algorithms/user/solution-tools.js';
import type { CallResult } from '../../evaluation/outcome.js';
import { formatBits } from '../../space/bits.js';
import { Holding } from '../../space/holding.js';
import { Random } from '../../space/random.js';
import { SearchSpace } from '../../space/search-space.js';

/** A walk gets this many moves to reach a new solution. */
const MOVES = 100;
/** Up to this many solutions, it can tell that none is left. */
const MOST_LISTED = 200_000;

/** Knows which solutions a desk has dealt with, and makes up others where the algorithm has none. */
export class Novelty {
  /** How many solutions are free to be chosen. */
  readonly solutions: number;
  readonly random: Random;
  /** Those that the problem's own `violation` ruled out, in a space that is small enough to be used up. */
  private readonly ruledOut = new Set<string>();
  readonly #ids = new Map<string, number>();
  readonly #given = new Map<string, CallResult>();
  readonly #holding?: Holding;
  readonly #free: SearchSpace;
  readonly #whole?: SearchSpace;
  readonly #tools: SolutionTools;

  constructor(problem: Setting, { hold, seed }: ResolvedOptions) {
    const holding = (this.#holding = Holding.of(problem, hold));
    const { bits, variables } = holding?.free ?? problem;
    this.#free = variables ? new SearchSpace(variables) : SearchSpace.ofBits(bits);
    this.#whole = problem.variables && new SearchSpace(problem.variables);
    this.solutions = this.#free.count();
    this.random = new Random(seed + 1);
    this.#tools = new SolutionTools(problem, this.random, holding);
  }

  get isExhausted(): boolean {
    return this.#ids.size + this.#given.size + this.ruledOut.size >= this.solutions;
  }

  /** The one string of the solution that this one stands for, with the held values. */
  standard(string: Uint8Array): string {
    const space = this.#whole;
    const fitted = this.#holding?.fit(string) ?? string.slice();
    if (!space) return formatBits(fitted);
    const genes = new Float64Array(space.genes);
    space.read(fitted, genes);
    space.write(genes, fitted);
    return formatBits(fitted);
  }

  idOf(bits: string): number | undefined {
    return this.#ids.get(bits);
  }

  givenOf(bits: string): CallResult | undefined {
    return this.#given.get(bits);
  }

  add(bits: string, id: number): void {
    if (!this.#given.has(bits)) this.#ids.set(bits, id);
  }

  give(bits: string, result: CallResult): void {
    this.#given.set(bits, result);
  }

  ruleOut(bits: string): void {
    if (this.solutions <= MOST_LISTED && !this.#ids.has(bits)) this.ruledOut.add(bits);
  }

  /** A new solution: one drawn with these chances of a one, or one near that, or else any. Undefined if it finds none. */
  drawnFrom(probabilities: Float64Array): string | undefined {
    let string: Uint8Array = Uint8Array.from(probabilities, (p) => Number(this.random.uniform() < p));
    for (let move = 0; move < MOVES; move++, string = this.#tools.neighbour(string)) {
      const text = this.standard(string);
      if (this.isNew(text)) return text;
    }
    if (this.solutions > MOST_LISTED) return undefined;
    const space = this.#free;
    const [genes, free] = [space.first(), new Uint8Array(space.bits)];
    do {
      space.write(genes, free);
      const text = this.standard(this.#holding?.fill(free) ?? free);
      if (this.isNew(text)) return text;
    } while (space.next(genes));
    return undefined;
  }

  private isNew(bits: string): boolean {
    return !this.#ids.has(bits) && !this.#given.has(bits) && !this.ruledOut.has(bits);
  }
}
