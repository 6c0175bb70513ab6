// The moves of items among groups that have no order inside. Each keeps the groups within their sizes.
import { sum } from 'd3-array';
import type { Extent, GroupingExtent } from '../extent.js';
import type { GroupSizes } from '../group-sizes.js';
import type { Random } from '../random.js';
import { Basis, type Move, type Standing, type Step } from './move.js';

const VALUES = [Basis.values];

/** The groups of the solution that a search stands on, with the members of each listed. */
class Groups {
  readonly #genes: Float64Array;
  readonly #standing: Standing;
  /** The items by group, and where each group begins among them. */
  readonly #members: Int32Array;
  readonly #starts: Int32Array;
  #hash = NaN;

  constructor(
    readonly field: GroupingExtent,
    genes: Float64Array,
    standing: Standing,
  ) {
    this.#genes = genes.subarray(field.gene, field.gene + field.genes);
    this.#standing = standing;
    this.#members = new Int32Array(field.genes);
    this.#starts = new Int32Array(field.sizes.groups + 1);
  }

  /** Lists the members again if the solution has changed. */
  refresh(): void {
    if (this.#hash === this.#standing.hash) return;
    this.#hash = this.#standing.hash;
    const genes = this.#genes;
    const starts = this.#starts.fill(0);
    for (let item = 0; item < genes.length; item++) starts[genes[item] | 0]++;
    for (let group = 1; group < starts.length; group++) starts[group] += starts[group - 1];
    for (let item = 0; item < genes.length; item++) this.#members[--starts[genes[item] | 0]] = item;
  }

  groupOf(item: number): number {
    return this.#genes[item] | 0;
  }

  sizeOf(group: number): number {
    return this.#starts[group + 1] - this.#starts[group];
  }

  /** Whether the one group may have an item less, and the other an item more. */
  canGive(from: number, to: number): boolean {
    const { min, max } = this.field.sizes;
    return this.sizeOf(from) > min && this.sizeOf(to) < max;
  }

  drawMember(group: number, random: Random): number {
    return this.#members[this.#starts[group] + random.pick(this.sizeOf(group))];
  }

  /** An item of any other group, or −1. */
  drawOutsider(group: number, random: Random): number {
    const members = this.#members;
    const others = members.length - this.sizeOf(group);
    return others > 0 ? members[(this.#starts[group + 1] + random.pick(others)) % members.length] : -1;
  }

  send(step: Step, item: number, group: number): true {
    step.add(this.field.gene + item, group);
    return true;
  }
}

interface Shape {
  isBasic?: true;
  suits(sizes: GroupSizes): boolean;
  /** Takes the item `a` out of the group `from`. False if it finds no such step. */
  cut(step: Step, groups: Groups, a: number, from: number, random: Random): boolean;
}

const SHAPES: Shape[] = [
  // An item goes to another group.
  {
    isBasic: true,
    suits: ({ isFixed }) => !isFixed,
    cut(step, groups, a, from, random) {
      const count = groups.field.sizes.groups;
      const to = (from + 1 + random.pick(count - 1)) % count;
      return groups.canGive(from, to) && groups.send(step, a, to);
    },
  },
  // Two items change places.
  {
    isBasic: true,
    suits: ({ items, groups }) => items > 1 && groups > 1,
    cut(step, groups, a, from, random) {
      const b = groups.drawOutsider(from, random);
      return b >= 0 && groups.send(step, a, groups.groupOf(b)) && groups.send(step, b, from);
    },
  },
  // Two items change places with one.
  {
    suits: ({ isFixed, max }) => !isFixed && max > 1,
    cut(step, groups, a, from, random) {
      const [mate, b] = [groups.drawMember(from, random), groups.drawOutsider(from, random)];
      if (mate === a || b < 0) return false;
      const to = groups.groupOf(b);
      return (
        groups.canGive(from, to) &&
        groups.send(step, a, to) &&
        groups.send(step, mate, to) &&
        groups.send(step, b, from)
      );
    },
  },
  // Three items of three groups each take the place of the next.
  {
    suits: ({ items, groups }) => items > 2 && groups > 2,
    cut(step, groups, a, from, random) {
      const [b, c] = [groups.drawOutsider(from, random), groups.drawOutsider(from, random)];
      return (
        b >= 0 &&
        groups.groupOf(b) !== groups.groupOf(c) &&
        groups.send(step, a, groups.groupOf(b)) &&
        groups.send(step, b, groups.groupOf(c)) &&
        groups.send(step, c, from)
      );
    },
  },
];

class Regrouping implements Move {
  readonly reach: number;
  readonly isBasic: boolean;
  readonly #shape: Shape;
  readonly #all: Groups[];
  readonly #random: Random;

  constructor(shape: Shape, all: Groups[], random: Random) {
    this.#shape = shape;
    this.#all = all.filter(({ field }) => shape.suits(field.sizes));
    this.#random = random;
    this.reach = sum(this.#all, ({ field }) => field.genes);
    this.isBasic = shape.isBasic ?? false;
  }

  get bases(): readonly Basis[] {
    return VALUES;
  }

  draw(step: Step): boolean {
    const [all, random] = [this.#all, this.#random];
    const groups = all[(step.owner = all.length > 1 ? random.pick(all.length) : 0)];
    const item = random.pick(groups.field.genes);
    groups.refresh();
    return this.#shape.cut(step, groups, item, groups.groupOf(item), random);
  }
}

export function groupingMoves(
  fields: Extent[],
  genes: Float64Array,
  random: Random,
  standing: Standing = { hash: NaN },
): Move[] {
  const all = (fields as GroupingExtent[]).map((field) => new Groups(field, genes, standing));
  return SHAPES.map((shape) => new Regrouping(shape, all, random)).filter(({ reach }) => reach > 0);
}
