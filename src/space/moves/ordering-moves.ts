// The moves of orderings, picks and routes. Each step makes two blocks of positions change places.
import { sum } from 'd3-array';
import type { Extent, OrderingExtent } from '../extent.js';
import { power } from '../math.js';
import type { Random } from '../random.js';
import { Basis, type Move, type Step, type Terms } from './move.js';
import { OrderingState } from './ordering-state.js';

/** Or-opt's longest block; longer ones seldom fit elsewhere. */
const LONGEST_BLOCK = 3;
/** Up to this many positions, steps drawn at random soon cover all that are worth trying. */
const MOST_UNAIMED = 8;

const ALL_BASES = [Basis.values, Basis.links, Basis.arrows];
const BOTH_LINKS = [Basis.links, Basis.arrows];
const UNDIRECTED = [Basis.links];

/** Cuts a step for an ordering. False if it finds none. */
type Cut = (step: Step, ordering: OrderingState, random: Random) => boolean;

interface Shape {
  cut: Cut;
  bases: readonly Basis[];
  isBasic?: true;
  /** Without this, it suits any ordering of two or more. */
  suits?(field: OrderingExtent): boolean;
}

const hasTwo = ({ genes }: Extent): boolean => genes > 1;
const isLong = ({ genes }: Extent): boolean => genes > MOST_UNAIMED;
const hasGroups = ({ separator }: OrderingExtent): boolean => separator !== undefined;
const hasRepeats = (field: OrderingExtent): boolean => !hasGroups(field) && field.total > field.counts.length;
const isPick = ({ genes, total }: OrderingExtent): boolean => genes < total;

/** The blocks from i up to j and from k up to l change places. Either may be empty, and either may be turned round. */
function exchange(
  step: Step,
  i: number,
  j: number,
  k: number,
  l: number,
  turnsFirst = false,
  turnsLast = false,
): boolean {
  if (k < i || (k === i && l < j)) return exchange(step, k, l, i, j, turnsLast, turnsFirst);
  step.i = i;
  step.j = j;
  step.k = k;
  step.l = l;
  step.turnsFirst = turnsFirst;
  step.turnsLast = turnsLast;
  step.newcomer = -1;
  return j <= k;
}

function reverse(step: Step, from: number, end: number): boolean {
  return end - from > 1 && exchange(step, from, end, end, end, true);
}

/** Moves a block into the gap before position `gap`. */
function carry(step: Step, from: number, end: number, gap: number, turns = false): boolean {
  return (gap < from || gap > end) && exchange(step, from, end, gap, gap, turns);
}

function carryAnywhere(
  step: Step,
  { size }: OrderingState,
  random: Random,
  length: number,
  turns = false,
): boolean {
  if (length >= size) return false;
  const from = random.pick(size - length + 1);
  const gap = random.pick(size - length);
  return carry(step, from, from + length, gap < from ? gap : gap + length + 1, turns);
}

const anyBlock = (random: Random): number => 2 + random.pick(LONGEST_BLOCK - 1);
const shortBlock = (random: Random): number => (random.pick(2) ? 1 : 1 + random.pick(LONGEST_BLOCK));
const anyOther = (a: number, size: number, random: Random): number => (a + 1 + random.pick(size - 1)) % size;

/** A cut that makes neighbours of the items at `a` and `b`, which have done well side by side. */
function joining(
  cut: (step: Step, a: number, b: number, ordering: OrderingState, random: Random) => boolean,
): Cut {
  return (step, ordering, random) => {
    const a = random.pick(ordering.size);
    const b = ordering.drawPartner(a, random);
    return b >= 0 && b !== a && cut(step, a, b, ordering, random);
  };
}

