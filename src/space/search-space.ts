import type { CompoundKind, Declared, Field, Guard, Slot } from './field.js';
import { type Arm, Fork } from './fork.js';
import type { Random } from './random.js';
import { kindOf, type PlacedVariable } from './variables.js';

/** Hears of a variable or a member of one, once it is laid out as the fields from `first` up to `end`. */
type OnSlot = (name: string, variable: Declared, slot: Slot, first: number, end: number) => void;

interface Blank {
  genes: Float64Array;
  string: Uint8Array;
  /** The part of both that lies behind each outermost selector, to be copied at once. */
  stretches: { gene: number; genes: Float64Array; from: number; string: Uint8Array }[];
}

const laidOut = new WeakMap<object, SearchSpace>();

/** The solutions that named variables allow. Every string stands for one, and each has one string that `write` gives. */
export class SearchSpace {
  readonly fields: Field[] = [];
  /** The numbers with more values than bins, which the charts show as bands. */
  readonly binned: Field[] = [];
  /** Each `oneOf` and list of varying length, after those inside it. */
  readonly forks: Fork[] = [];
  /** One for each variable. */
  readonly slots: Slot[];
  bits = 0;
  genes = 0;
  cells = 0;
  /** `read` and `write` go through these apart, since V8 inlines no call that meets more than four classes. */
  readonly #scalars: Field[] = [];
  readonly #others: Field[] = [];
  readonly #guarded: Field[] = [];
  /** What a field has where it does not apply, so that a solution has one string. */
  #blank?: Blank;
  readonly #scaled: Slot[] = [];
  #genes?: Float64Array;

