import type { Field } from '../../space/field.js';
import type { Scale } from '../../space/scale.js';
import type { SearchSpace } from '../../space/search-space.js';

/** The numbers of a space as a point in the unit cube, where a log scale is even. */
export class Numbers {
  readonly count: number;
  readonly fields: Field[];
  readonly genes: number[];
  readonly scales: Scale[];

  /** It takes the numbers that have at least so many values, and that apply in a `solution`, if one is given. */
  constructor(
    readonly space: SearchSpace | undefined,
    private readonly leastValues: number,
    solution?: Float64Array,
  ) {
    const fields = (space?.fields ?? []).filter(
      (field) =>
        field.scale.ordered && field.scale.count >= leastValues && (!solution || field.appliesIn(solution)),
    );
    this.fields = fields;
    this.count = fields.length;
    this.genes = fields.map(({ gene }) => gene);
    this.scales = fields.map(({ scale }) => scale);
  }

  applyingIn(genes: Float64Array): Numbers {
    return new Numbers(this.space, this.leastValues, genes);
  }

  /** Their share of the genes. */
  get reach(): number {
    return this.space ? this.count / this.space.genes : 0;
  }

  pointOf(genes: Float64Array): Float64Array {
    return Float64Array.from(this.scales, (scale, i) => scale.positionOf(genes[this.genes[i]] + 0.5));
  }

  /** Gives each number its value at the point that starts at `from`, and leaves the other genes. */
  place(point: Float64Array, genes: Float64Array, from = 0): void {
    for (let i = 0; i < this.count; i++) genes[this.genes[i]] = this.scales[i].levelAt(point[from + i]);
  }

  /** The middle of the stretch of the value that number i takes at `position`. */
  snap(i: number, position: number): number {
    const scale = this.scales[i];
    return scale.positionOf(scale.levelAt(position) + 0.5);
  }

  /** The width of that stretch. */
  grain(i: number, position: number): number {
    const scale = this.scales[i];
    const level = scale.levelAt(position);
    return scale.positionOf(level + 1) - scale.positionOf(level);
  }
}
