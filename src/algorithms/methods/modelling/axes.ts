import type { Random } from '../../../space/random.js';
import type { Field } from '../../../space/field.js';
import type { SearchSpace } from '../../../space/search-space.js';

/** A solution as the model sees it, with a coordinate for each gene: a number's position in (0, 1), or else the gene. */
export type Point = Float64Array;

/** The coordinates of a space. */
export class Axes {
  readonly count: number;
  /** Whether each is a number. On any other axis, two values are either the same or 1 apart. */
  readonly ordered: boolean[];
  /** Whether the square of a difference is the gap, as it is between numbers and between two values. */
  readonly isMetric: boolean[];
  /** The field of each. */
  readonly fields: Field[];
  /** Whether some axes do not apply in every point. Those are then blank, so that they add nothing to a distance. */
  readonly hasForks: boolean;
  private readonly genes: Float64Array;

  constructor(private readonly space: SearchSpace) {
    this.count = space.genes;
    this.hasForks = space.forks.length > 0;
    this.fields = space.fields.flatMap((field) => new Array<Field>(field.genes).fill(field));
    this.ordered = this.fields.map(({ scale }) => scale.ordered && scale.count > 2);
    this.isMetric = this.fields.map(
      ({ isOrdering, scale }) => !isOrdering && (scale.ordered || scale.count === 2),
    );
    this.genes = new Float64Array(space.genes);
  }

  read(string: Uint8Array): Point {
    this.space.read(string, this.genes);
    return this.pointOfGenes();
  }

  write(point: Point, string: Uint8Array): void {
    this.space.write(this.genesOf(point), string);
  }

  /** The axes that apply in a point. */
  applyingIn(point: Point): number[] {
    return this.fields.flatMap((field, axis) => (field.appliesIn(point) ? axis : []));
  }

  /** Whether two points have the same branches and lengths. */
  areAlike(a: Point, b: Point): boolean {
    return this.space.forks.every(({ selector: { gene } }) => a[gene] === b[gene]);
  }

  /** A point near this one with another branch or length. */
  reshaped(point: Point, random: Random): Point {
    const genes = this.genesOf(point);
    this.space.reshape(genes, random);
    this.space.blankOut(genes);
    return this.pointOfGenes();
  }

  private genesOf(point: Point): Float64Array {
    const { genes, fields, ordered } = this;
    for (let i = 0; i < genes.length; i++)
      genes[i] = ordered[i] ? fields[i].scale.levelAt(point[i]) : point[i];
    return genes;
  }

  draw(random: Random): Point {
    const { genes, space } = this;
    if (space.isBinary) this.fields.forEach(({ scale }, i) => (genes[i] = random.pick(scale.count)));
    else space.draw(random, genes);
    space.blankOut(genes);
    return this.pointOfGenes();
  }

  /** The position of the value that a number takes at `position`, or of the one `levels` above it. */
  snap(axis: number, position: number, levels = 0): number {
    const { scale } = this.fields[axis];
    return scale.positionOf(Math.max(0, Math.min(scale.count - 1, scale.levelAt(position) + levels)) + 0.5);
  }

  /** Gives an axis that is no number another value. */
  change(point: Point, axis: number, random: Random): void {
    const field = this.fields[axis];
    field.changeGene(point, axis - field.gene, random);
  }

  /** The square of the distance between two coordinates. */
  gap(axis: number, a: number, b: number): number {
    return this.ordered[axis] ? (a - b) * (a - b) : Number(a !== b);
  }

  /** The square of the distance between two points, where each axis counts by its weight. */
  distance(a: Point, b: Point, weights?: Float64Array): number {
    let total = 0;
    for (let i = 0; i < a.length; i++) total += this.gap(i, a[i], b[i]) * (weights ? weights[i] : 1);
    return total;
  }

  private pointOfGenes(): Point {
    return this.genes.map((gene, i) =>
      this.ordered[i] ? this.fields[i].scale.positionOf(gene + 0.5) : gene,
    );
  }
}
