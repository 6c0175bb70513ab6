// Variables that take one of n values, with a row of n units that sum to 1: a choice, and each position of an ordering.
import type { Extent, OrderingExtent } from '../extent.js';
import type { Random } from '../random.js';
import { type Marginals, Part, roll } from './part.js';

/** Rounds of scaling columns and rows that make a start agree with "each item once". */
const BALANCING_ROUNDS = 20;

/** The chance of the `width` bits of `code`, first bit highest, under the probabilities from `from` on. */
export function likelihood(code: number, width: number, initial: readonly number[], from: number): number {
  let chance = 1;
  for (let bit = 0; bit < width; bit++)
    chance *= (code >> (width - 1 - bit)) & 1 ? initial[from + bit] : 1 - initial[from + bit];
  return chance;
}

function likeliestOf(p: Float64Array, row: number, n: number): number {
  let best = 0;
  for (let i = 1; i < n; i++) if (p[row + i] > p[row + best]) best = i;
  return best;
}

export abstract class Rows extends Part {
  readonly decisions: number;

  constructor(
    field: Extent,
    first: number,
    protected readonly n: number,
  ) {
    super(field, first, field.cells);
    this.decisions = field.genes;
  }

  /** The values other than the likeliest keep the margin between them, as the other value of a bit does. */
  settle(p: Float64Array, margin: number, columns?: Float64Array): void {
    const { n } = this;
    const least = n > 1 ? margin / (n - 1) : 0;
    for (let row = this.first, end = row + this.units; row < end; row += n) {
      let excess = 0;
      for (let i = 0; i < n; i++) {
        const above = (columns ? p[row + i] * columns[i] : p[row + i]) - least;
        // The same as max(0, above), without a branch.
        excess += p[row + i] = (above + Math.abs(above)) / 2;
      }
      const factor = (1 - n * least) / excess;
      if (factor === Infinity || excess === 0) p.fill(1 / n, row, row + n);
      else for (let unit = row; unit < row + n; unit++) p[unit] = least + factor * p[unit];
    }
  }

  override mutate(p: Float64Array, decision: number, shift: number, random: Random): void {
    const row = this.first + decision * this.n;
    for (let unit = row; unit < row + this.n; unit++) p[unit] *= 1 - shift;
    p[row + random.below(this.n)] += shift;
  }

  override open(p: Float64Array): number {
    let open = 0;
    for (let row = this.first; row < this.first + this.units; row += this.n)
      open += 1 - p[row + likeliestOf(p, row, this.n)];
    return open;
  }

  show(p: Float64Array, { chances, probabilities }: Marginals): void {
    const { field, first, units, n } = this;
    const width = field.bits / field.genes;
    const codes = new Uint8Array(n * width);
    chances.set(p.subarray(first, first + units), field.cell);
    for (let value = 0; value < n; value++) field.writeGene(0, value, codes, value * width - field.from);
    for (let row = 0; row < field.genes; row++)
      for (let bit = 0; bit < width; bit++) {
        let sum = 0;
        for (let value = 0; value < n; value++)
          sum += codes[value * width + bit] * p[first + row * n + value];
        probabilities[field.from + row * width + bit] = sum;
      }
  }
}

/** The first index from `row` on whose running sum exceeds `point`. */
function search(sums: Float64Array, row: number, n: number, point: number): number {
  let low = row;
  for (let length = n; length > 1;) {
    const half = length >> 1;
    low += half & -Number(sums[low + half - 1] <= point);
    length -= half;
  }
  return low - row;
}

function accumulate(p: Float64Array, first: number, n: number, sums: Float64Array): void {
  for (let row = 0; row < sums.length; row += n)
    for (let unit = row, sum = 0; unit < row + n; unit++) sums[unit] = sum += p[first + unit];
}

/** Up to this many values, a scan is quicker than running sums. */
const MOST_SCANNED = 16;

/** A choice, or a number with few values. */
export class Choice extends Rows {
  readonly #sums = this.n > MOST_SCANNED ? new Float64Array(this.n) : undefined;

  constructor(field: Extent, first: number) {
    super(field, first, field.scale.count);
  }

  /** A value with two codes gets the mean of their chances, so that it is no likelier for that. */
  start(p: Float64Array, initial?: readonly number[]): void {
    const { first, n, field } = this;
    const { scale, bits } = field;
    for (let level = 0, code = 0; level < n; level++) {
      let [sum, codes] = [0, 0];
      for (; initial && code < 2 ** bits && scale.levelOfCode(code) === level; code++, codes++)
        sum += likelihood(code ^ (code >> 1), bits, initial, 0);
      p[first + level] =
        (scale.positionOf(level + 1) - scale.positionOf(level)) * (initial ? sum / codes : 1);
    }
    this.settle(p, 0);
  }