  constructor(
    readonly variables: readonly PlacedVariable[],
    onSlot?: OnSlot,
  ) {
    const arms = new Map<Slot, Arm[]>();
    const add = (name: string, variable: Declared, guard?: Guard): Slot => {
      const first = this.fields.length;
      const slot = this.layOut(name, variable, add);
      if (slot.selector) {
        slot.selector.isSelector = true;
        this.forks.push(new Fork(slot.selector, arms.get(slot.selector) ?? [], slot.isList === true));
      }
      if (guard) this.guard(this.fields.slice(first), guard, arms);
      onSlot?.(name, variable, slot, first, this.fields.length);
      return slot;
    };
    this.slots = variables.map((variable) => add(variable.name, variable));
    for (const field of this.fields)
      (field.guard ? this.#guarded : field.isScalar ? this.#scalars : this.#others).push(field);
  }

  /** A field that has a guard already depends on this one through its selector. */
  private guard(fields: Field[], guard: Guard, arms: Map<Slot, Arm[]>): void {
    const own = arms.get(guard.selector) ?? [];
    arms.set(guard.selector, own);
    if (own.at(-1)?.guard !== guard) own.push({ guard, fields: [] });
    for (const field of fields) {
      field.guard ??= guard;
      own[own.length - 1].fields.push(field);
    }
  }

  /** A number is blank at the middle of its scale, which is the least bad guess for one that comes to apply. */
  private get blank(): Blank {
    if (this.#blank) return this.#blank;
    const [genes, string] = [this.first(), new Uint8Array(this.bits)];
    for (const field of this.#guarded) {
      if (field.scale.ordered) genes[field.gene] = field.scale.levelAt(0.5);
      field.write(genes, string, 0);
    }
    const stretches = this.forks
      .filter(({ selector }) => !selector.guard)
      .map(({ selector, fields, end }) => {
        const [gene, from, last] = [
          selector.gene + 1,
          selector.from + selector.bits,
          fields[fields.length - 1],
        ];
        return {
          gene,
          genes: genes.subarray(gene, end),
          from,
          string: string.subarray(from, last.from + last.bits),
        };
      });
    return (this.#blank = { genes, string, stretches });
  }

  /** Gives blank genes to those of `fields` that do not apply. */
  blankOut(genes: Float64Array, fields: readonly Field[] = this.#guarded): void {
    for (const field of fields)
      if (!field.appliesIn(genes))
        for (let at = field.gene, blank = this.blank.genes; at < field.gene + field.genes; at++)
          genes[at] = blank[at];
  }

  /** Writes a field as it is where it does not apply. */
  writeBlank({ from, bits }: Field, string: Uint8Array, offset = 0): void {
    const blank = this.blank.string;
    for (let bit = from; bit < from + bits; bit++) string[offset + bit] = blank[bit];
  }

  /** Changes a fork that applies, as its `reshape` does. False if none can change. */
  reshape(genes: Float64Array, random: Random): boolean {
    const open = this.forks.filter(({ selector }) => selector.count() > 1 && selector.appliesIn(genes));
    if (open.length > 0) open[random.pick(open.length)].reshape(genes, random);
    return open.length > 0;
  }

  /** The one space of these variables, since laying out a large one takes long. */
  static of(variables: readonly PlacedVariable[]): SearchSpace {
    const space = laidOut.get(variables) ?? new SearchSpace(variables);
    laidOut.set(variables, space);
    return space;
  }

  /** Plain bits as a space: any subset of them. */
  static ofBits(bits: number): SearchSpace {
    return new SearchSpace([
      { kind: 'subset', items: new Array(bits), min: 0, max: bits, name: 'x', from: 0, bits },
    ]);
  }

  private layOut(name: string, variable: Declared, add: Parameters<CompoundKind['compose']>[2]): Slot {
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
    this.bits += field.bits;
    this.genes += field.genes;
    this.cells += field.cells;
    return field;
  }

  /** Whether every bit is a free yes or no, so that the algorithms for bits search it as it is. */
  get isBinary(): boolean {
    return this.#guarded.length === 0 && this.fields.every((field) => field.isBinary);
  }

  /** Roughly how many solutions lie one plain move away from `genes`, or from a typical solution. */
  neighboursOf(genes?: Float64Array): number {
    return this.fields.reduce(
      (sum, field) => sum + (!genes || field.appliesIn(genes) ? field.neighbours(genes) : 0),
      0,
    );
  }

  /** One of the bits of the fields that apply in a string. */
  drawBit(string: Uint8Array, random: Random): number {
    const genes = (this.#genes ??= new Float64Array(this.genes));
    this.read(string, genes);
    const open = this.fields.filter((field) => field.bits > 0 && field.appliesIn(genes));
    const { from, bits } = open[random.pick(open.length)];
    return from + random.pick(bits);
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
    if (this.#guarded.length > 0) this.readGuarded(string, genes, offset);
  }

  private readGuarded(string: ArrayLike<number>, genes: Float64Array, offset: number): void {
    for (const stretch of this.blank.stretches) genes.set(stretch.genes, stretch.gene);
    for (const field of this.#guarded) if (field.appliesIn(genes)) field.read(string, genes, offset);
  }

  write(genes: Float64Array, string: Uint8Array, offset = 0): void {
    const scalars = this.#scalars;
    const others = this.#others;
    for (let f = 0; f < scalars.length; f++) scalars[f].write(genes, string, offset);
    for (let f = 0; f < others.length; f++) others[f].write(genes, string, offset);
    if (this.#guarded.length > 0) this.writeGuarded(genes, string, offset);
  }

  private writeGuarded(genes: Float64Array, string: Uint8Array, offset: number): void {
    for (const stretch of this.blank.stretches) string.set(stretch.string, offset + stretch.from);
    for (const field of this.#guarded) if (field.appliesIn(genes)) field.write(genes, string, offset);
  }

  /** Every solution is equally likely, but that numbers follow their scale and every size of subset, branch and length is equally likely. */
  draw(random: Random, genes: Float64Array): void {
    for (const field of this.fields) field.draw(random, genes);
  }

  /** How many solutions there are; Infinity past 2⁵³. */
  count(): number {
    // By selector and level: the ways to set the fields behind it, which come later and so are counted first.
    const ways = new Map<Field, number[]>();
    let total = 1;
    for (const field of this.fields.toReversed()) {
      const count = ways.get(field)?.reduce((sum, each) => sum + each) ?? field.count();
      if (field.guard) {
        const { selector, from, to } = field.guard;
        const own = ways.get(selector) ?? new Array<number>(selector.count()).fill(1);
        ways.set(selector, own);
        for (let level = from; level <= to; level++) own[level] *= count;
        if (own[to] > 2 ** 53) return Infinity;
      } else total *= count;
    }
    return total > 2 ** 53 ? Infinity : total;
  }

  /** The genes at which `next` starts. */
  first(): Float64Array {
    const genes = new Float64Array(this.genes);
    for (const field of this.fields) field.first(genes);
    return genes;
  }

  /** Steps to the next solution, like an odometer. After the last it is back at the first, and returns false. */
  next(genes: Float64Array): boolean {
    const { fields } = this;
    // A selector may turn only when all that lies behind it is back at its first.
    if (this.#guarded.length > 0)
      return fields.findLastIndex((field) => field.appliesIn(genes) && field.next(genes)) >= 0;
    for (const field of fields) if (field.next(genes)) return true;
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

  /** Adds `weight` to the cell of each value that `genes` has, where it applies. */
  tally(genes: Float64Array, cells: Float64Array | Uint8Array, weight = 1, offset = 0): void {
    const shown = this.normalised(genes);
    for (const field of this.fields) if (field.appliesIn(genes)) field.tally(shown, cells, weight, offset);
  }
}
