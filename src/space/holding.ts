// The option `hold`: which values it fixes, and the smaller problem of those that stay free.
import type { Declared, Field, Slot } from './field.js';
import { list } from './kinds/list.js';
import { subset } from './kinds/subset.js';
import { SearchSpace } from './search-space.js';
import { didYouMean } from './suggestions.js';
import { type Table, tablesAt, tablesOf } from './tables.js';
import { quote, UsageError } from './usage-error.js';
import { lengthOf, type PlacedVariable, sizeOf, type Variable } from './variables.js';

/** Values that a search may not change, by name. */
export type Hold = Readonly<Record<string, unknown>>;

export interface Holdable {
  bits: number;
  labels?: readonly string[];
  variables?: readonly PlacedVariable[];
}

/** A variable or a member of one, with the fields from `first` up to `end`. */
interface Part {
  variable: Declared;
  slot: Slot;
  first: number;
  end: number;
}

/** A hold, checked against its problem. It takes strings to those of the smaller problem and back. */
export class Holding {
  /** Under one name for each thing, and with each value as the problem's functions get it, but for objects. */
  readonly hold: Record<string, unknown> = {};
  /** The smaller problem. Its lists are flat, so its tables are given apart. */
  readonly free: { bits: number; variables?: PlacedVariable[]; tables: Table[] };
  /** Where each of its bits lies in a whole string. */
  readonly places: Int32Array;
  /** For each bit of a whole string, whether it is held. */
  readonly isHeld: Uint8Array;
  /** A whole string with the held values. Its free bits mean nothing. */
  readonly string: Uint8Array;
  readonly space?: SearchSpace;
  /** The field of `space` that each field of the smaller problem stands for. */
  readonly freeFields: Field[] = [];
  /** The fields that are held whole, which may have no bits. */
  private readonly heldFields = new Set<Field>();
  private readonly parts = new Map<string, Part>();
  /** By their first field: shares, and forks, which are free as one unless their selector is held. */
  private readonly wholes = new Map<number, Part>();
  /** The fields of which something is held by name. */
  private readonly named = new Map<Field, string>();
  private freeSpace?: SearchSpace;

  constructor({ bits, labels, variables }: Holdable, hold: Hold) {
    this.isHeld = new Uint8Array(bits);
    this.string = new Uint8Array(bits);
    const space = (this.space =
      variables &&
      new SearchSpace(variables, (name, variable, slot, first, end) => {
        this.parts.set(name, { variable, slot, first, end });
        if (slot.normalise || slot.selector) this.wholes.set(first, { variable, slot, first, end });
      }));
    for (const [name, value] of Object.entries(hold))
      if (!space) this.holdBit(name, value, labels);
      else if (this.parts.has(name)) this.holdPart(name, value, space);
      else this.holdItem(name, value, space);
    if (space?.forks.length) this.holdForks(space);

    this.places = Int32Array.from(this.isHeld.keys()).filter((bit) => !this.isHeld[bit]);
    const free = space && this.freeVariables(space);
    const tables = tablesAt(tablesOf(variables), this.places, bits);
    this.free = { bits: free ? lengthOf(free) : this.places.length, variables: free, tables };
    if (this.free.bits === 0) refuse('It leaves nothing to choose. Let one value go.');
  }

  /** Undefined where nothing is held. */
  static of(problem: Holdable, hold: Hold = {}): Holding | undefined {
    return Object.keys(hold).length > 0 ? new Holding(problem, hold) : undefined;
  }

  /** The solution of the smaller problem that is nearest to a whole string. */
  shrink(whole: ArrayLike<number>): Uint8Array {
    const string = Uint8Array.from(this.places, (bit) => whole[bit]);
    if (this.free.variables) (this.freeSpace ??= new SearchSpace(this.free.variables)).tidy(string);
    return string;
  }

  /** A string of the smaller problem with the held values around it. */
  fill(string: ArrayLike<number>): Uint8Array {
    const whole = this.string.slice();
    this.places.forEach((bit, i) => (whole[bit] = string[i]));
    return whole;
  }

