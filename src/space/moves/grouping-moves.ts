// The moves of items among groups that have no order inside. Each keeps the groups within their sizes.
import { sum } from 'd3-array';
import type { Extent, GroupingExtent } from '../extent.js';
import type { GroupSizes } from '../group-sizes.js';
import type { Random } from '../random.js';
import { Groups } from './groups.js';
import { Leap } from './leap.js';
import { Basis, type Move, type Standing, type Step } from './move.js';

const VALUES = [Basis.values];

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
  readonly #leap: Leap;

  constructor(shape: Shape, all: Groups[], leap: Leap, random: Random) {
    this.#leap = leap;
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

  observe(step: Step, fromFeasible: boolean): void {
    if (fromFeasible && step.violation === 0 && step.count > 0) this.#leap.learn(this.#all[step.owner], step);
  }
}

export function groupingMoves(
  fields: Extent[],
  genes: Float64Array,
  random: Random,
  standing: Standing,
): Move[] {
  const all = (fields as GroupingExtent[]).map((field) => new Groups(field, genes, standing));
  const leap = new Leap(all, random);
  return [...SHAPES.map((shape) => new Regrouping(shape, all, leap, random)), leap].filter(
    ({ reach }) => reach > 0,
  );
}
