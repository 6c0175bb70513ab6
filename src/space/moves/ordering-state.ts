import type { OrderingExtent } from '../extent.js';
import type { Random } from '../random.js';
import type { Step, Terms } from './move.js';

/** Each item remembers this many that it has done well beside. */
const PARTNERS = 8;

/** Scratch space for the neighbours across the cuts of a step. The first of a pair has `END` set if the ends lie between them. */
const PAIRS = new Int32Array(8);
const END = 1 << 20;
const ITEM = END - 1;

/** One ordering of the solution that a search stands on: what its moves read, and what a step makes of it. */
export class OrderingState {
  /** For each item, the latest first. It is empty until a step does well. */
  private partners = new Int16Array(0);
  readonly #field: OrderingExtent;
  readonly #genes: Float64Array;
  readonly #firstLink: number;
  /** Where each item was when it was last looked for. */
  readonly #places: Int32Array;

  constructor(field: OrderingExtent, genes: Float64Array, firstLink: number) {
    this.#field = field;
    this.#genes = genes.subarray(field.gene, field.gene + field.genes);
    this.#firstLink = firstLink;
    this.#places = new Int32Array(field.counts.length);
  }

  get field(): OrderingExtent {
    return this.#field;
  }

  get size(): number {
    return this.#genes.length;
  }

  /** The item that a step brings to a position. */
  itemAfter({ i, j, k, l, turnsFirst, turnsLast, newcomer }: Step, position: number): number {
    const genes = this.#genes;
    if (position < i || position >= l) return genes[position];
    const offset = position - i;
    if (offset < l - k) return newcomer >= 0 ? newcomer : genes[turnsLast ? l - 1 - offset : k + offset];
    if (offset < l - j) return genes[j + offset - (l - k)];
    return newcomer >= 0 ? newcomer : genes[turnsFirst ? j - 1 - (offset - (l - j)) : i + offset - (l - j)];
  }

  spellOut(step: Step): void {
    const genes = this.#genes;
    const { gene } = this.#field;
    const { i, j, k, l } = step;
    for (let position = i; position < l; position++) {
      // Between blocks of one length, nothing moves.
      if (position === j && j - i === l - k) position = k;
      const item = this.itemAfter(step, position);
      if (item !== genes[position]) step.add(gene + position, item);
    }
  }

  /** Whether the step changes something, and keeps the groups within their sizes. */
  allows(step: Step): boolean {
    const genes = this.#genes;
    const { sizes, separator } = this.#field;
    let position = step.i;
    while (position < step.l && this.itemAfter(step, position) === genes[position]) position++;
    if (position === step.l) return false;
    if (!sizes) return true;
    for (let from = (position = this.groupEdge(step.i, -1)); from <= step.l; position++) {
      if (position < genes.length && this.itemAfter(step, position) !== separator) continue;
      if (position - from < sizes.min || position - from > sizes.max) return false;
      from = position + 1;
    }
    return true;
  }

  /** Where the group around the gap before `position` begins (−1) or ends (1). */
  groupEdge(position: number, way: number): number {
    const genes = this.#genes;
    const { separator } = this.#field;
    if (way > 0) while (position < genes.length && genes[position] !== separator) position++;
    else while (position > 0 && genes[position - 1] !== separator) position--;
    return position;
  }

  /** Where the run of equal items around a position begins (−1) or ends (1). */
  runEdge(position: number, way: number): number {
    const genes = this.#genes;
    const item = genes[position];
    while (position >= 0 && position < genes.length && genes[position] === item) position += way;
    return way > 0 ? position : position + 1;
  }

  /** An item that a pick leaves out, or −1. */
  drawAbsent(random: Random): number {
    const { counts } = this.#field;
    const item = random.pick(counts.length);
    const genes = this.#genes;
    let used = 0;
    for (let position = 0; position < genes.length; position++) if (genes[position] === item) used++;
    return used < counts[item] ? item : -1;
  }

  /** The position of an item that has done well beside this one, or beside one of those; or −1. */
  drawPartner(position: number, random: Random): number {
    const { partners } = this;
    if (partners.length === 0) return -1;
    let item = partners[this.#genes[position] * PARTNERS + random.pick(PARTNERS)];
    while (item >= 0 && random.pick(2)) item = partners[item * PARTNERS + random.pick(PARTNERS)];
    return item < 0 ? -1 : this.find(item, random);
  }

  private find(item: number, random: Random): number {
    const genes = this.#genes;
    const places = this.#places;
    if (this.#field.counts[item] > 1) {
      const position = genes.indexOf(item, random.pick(genes.length));
      return position < 0 ? genes.indexOf(item) : position;
    }
    if (genes[places[item]] !== item)
      for (let position = 0; position < genes.length; position++) places[genes[position] | 0] = position;
    return genes[places[item]] === item ? places[item] : -1;
  }

  /** Makes partners of the items that the step puts side by side. */
  notePartners(step: Step): void {
    if (this.partners.length === 0) this.partners = new Int16Array(this.#places.length * PARTNERS).fill(-1);
    for (let pair = this.listPairs(step, true) - 2; pair >= 0; pair -= 2) {
      this.notePartner(PAIRS[pair] & ITEM, PAIRS[pair + 1]);
      this.notePartner(PAIRS[pair + 1], PAIRS[pair] & ITEM);
    }
  }

  private notePartner(item: number, partner: number): void {
    const { partners } = this;
    for (let slot = item * PARTNERS, end = slot + PARTNERS, moved = partner; slot < end; slot++) {
      const next = partners[slot];
      partners[slot] = moved;
      if ((moved = next) === partner) return;
    }
  }

  /** Across the ends it counts both the link that closes a round tour and the two of an open one. */
  listLinks(step: Step, directed: boolean, terms: Terms): void {
    const { separator, counts } = this.#field;
    const end = separator ?? counts.length;
    for (let sign = -1; sign <= 1; sign += 2)
      for (let pair = this.listPairs(step, sign > 0) - 2; pair >= 0; pair -= 2) {
        const a = PAIRS[pair] & ITEM;
        const b = PAIRS[pair + 1];
        const isEnd = PAIRS[pair] !== a;
        if (!isEnd || separator === undefined) terms.add(this.termOf(a, b, directed), sign);
        if (!isEnd) continue;
        terms.add(this.termOf(a, end, directed), sign);
        terms.add(this.termOf(end, b, directed), sign);
      }
  }

  private termOf(a: number, b: number, directed: boolean): number {
    const width = this.#places.length + 1;
    return this.#firstLink + (directed || a < b ? a * width + b : b * width + a);
  }

  /** Puts into `PAIRS` the neighbours across each cut, before or after the step, and returns how many items that is. */
  private listPairs(step: Step, isAfter: boolean): number {
    const genes = this.#genes;
    const { i, j, k, l } = step;
    const n = genes.length;
    let count = 0;
    for (let index = 0, last = -1; index < 4; index++) {
      const cut =
        index === 0 ? i : index === 3 ? l : index === 1 ? (isAfter ? i + l - k : j) : isAfter ? i + l - j : k;
      if (cut === last || (cut === n && i === 0)) continue;
      last = cut;
      const isEnd = cut === 0 || cut === n;
      const before = isEnd ? n - 1 : cut - 1;
      const after = isEnd ? 0 : cut;
      PAIRS[count++] = (isAfter ? this.itemAfter(step, before) : genes[before]) | (isEnd ? END : 0);
      PAIRS[count++] = isAfter ? this.itemAfter(step, after) : genes[after];
    }
    return count;
  }
}
