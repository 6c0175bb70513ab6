import type { Extent } from '../extent.js';
import { power } from '../math.js';
import type { Random } from '../random.js';
import type { Scale } from '../scale.js';
import { Basis, MOST_GENES, type Move, type Step } from './move.js';

const VALUES = [Basis.values];

/** A step's size, as a share of the variable's range, at first and at most. */
const WIDEST_STEP = 0.25;
/** Sizes settle where one step in five is a gain. */
const GROWTH = 1.4;
const SHRINKAGE = 0.92;
/** The path of the last steps fades by this at each one. */
const PATH_DECAY = 0.8;

/** A stride's length, in paths. */
const STRIDES = { least: 0.3, most: 30 };

/** Only numbers with at most this many values are likely to be counts with a fixed sum. */
const MOST_COUNTED = 10_001;

export function isCounted({ ordered, count }: Scale): boolean {
  return ordered && count <= MOST_COUNTED;
}

/** From 1 to `most`. Small amounts are the likeliest. */
export function drawAmount(most: number, random: Random): number {
  return Math.floor(power(most + 1, random.uniform()));
}

abstract class ScalarMove implements Move {
  readonly reach: number;
  readonly isBasic: boolean = true;
  readonly #genes: Float64Array;
  readonly #random: Random;
  readonly #fields: Extent[];

  constructor(genes: Float64Array, random: Random, fields: Extent[]) {
    this.#genes = genes;
    this.#random = random;
    this.#fields = fields;
    this.reach = fields.length;
  }

  get bases(): readonly Basis[] {
    return VALUES;
  }

  draw(step: Step): boolean {
    step.owner = this.#random.pick(this.#fields.length);
    return this.change(step, this.#fields, this.#genes, this.#random);
  }

  /** Changes `fields[step.owner]`, and perhaps others. */
  protected abstract change(step: Step, fields: Extent[], genes: Float64Array, random: Random): boolean;
}

/** A variable takes any other value. */
class Redraw extends ScalarMove {
  protected change(step: Step, fields: Extent[], genes: Float64Array, random: Random): boolean {
    const { gene, scale } = fields[step.owner];
    const level = scale.ordered
      ? scale.levelAt(random.uniform())
      : (genes[gene] + 1 + random.pick(scale.count - 1)) % scale.count;
    step.add(gene, level);
    return level !== genes[gene];
  }
}

/** A move of two variables of the same kind. */
abstract class PairMove extends ScalarMove {
  override readonly isBasic = false;
  /** For each field, all those of its kind. */
  readonly #peers: Extent[][];

  constructor(genes: Float64Array, random: Random, groups: Extent[][]) {
    super(genes, random, groups.flat());
    this.#peers = groups.flatMap((group) => group.map(() => group));
  }

  protected drawPeer({ owner }: Step, random: Random): Extent {
    return this.#peers[owner][random.pick(this.#peers[owner].length)];
  }
}

/** They exchange their values, which keeps the count of each value. */
class Trade extends PairMove {
  protected change(step: Step, fields: Extent[], genes: Float64Array, random: Random): boolean {
    const [a, b] = [fields[step.owner].gene, this.drawPeer(step, random).gene];
    step.add(a, genes[b]);
    step.add(b, genes[a]);
    return genes[a] !== genes[b];
  }
}

/** One number gives some of its amount to the other, which keeps their sum. */
class Transfer extends PairMove {
  protected change(step: Step, fields: Extent[], genes: Float64Array, random: Random): boolean {
    const [from, to] = [fields[step.owner], this.drawPeer(step, random)];
    const most = Math.min(genes[from.gene], to.scale.count - 1 - genes[to.gene]);
    const amount = drawAmount(most, random);
    step.add(from.gene, genes[from.gene] - amount);
    step.add(to.gene, genes[to.gene] + amount);
    return most > 0 && from !== to;
  }
}

/** The level that lies `distance` away in position, turned back at the ends of the range. */
function levelAway({ scale }: Extent, level: number, distance: number): number {
  const position = Math.abs(scale.positionOf(level + 0.5) + distance);
  return scale.levelAt(position > 1 ? 2 - position : position);
}

/** One number takes a step, whose size it learns. */
class Nudge extends ScalarMove {
  readonly sizes: Float64Array;
  /** Where its gains have lately led each number, in position. */
  readonly path: Float64Array;
  readonly #fields: Extent[];
  readonly #genes: Float64Array;

