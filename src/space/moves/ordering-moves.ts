import type { Extent } from '../extent.js';
import type { Random } from '../random.js';
import { Basis, type Move, type Step, type Terms } from './move.js';

/** Or-opt's longest block; longer ones seldom fit elsewhere. */
const LONGEST_BLOCK = 3;

/** The terms that the links of an ordering of n items take, with its two ends as one more item. */
export const linkCountOf = ({ genes }: Extent): number => (genes + 1) * (genes + 1);

/** A move of an ordering, which rearranges the positions from `step.i` up to `step.k`. */
abstract class OrderingMove implements Move {
  readonly reach: number;
  readonly isBasic: boolean = true;
  readonly #genes: Float64Array;
  readonly #random: Random;
  readonly #fields: Extent[];
  readonly #firstLinks: number[];

  constructor(genes: Float64Array, random: Random, fields: Extent[]) {
    this.#genes = genes;
    this.#random = random;
    this.#fields = fields;
    let links = 0;
    this.#firstLinks = fields.map((field) => (links += linkCountOf(field)) - linkCountOf(field));
    this.reach = fields.reduce((sum, field) => sum + field.genes, 0);
  }

  abstract get bases(): readonly Basis[];
  /** Sets `i`, `j` and `k` for an ordering of n items. */
  protected abstract cut(step: Step, n: number, random: Random): boolean;
  /** The old position of the item that comes to `position`, which is between the cuts. */
  protected abstract source(step: Step, position: number): number;
  /** Where the links between the outer cuts are broken (`sign` −1) or made (+1). */
  protected abstract innerCuts(step: Step, sign: number, cuts: Int32Array): number;

  draw(step: Step): boolean {
    step.owner = this.#fields.length > 1 ? this.#random.pick(this.#fields.length) : 0;
    return this.cut(step, this.#fields[step.owner].genes, this.#random);
  }

  spellOut(step: Step): void {
    const { gene } = this.#fields[step.owner];
    const genes = this.#genes;
    if (step.count > 0) return;
    for (let position = step.i; position < step.k; position++)
      step.add(gene + position, genes[gene + this.source(step, position)]);
  }

  /** Across the ends it counts both the link that closes a round tour and the two of an open one. */
  listLinks(step: Step, directed: boolean, terms: Terms): void {
    const { i, k, owner } = step;
    if (k === 0) return;
    const { gene, genes: n } = this.#fields[owner];
    const genes = this.#genes;
    const first = this.#firstLinks[owner];
    for (let sign = -1; sign <= 1; sign += 2) {
      let count = this.innerCuts(step, sign, CUTS);
      CUTS[count++] = i;
      if (k - i < n) CUTS[count++] = k;
      while (count > 0) {
        const cut = CUTS[--count];
        const isEnd = cut === 0 || cut === n;
        const before = isEnd ? n - 1 : cut - 1;
        const after = isEnd ? 0 : cut;
        const a =
          genes[gene + (sign > 0 && before >= i && before < k ? this.source(step, before) : before)] | 0;
        const b = genes[gene + (sign > 0 && after >= i && after < k ? this.source(step, after) : after)] | 0;
        terms.add(first + (directed || a < b ? a * (n + 1) + b : b * (n + 1) + a), sign);
        if (!isEnd) continue;
        terms.add(first + a * (n + 1) + n, sign);
        terms.add(first + (directed ? n * (n + 1) + b : b * (n + 1) + n), sign);
      }
    }
  }

  /** Two different positions, the second one included. */
  protected span(step: Step, n: number, random: Random): void {
    const a = random.pick(n);
    const b = random.pick(n - 1);
    step.i = b < a ? b : a;
    step.k = 1 + (b < a ? a : b + 1);
  }

  protected exchangeEnds(step: Step): void {
    const { gene } = this.#fields[step.owner];
    const genes = this.#genes;
    step.add(gene + step.i, genes[gene + step.k - 1]);
    step.add(gene + step.k - 1, genes[gene + step.i]);
  }
}

const CUTS = new Int32Array(4);
const ALL_BASES = [Basis.values, Basis.links, Basis.arrows];
const BOTH_LINKS = [Basis.links, Basis.arrows];
const UNDIRECTED = [Basis.links];

/** Two items change places. */
class Swap extends OrderingMove {
  get bases(): readonly Basis[] {
    return ALL_BASES;
  }

  protected cut(step: Step, n: number, random: Random): boolean {
    this.span(step, n, random);
    this.exchangeEnds(step);
    return true;
  }

  protected source({ i, k }: Step, position: number): number {
    return position === i ? k - 1 : position === k - 1 ? i : position;
  }

  protected innerCuts({ i, k }: Step, _sign: number, cuts: Int32Array): number {
    cuts[0] = i + 1;
    cuts[1] = k - 1;
    return k - i > 2 ? 2 : 1;
  }
}

/** A stretch is reversed, as in 2-opt. */
class Reversal extends OrderingMove {
  get bases(): readonly Basis[] {
    return UNDIRECTED;
  }

  protected cut(step: Step, n: number, random: Random): boolean {
    this.span(step, n, random);
    return true;
  }

  protected source({ i, k }: Step, position: number): number {
    return i + k - 1 - position;
  }

  protected innerCuts(): number {
    return 0;
  }
}

/** The blocks before and after `step.j` change places. With a block of one item, that item moves elsewhere. */
class Shift extends OrderingMove {
  override readonly isBasic: boolean;
  readonly #longest: number;
  readonly #reverses: boolean;

  /** The shorter block has at most `longest` items, and is turned round if it `reverses`. */
  constructor(genes: Float64Array, random: Random, fields: Extent[], longest: number, reverses = false) {
    super(genes, random, fields);
    this.isBasic = longest === 1;
    this.#longest = longest;
    this.#reverses = reverses;
  }

  get bases(): readonly Basis[] {
    return this.#reverses ? UNDIRECTED : BOTH_LINKS;
  }

  protected cut(step: Step, n: number, random: Random): boolean {
    this.span(step, n, random);
    const most = Math.min(this.#longest, step.k - step.i - 1);
    if (this.#longest > 1 && most < 2) return false;
    const length = most === 1 ? 1 : 2 + random.pick(most - 1);
    step.reversed = random.pick(2) === 1;
    step.j = step.reversed ? step.k - length : step.i + length;
    return true;
  }

  /** `step.reversed` says that the moved block is the second. */
  protected source({ i, j, k, reversed }: Step, position: number): number {
    const middle = i + k - j;
    const inSecond = position < middle;
    if (!this.#reverses || inSecond !== reversed) return inSecond ? j + position - i : i + position - middle;
    return inSecond ? k - 1 - (position - i) : j - 1 - (position - middle);
  }

  protected innerCuts({ i, j, k }: Step, sign: number, cuts: Int32Array): number {
    cuts[0] = sign < 0 ? j : i + k - j;
    return 1;
  }
}

export function orderingMoves(orderings: Extent[], genes: Float64Array, random: Random): Move[] {
  const fields = orderings.filter((field) => field.genes > 1);
  if (fields.length === 0) return [];
  return [
    new Swap(genes, random, fields),
    new Reversal(genes, random, fields),
    new Shift(genes, random, fields, 1),
    new Shift(genes, random, fields, LONGEST_BLOCK),
    new Shift(genes, random, fields, LONGEST_BLOCK, true),
    new Shift(genes, random, fields, Infinity),
  ];
}