/** The shapes that join two partners by moving a block that has `a` at one end. */
function joiningShapes(turns: boolean): Shape[] {
  const carryShort = joining((step, a, b, { size }, random) => {
    const length = turns ? anyBlock(random) : 1 + random.pick(LONGEST_BLOCK);
    const follows = random.pick(2) === 1;
    const from = follows !== turns ? a : a + 1 - length;
    return from >= 0 && from + length <= size && carry(step, from, from + length, b + Number(follows), turns);
  });
  const displace = joining((step, a, b, { size }, random) => {
    const length = shortBlock(random);
    const other = shortBlock(random);
    const follows = random.pick(2) === 1;
    const from = follows !== turns ? a : a + 1 - length;
    const to = follows ? b + 1 : b - other;
    const fits = Math.min(from, to) >= 0 && Math.max(from + length, to + other) <= size;
    return fits && exchange(step, from, from + length, to, to + other, turns, turns);
  });
  // The block's other end is a partner of the item that it parts from b.
  const carryLong = joining((step, a, b, ordering, random) => {
    const follows = random.pick(2) === 1;
    const next = follows ? b + 1 : b - 1;
    const c = next >= 0 && next < ordering.size ? ordering.drawPartner(next, random) : -1;
    const fits = c >= 0 && turns === (follows ? c < a : c > a);
    return fits && carry(step, Math.min(a, c), Math.max(a, c) + 1, Math.max(b, next), turns);
  });
  const bases = turns ? UNDIRECTED : BOTH_LINKS;
  return [carryShort, displace, carryLong].map((cut) => ({ cut, bases, suits: isLong }));
}

const SHAPES: Shape[] = [
  // Two items change places.
  {
    bases: ALL_BASES,
    isBasic: true,
    cut: (step, { size }, random) => {
      const a = random.pick(size);
      const b = anyOther(a, size, random);
      return exchange(step, a, a + 1, b, b + 1);
    },
  },
  // A stretch is turned round: 2-opt.
  {
    bases: UNDIRECTED,
    isBasic: true,
    cut: (step, { size }, random) => {
      const a = random.pick(size);
      const b = anyOther(a, size, random);
      return reverse(step, Math.min(a, b), Math.max(a, b) + 1);
    },
  },
  // An item or a block goes elsewhere: Or-opt.
  {
    bases: BOTH_LINKS,
    isBasic: true,
    cut: (step, ordering, random) => carryAnywhere(step, ordering, random, 1),
  },
  {
    bases: BOTH_LINKS,
    cut: (step, ordering, random) => carryAnywhere(step, ordering, random, anyBlock(random)),
  },
  {
    bases: UNDIRECTED,
    cut: (step, ordering, random) => carryAnywhere(step, ordering, random, anyBlock(random), true),
  },
  {
    bases: BOTH_LINKS,
    cut: (step, ordering, random) =>
      carryAnywhere(step, ordering, random, 1 + random.pick(ordering.size >> 1)),
  },
  // An item goes a little earlier or later. Short distances are the likeliest.
  {
    bases: BOTH_LINKS,
    suits: isLong,
    cut: (step, { size }, random) => {
      const a = random.pick(size);
      const distance = Math.floor(power(size, random.uniform()));
      const gap = random.pick(2) ? a + distance + 1 : a - distance;
      return gap >= 0 && gap <= size && carry(step, a, a + 1, gap);
    },
  },
  {
    bases: UNDIRECTED,
    suits: isLong,
    cut: joining((step, a, b, _ordering, random) => {
      const side = random.pick(2);
      return reverse(step, Math.min(a, b) + side, Math.max(a, b) + side);
    }),
  },
  ...joiningShapes(false),
  ...joiningShapes(true),
  // A run of equal items goes to the edge of another run.
  {
    bases: BOTH_LINKS,
    suits: hasRepeats,
    cut: (step, ordering, random) => {
      const a = random.pick(ordering.size);
      const gap = ordering.runEdge(random.pick(ordering.size), random.pick(2) ? 1 : -1);
      return carry(step, ordering.runEdge(a, -1), ordering.runEdge(a, 1), gap);
    },
  },
  // Two routes swap their tails.
  {
    bases: BOTH_LINKS,
    suits: hasGroups,
    cut: joining((step, a, b, ordering) =>
      exchange(step, a + 1, ordering.groupEdge(a + 1, 1), b, ordering.groupEdge(b, 1)),
    ),
  },
  // The head of each, turned round, becomes the tail of the other.
  {
    bases: UNDIRECTED,
    suits: hasGroups,
    cut: joining((step, a, b, ordering, random) =>
      random.pick(2)
        ? exchange(
            step,
            a + 1,
            ordering.groupEdge(a + 1, 1),
            ordering.groupEdge(b + 1, -1),
            b + 1,
            true,
            true,
          )
        : exchange(step, ordering.groupEdge(a, -1), a, b, ordering.groupEdge(b, 1), true, true),
    ),
  },
  // An item that was left out takes the place of another.
  {
    bases: ALL_BASES,
    isBasic: true,
    suits: isPick,
    cut: (step, ordering, random) => {
      const a = random.pick(ordering.size);
      exchange(step, a, a + 1, a + 1, a + 1);
      return (step.newcomer = ordering.drawAbsent(random)) >= 0;
    },
  },
  // One goes out, and another comes in elsewhere.
  {
    bases: BOTH_LINKS,
    suits: (field) => isPick(field) && hasTwo(field),
    cut: (step, ordering, random) => {
      const from = random.pick(ordering.size);
      const to = anyOther(from, ordering.size, random);
      carry(step, from, from + 1, to < from ? to : to + 1);
      return (step.newcomer = ordering.drawAbsent(random)) >= 0;
    },
  },
];