  constructor(genes: Float64Array, random: Random, fields: Extent[]) {
    super(genes, random, fields);
    this.#fields = fields;
    this.#genes = genes;
    this.sizes = new Float64Array(fields.length).fill(WIDEST_STEP);
    this.path = new Float64Array(fields.length);
  }

  protected change(step: Step, fields: Extent[], genes: Float64Array, random: Random): boolean {
    const field = fields[step.owner];
    const from = genes[field.gene];
    const distance = this.sizes[step.owner] * random.normal();
    let level = levelAway(field, from, distance);
    if (level === from) level += from === 0 || (distance > 0 && from < field.scale.count - 1) ? 1 : -1;
    step.add(field.gene, level);
    return true;
  }

  observe({ owner, values, change }: Step): void {
    const improved = change < 0;
    const { scale, gene } = this.#fields[owner];
    const size = this.sizes[owner] * (improved ? GROWTH : SHRINKAGE);
    const level = this.#genes[gene];
    this.sizes[owner] = Math.min(
      WIDEST_STEP,
      Math.max(size, scale.positionOf(level + 1) - scale.positionOf(level)),
    );
    if (improved)
      this.path[owner] =
        PATH_DECAY * this.path[owner] + scale.positionOf(values[0]) - scale.positionOf(level);
  }
}

/** Many numbers go on together the way that they have lately gone, which follows a valley that no single one can. */
class Stride extends ScalarMove {
  override readonly isBasic = false;
  private length = 1;
  readonly #nudge: Nudge;

  constructor(genes: Float64Array, random: Random, fields: Extent[], nudge: Nudge) {
    super(genes, random, fields);
    this.#nudge = nudge;
  }

  protected change(step: Step, fields: Extent[], genes: Float64Array, random: Random): boolean {
    const { sizes, path } = this.#nudge;
    const count = Math.min(fields.length, MOST_GENES);
    const along = this.length * random.normal();
    for (let k = 0; k < count; k++) {
      const index = (step.owner + k) % fields.length;
      const { gene } = fields[index];
      const distance = along * path[index] + (sizes[index] * random.normal()) / Math.sqrt(count);
      const level = levelAway(fields[index], genes[gene], Math.max(-1, Math.min(1, distance)));
      if (level !== genes[gene]) step.add(gene, level);
    }
    return step.count > 1;
  }

  observe({ change }: Step): void {
    this.length = Math.max(
      STRIDES.least,
      Math.min(STRIDES.most, this.length * (change < 0 ? GROWTH : SHRINKAGE)),
    );
  }
}

export function scalarMoves(scalars: Extent[], genes: Float64Array, random: Random): Move[] {
  // Those with two values are moved as the members of a set.
  const fields = scalars.filter(({ scale }) => scale.count > 2);
  const choices = fields.filter(({ scale }) => !scale.ordered);
  const numbers = fields.filter(({ scale }) => scale.ordered);
  const groups = new Map<string, Extent[]>();
  for (const field of fields) {
    const { count, ordered, valueAt } = field.scale;
    const kind = ordered ? `${count} ${valueAt(0)} ${valueAt(1)}` : String(count);
    if (!groups.get(kind)?.push(field)) groups.set(kind, [field]);
  }
  const alike = [...groups.values()].filter((group) => group.length > 1);
  const nudge = new Nudge(genes, random, numbers);
  const moves = [
    new Redraw(genes, random, choices),
    nudge,
    Object.assign(new Redraw(genes, random, numbers), { isBasic: false }),
    new Stride(genes, random, numbers.length > 1 ? numbers : [], nudge),
    new Trade(genes, random, alike),
    new Transfer(
      genes,
      random,
      alike.filter(([{ scale }]) => isCounted(scale)),
    ),
  ];
  return moves.filter(({ reach }) => reach > 0);
}
