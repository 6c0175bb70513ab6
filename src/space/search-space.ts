import type { Declared, Field, Slot } from './field.js';
import type { Random } from './random.js';
import { kindOf, type PlacedVariable } from './variables.js';

/** Hears of a variable or a member of one, once it is laid out as the fields from `first` up to `end`. */
type OnSlot = (name: string, variable: Declared, slot: Slot, first: number, end: number) => void;

/** The solutions that named variables allow. Every string stands for one, and each has one string that `write` gives. */
export class SearchSpace {
  readonly fields: Field[] = [];
  /** The numbers with more values than bins, which the charts show as bands. */
  readonly binned: Field[] = [];
  /** One for each variable. */
  readonly slots: Slot[];
  bits = 0;
  genes = 0;
  cells = 0;
  /** `read` and `write` go through these apart, since V8 inlines no call that meets more than four classes. */
  readonly #scalars: Field[] = [];
  readonly #others: Field[] = [];
  readonly #scaled: Slot[] = [];
  #genes?: Float64Array;

  constructor(
    readonly variables: readonly PlacedVariable[],
    onSlot?: OnSlot,
  ) {
    const add = (name: string, variable: Declared): Slot => {
      const first = this.fields.length;
      const slot = this.layOut(name, variable, add);
      onSlot?.(name, variable, slot, first, this.fields.length);
      return slot;
    };
    this.slots = variables.map((variable) => add(variable.name, variable));
  }

  /** Plain bits as a space: any subset of them. */
  static ofBits(bits: number): SearchSpace {
    return new SearchSpace([
      { kind: 'subset', items: new Array(bits), min: 0, max: bits, name: 'x', from: 0, bits },
    ]);
  }

  private layOut(name: string, variable: Declared, add: (name: string, member: Declared) => Slot): Slot {
    const kind = kindOf(variable);
    if ('compose' in kind) {
      const first = this.fields.length;
      const slot = kind.compose(variable, name, add);
      if (!slot.normalise) return slot;
      this.#scaled.push(slot);
      for (const field of this.fields.slice(first)) field.isPortion = true;
      return slot;
    }
    const last = this.fields.at(-1);
    const scale = last?.variable === variable ? last.scale : undefined;
    const field = kind.createField(variable, {
      name,
      from: this.bits,
      gene: this.genes,
      cell: this.cells,
      scale,
    });
    this.fields.push(field);
    if (field.scale.isBinned) this.binned.push(field);
    (field.isScalar ? this.#scalars : this.#others).push(field);
    this.bits += field.bits;
    this.genes += field.genes;
    this.cells += field.cells;
    return field;
  }

  /** Whether every bit is a free yes or no, so that the algorithms for bits search it as it is. */
  get isBinary(): boolean {
    return this.fields.every((field) => field.isBinary);
  }

  /** Roughly how many solutions lie one plain move away from `genes`, or from a typical solution. */
  neighboursOf(genes?: Float64Array): number {
    return this.fields.reduce((sum, field) => sum + field.neighbours(genes), 0);
  }

  /** Changes the string that starts at `offset` into the one that `write` gives for its solution. */
  tidy(string: Uint8Array, offset = 0): void {
    this.read(string, (this.#genes ??= new Float64Array(this.genes)), offset);
    this.write(this.#genes, string, offset);
  }

  /** Fills `genes` from the string that starts at `offset`. */
  read(string: ArrayLike<number>, genes: Float64Array, offset = 0): void {
    const scalars = this.#scalars;
    const others = this.#others;
    for (let f = 0; f < scalars.length; f++) scalars[f].read(string, genes, offset);
    for (let f = 0; f < others.length; f++) others[f].read(string, genes, offset);
  }

  write(genes: Float64Array, string: Uint8Array, offset = 0): void {
    const scalars = this.#scalars;
    const others = this.#others;
    for (let f = 0; f < scalars.length; f++) scalars[f].write(genes, string, offset);
    for (let f = 0; f < others.length; f++) others[f].write(genes, string, offset);
  }

  /** Every solution is equally likely, but that numbers follow their scale and every size of subset is equally likely. */
  draw(random: Random, genes: Float64Array): void {
    for (const field of this.fields) field.draw(random, genes);
  }

  /** How many solutions there are; Infinity past 2⁵³. */
  count(): number {
    const count = this.fields.reduce((product, field) => product * field.count(), 1);
    return count > 2 ** 53 ? Infinity : count;
  }

  /** The genes at which `next` starts. */
  first(): Float64Array {
    const genes = new Float64Array(this.genes);
    for (const field of this.fields) field.first(genes);
    return genes;
  }

  /** Steps to the next solution, like an odometer. After the last it is back at the first, and returns false. */
  next(genes: Float64Array): boolean {
    for (const field of this.fields) if (field.next(genes)) return true;
    return false;
  }

  get hasPortions(): boolean {
    return this.#scaled.length > 0;
  }

  /** The same solution with each number at the level of the value that the user gets. Without portions it is `genes` itself. */
  normalised(genes: Float64Array): Float64Array {
    const copy = this.hasPortions ? genes.slice() : genes;
    for (const slot of this.#scaled) slot.normalise?.(copy);
    return copy;
  }

  /** Adds `weight` to the cell of each value that `genes` has. */
  tally(genes: Float64Array, cells: Float64Array | Uint8Array, weight = 1, offset = 0): void {
    const shown = this.normalised(genes);
    for (const field of this.fields) field.tally(shown, cells, weight, offset);
  }
}