class Rearrangement implements Move {
  readonly reach: number;
  readonly isBasic: boolean;
  /** What the orderings have learnt is shared by all their moves, and saved with the first. */
  saved?: OrderingState[] = undefined;
  readonly #shape: Shape;
  readonly #orderings: OrderingState[];
  readonly #random: Random;

  constructor(shape: Shape, orderings: OrderingState[], random: Random) {
    this.#shape = shape;
    this.#orderings = orderings;
    this.#random = random;
    this.reach = sum(orderings, ({ size }) => size);
    this.isBasic = shape.isBasic ?? false;
  }

  get bases(): readonly Basis[] {
    return this.#shape.bases;
  }

  draw(step: Step): boolean {
    const orderings = this.#orderings;
    const ordering = orderings[(step.owner = orderings.length > 1 ? this.#random.pick(orderings.length) : 0)];
    if (!this.#shape.cut(step, ordering, this.#random) || !ordering.allows(step)) return false;
    if (this.#shape.bases === ALL_BASES) ordering.spellOut(step);
    return true;
  }

  spellOut(step: Step): void {
    if (step.count === 0) this.#orderings[step.owner].spellOut(step);
  }

  listLinks(step: Step, directed: boolean, terms: Terms): void {
    if (step.l > 0) this.#orderings[step.owner].listLinks(step, directed, terms);
  }

  observe(step: Step): void {
    if (step.l > 0 && step.change <= step.allowance) this.#orderings[step.owner].notePartners(step);
  }
}

export function orderingMoves(fields: Extent[], genes: Float64Array, random: Random): Move[] {
  let links = 0;
  const orderings = (fields as OrderingExtent[])
    .map((field) => new OrderingState(field, genes, (links += linkCountOf(field)) - linkCountOf(field)))
    .filter(({ field }) => field.counts.length > 1);
  const moves = SHAPES.map((shape) => {
    const own = orderings.filter(({ field }) => (shape.suits ?? hasTwo)(field));
    return new Rearrangement(shape, own, random);
  }).filter(({ reach }) => reach > 0);
  if (moves.length > 0) moves[0].saved = orderings;
  return moves;
}

/** The terms that the links of an ordering take, with its two ends as one more item. */
export const linkCountOf = ({ scale }: Extent): number => (scale.count + 1) ** 2;
