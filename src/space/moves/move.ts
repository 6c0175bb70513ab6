import type { Extent } from '../extent.js';
import type { Random } from '../random.js';

/** No step of a set or of numbers changes more genes than this. */
export const MOST_GENES = 64;

export type SavedStep = Pick<Step, 'genes' | 'values'>;

/** A change to a solution: genes and their new values. A move of an ordering keeps its cuts here until it is spelt out. */
export class Step {
  /** The index of the move that made it. */
  move = 0;
  count = 0;
  readonly genes: Int32Array;
  readonly values: Float64Array;
  /** Which ordering, set or number it belongs to. */
  owner = 0;
  i = 0;
  j = 0;
  k = 0;
  l = 0;
  turnsFirst = false;
  turnsLast = false;
  /** The item that comes into a pick, or −1. */
  newcomer = -1;
  /** Of the solution that it leads to. */
  hash = 0;
  /** The change of cost that was predicted for it, and the greatest change at which it will be taken. */
  prediction = 0;
  allowance = 0;
  /** The scores that it leads to, and what they change with the violation priced in. */
  cost = 0;
  violation = 0;
  change = 0;

  constructor(capacity: number) {
    this.genes = new Int32Array(capacity);
    this.values = new Float64Array(capacity);
  }

  begin(move: number, allowance: number): void {
    this.move = move;
    this.allowance = allowance;
    this.count = this.i = this.l = 0;
  }

  add(gene: number, value: number): void {
    this.genes[this.count] = gene;
    this.values[this.count++] = value;
  }

  /** As plain data. */
  copy(): SavedStep {
    return { ...this, genes: this.genes.slice(0, this.count), values: this.values.slice(0, this.count) };
  }

  become({ genes, values, ...rest }: SavedStep): void {
    Object.assign(this, rest);
    this.genes.set(genes);
    this.values.set(values);
  }

  has(gene: number): boolean {
    for (let k = 0; k < this.count; k++) if (this.genes[k] === gene) return true;
    return false;
  }
}

/** The terms of an additive model that a step adds and removes. */
export class Terms {
  count = 0;
  readonly indices = new Int32Array(256);
  readonly signs = new Int8Array(256);

  get isFull(): boolean {
    return this.count + 2 > this.indices.length;
  }

  add(index: number, sign: number): void {
    this.indices[this.count] = index;
    this.signs[this.count++] = sign;
  }
}

/** What a fitness may be a sum over: each gene's value, or each pair of neighbours in an ordering, in either direction or in one. */
export const enum Basis {
  values,
  links,
  arrows,
}

/** One kind of change to a solution. Its fields are saved as an algorithm's are. */
export interface Move {
  /** How many genes it can change, which is its weight until its worth is known. */
  readonly reach: number;
  /** Whether the baselines use it; the others are compound. */
  readonly isBasic: boolean;
  /** In which a step changes only a few terms. */
  readonly bases: readonly Basis[];
  /** Draws a step into an empty `step`, or returns false if it finds none just now. */
  draw(step: Step): boolean;
  /** Lists the genes of a step, where `draw` has left that for the few steps that are tried. */
  spellOut?(step: Step): void;
  /** The terms of a step in the basis of links or arrows. */
  listLinks?(step: Step, directed: boolean, terms: Terms): void;
  /** Hears how a step did, before it is taken. */
  observe?(step: Step, fromFeasible: boolean): void;
}

/** The solution that a search stands on. Its hash changes with its genes, so a move can tell when to read them again. */
export interface Standing {
  readonly hash: number;
}

/** Gives the moves that change any of `fields`, in a solution whose `genes` they may read at any time. */
export type MoveFamily = (
  fields: Extent[],
  genes: Float64Array,
  random: Random,
  standing: Standing,
) => Move[];