  override prepare(p: Float64Array): void {
    if (this.#sums) accumulate(p, this.first, this.n, this.#sums);
  }

  draw(p: Float64Array, random: Random, genes: Float64Array, marks: Uint8Array, row: number): void {
    const { first, n } = this;
    let point = roll(random);
    let level = 0;
    if (this.#sums) level = search(this.#sums, 0, n, point);
    else for (let i = 0; i < n - 1; i++) level += Number((point -= p[first + i]) >= 0);
    genes[this.field.gene] = level;
    marks[row + first + level] = 1;
  }

  likeliest(p: Float64Array, genes: Float64Array): void {
    genes[this.field.gene] = likeliestOf(p, this.first, this.n);
  }
}

/** The chance of each item at each position. Positions choose in a random order, each among the items that are left. */
export class Ordering extends Rows {
  readonly #counts: Int32Array;
  readonly #total: number;
  readonly #sums = new Float64Array(this.units);
  readonly #columns = new Float64Array(this.n);
  readonly #lastItems = new Int32Array(this.decisions);
  readonly #positions = new Int32Array(this.decisions);
  /** The items that are left come first. `#places` says where each is, and `#left` how many of it there are. */
  readonly #items = new Int32Array(this.n);
  readonly #places = new Int32Array(this.n);
  readonly #left = new Int32Array(this.n);

  constructor(field: OrderingExtent, first: number) {
    super(field, first, field.scale.count);
    this.#counts = field.counts;
    this.#total = field.total;
  }

  start(p: Float64Array, initial?: readonly number[]): void {
    const { first, n, units } = this;
    const width = this.field.scale.bits;
    for (let unit = 0; unit < units; unit++)
      p[first + unit] = initial
        ? likelihood(unit % n, width, initial, Math.floor(unit / n) * width)
        : this.#counts[unit % n] / this.#total;
    for (let round = 0; initial && round < BALANCING_ROUNDS; round++) this.settle(p, 0);
  }

  /** A step keeps each item's chances summing to its count, or to less in a pick, but for what is cut off at 0 and 1. */
  override settle(p: Float64Array, margin: number): void {
    const { first, n, units } = this;
    const columns = this.#columns.fill(0);
    const most = this.decisions < this.#total ? 1 : Infinity;
    for (let row = first; row < first + units; row += n) for (let i = 0; i < n; i++) columns[i] += p[row + i];
    for (let i = 0; i < n; i++)
      columns[i] = columns[i] > 1e-300 ? Math.min(most, this.#counts[i] / columns[i]) : 1;
    super.settle(p, margin, columns);
  }

  override prepare(p: Float64Array): void {
    accumulate(p, this.first, this.n, this.#sums);
  }

  draw(p: Float64Array, random: Random, genes: Float64Array, marks: Uint8Array, row: number): void {
    const { first, n } = this;
    const { gene } = this.field;
    const positions = this.#positions;
    const items = this.#items;
    const places = this.#places;
    const [counts, left] = [this.#counts, this.#left];
    left.set(counts);
    for (let i = 0; i < n; i++) items[i] = places[i] = i;
    for (let i = 0; i < positions.length; i++) positions[i] = i;
    for (let open = positions.length, kinds = n; open > 0; open--) {
      const turn = (roll(random) * open) | 0;
      const position = positions[turn];
      positions[turn] = positions[open - 1];
      // Drawing again only for the share of an item that is taken gives the same chances as drawing among those left.
      let item = this.itemAt(position, roll(random));
      if (left[item] < counts[item] && (left[item] === 0 || roll(random) * counts[item] >= left[item]))
        item = items[this.drawAmongLeft(p, first + position * n, kinds, roll(random))];
      if (--left[item] === 0) places[(items[places[item]] = items[--kinds])] = places[item];
      genes[gene + position] = item;
      marks[row + first + position * n + item] = 1;
    }
  }

  /** Once a position has settled, its last item spares the search. */
  private itemAt(position: number, point: number): number {
    const sums = this.#sums;
    const row = position * this.n;
    const last = this.#lastItems[position];
    if (point < sums[row + last] && (last === 0 || point >= sums[row + last - 1])) return last;
    return (this.#lastItems[position] = search(sums, row, this.n, point));
  }

  private drawAmongLeft(p: Float64Array, row: number, left: number, share: number): number {
    const items = this.#items;
    const sums = this.#columns;
    let total = 0;
    for (let place = 0; place < left; place++) {
      const item = items[place];
      sums[place] = total += (p[row + item] * this.#left[item]) / this.#counts[item];
    }
    return total > 0 ? search(sums, 0, left, share * total) : Math.floor(share * left);
  }

  /** The surest position chooses first. */
  likeliest(p: Float64Array, genes: Float64Array): void {
    const { first, n } = this;
    const rows = Array.from({ length: this.decisions }, (_, position) => {
      const row = p.subarray(first + position * n, first + (position + 1) * n);
      return { position, row, top: row[likeliestOf(row, 0, n)] };
    });
    const left = [...this.#counts].flatMap((count, item) => new Array<number>(count).fill(item));
    for (const { position, row } of rows.sort((a, b) => b.top - a.top)) {
      const place = left.reduce((best, item, at) => (row[item] > row[left[best]] ? at : best), 0);
      genes[this.field.gene + position] = left.splice(place, 1)[0];
    }
  }
}