  /** A whole string, changed to have the held values. */
  fit(whole: ArrayLike<number>): Uint8Array {
    return this.fill(this.shrink(whole));
  }

  /** A label comes before an index. */
  private holdBit(name: string, value: unknown, labels: readonly string[] = []): void {
    const { length } = this.string;
    const isIndex = /^(0|[1-9]\d*)$/.test(name) && Number(name) < length;
    const bit = labels.includes(name) ? labels.indexOf(name) : isIndex ? Number(name) : -1;
    const known = `Give ${labels.length > 0 ? 'a label, or ' : ''}an index from 0 to ${length - 1}.`;
    if (bit < 0) refuse(`There is no bit ${quote(name)}.${didYouMean(name, labels) || ` ${known}`}`);
    if (labels.lastIndexOf(name) > bit) refuse(`Several bits have the label ${quote(name)}. Give an index.`);
    this.fix(name, bit, bitOf(`Bit ${name}`, value));
    this.hold[nameOfBit(bit, labels)] = this.string[bit];
  }

  private holdPart(name: string, value: unknown, space: SearchSpace): void {
    const { slot, first, end } = this.parts.get(name) as Part;
    const fields = space.fields.slice(first, end);
    if (fields[0].isPortion && fields[0] === slot)
      refuse(`${name} is one of several shares, which can only be held all together.`);
    const genes = new Float64Array(space.genes);
    const stored = store(slot, value, genes);
    const string = new Uint8Array(space.bits);
    this.named.set(fields[0], name);
    // Branches around it are chosen only here, so that the guards inside it decide.
    for (let { guard } = fields[0]; guard; { guard } = guard.selector)
      genes[guard.selector.gene] = guard.from;
    for (const field of fields) {
      if (!field.appliesIn(genes)) continue;
      field.write(genes, string, 0);
      for (let bit = field.from; bit < field.from + field.bits; bit++) this.fix(name, bit, string[bit]);
      this.heldFields.add(field);
    }
    // A real may have gone to the nearest of its values.
    const read = slot.createReader()(genes);
    this.hold[name] = typeof read === 'number' ? read : stored;
  }

  /** An item of a subset is named "sensors.7", or as its row in a chart is, "sensors: 7". */
  private holdItem(name: string, value: unknown, { fields }: SearchSpace): void {
    const owner = fields.findLast((field) =>
      ['.', ': ', '['].some((mark) => name.startsWith(field.name + mark)),
    );
    if (owner && !owner.members)
      refuse(`There is no variable ${quote(name)}. ${owner.name} can only be held whole.`);
    const items = owner?.valueNames() ?? [];
    const names = items.map((item) => `${owner?.name}.${item}`);
    const item = names.indexOf(owner ? owner.name + name.slice(owner.name.length).replace(/^: /, '.') : name);
    if (!owner || item < 0) {
      const known = owner ? names : [...this.parts.keys()];
      const hint = didYouMean(name, known) || ` There are ${quote(known)}.`;
      refuse(`There is no ${owner ? 'item' : 'variable'} ${quote(name)}.${hint}`);
    }
    this.fix(name, owner.from + item, bitOf(name, value));
    this.named.set(owner, name);
    this.hold[names[item]] = this.string[owner.from + item] === 1;
  }

  /** To hold a value of a branch is to hold that branch. What cannot apply then is held blank. */
  private holdForks(space: SearchSpace): void {
    const { heldFields, string, isHeld } = this;
    const genes = new Float64Array(space.genes);
    const lists = new Set(space.forks.filter(({ isList }) => isList).map(({ selector }) => selector));
    const holdWhole = (field: Field): void => {
      isHeld.fill(1, field.from, field.from + field.bits);
      heldFields.add(field);
    };
    for (const [field, name] of this.named)
      for (let { guard } = field; guard; { guard } = guard.selector) {
        const { selector, from, to } = guard;
        if (!heldFields.has(selector)) {
          if (lists.has(selector)) refuse(`${name} can only be held together with ${selector.name}.`);
          selector.writeGene(0, from, string, 0);
          holdWhole(selector);
          this.hold[selector.name] = selector.scale.valueAt(from);
        }
        selector.read(string, genes, 0);
        const level = genes[selector.gene];
        if (level < from || level > to)
          refuse(`${name} does not apply where ${selector.name} is ${quote(selector.scale.valueAt(level))}.`);
      }
    const ruledOut = new Set<Field>();
    for (const field of space.fields) {
      if (!field.guard || !heldFields.has(field.guard.selector)) continue;
      const { selector, from, to } = field.guard;
      selector.read(string, genes, 0);
      if (!ruledOut.has(selector) && genes[selector.gene] >= from && genes[selector.gene] <= to) continue;
      ruledOut.add(field);
      space.writeBlank(field, string);
      holdWhole(field);
    }
  }

  private fix(name: string, bit: number, value: number): void {
    if (this.isHeld[bit] && this.string[bit] !== value) refuse(`${name} is held twice, at different values.`);
    this.isHeld[bit] = 1;
    this.string[bit] = value;
  }

  /** Neighbours that were declared as one stay a list, which takes less memory. */
  private freeVariables({ fields }: SearchSpace): PlacedVariable[] {
    const runs: { name: string; variable: Declared; length: number }[] = [];
    for (let first = 0, end; first < fields.length; first = end) {
      const field = fields[first];
      const whole = field.isSelector && this.heldFields.has(field) ? undefined : this.wholes.get(first);
      end = whole?.end ?? first + 1;
      const variable = !this.heldFields.has(field) && (whole?.variable ?? this.restOf(field));
      if (!variable) continue;
      for (let f = first; f < end; f++) this.freeFields.push(fields[f]);
      if (runs.at(-1)?.variable === variable) runs[runs.length - 1].length++;
      else runs.push({ name: field.name, variable, length: 1 });
    }
    let from = 0;
    return runs.map(({ name, variable, length }) => {
      const declared = (length > 1 ? list(length, variable) : variable) as Variable;
      const { bits } = sizeOf([declared]);
      const listName = length > 1 ? name.replace(/\[\d+\]$/, '') : name;
      return { ...declared, name: listName, from: (from += bits) - bits, bits };
    });
  }

  /** Of a set, the items that are free, if any are, and how many of them it may still take. */
  private restOf({ name, variable, members, from, bits }: Field): Declared | undefined {
    if (!members) return variable;
    const count = (flags: Uint8Array): number => flags.subarray(from, from + bits).reduce((a, b) => a + b, 0);
    const [free, taken] = [bits - count(this.isHeld), count(this.string)];
    if (free === bits) return variable;
    if (taken > members.max)
      refuse(`${name} takes at most ${members.max} items, and ${taken} are held in it.`);
    if (taken + free < members.min)
      refuse(`${name} takes at least ${members.min} items, and only ${taken + free} are not held out of it.`);
    return free > 0
      ? subset(free, { min: Math.max(0, members.min - taken), max: members.max - taken })
      : undefined;
  }
}

/** Its label, if that names no other bit, and else its index. */
export function nameOfBit(bit: number, labels: readonly string[] = []): string {
  const label = labels[bit];
  return label && labels.indexOf(label) === labels.lastIndexOf(label) ? label : String(bit);
}

function bitOf(name: string, value: unknown): number {
  if (value === 0 || value === 1 || typeof value === 'boolean') return Number(value);
  refuse(`${name} must be 0 or 1, or true or false, not ${quote(value)}.`);
}

/** A flag cannot say whether 1 is a number, text or true, so each is tried. Returns the one that fits. */
function store(slot: Slot, value: unknown, genes: Float64Array): unknown {
  const isTyped = typeof value === 'number' || typeof value === 'boolean' || value === null;
  const readings = [
    value,
    ...(isTyped ? [String(value)] : []),
    ...(value === 0 || value === 1 ? [value === 1] : []),
  ];
  let first: unknown;
  for (const reading of readings) {
    try {
      slot.store(reading, genes);
      return reading;
    } catch (error) {
      first ??= error;
    }
  }
  refuse((first as Error).message);
}

function refuse(message: string): never {
  throw new UsageError(`hold: ${message}`, 'hold');
}
