import type { RoutesExtent, SizeLimits } from '../extent.js';
import type { Random } from '../random.js';
import { Ordering } from './rows.js';

/** An ordering in groups of limited size. A draw whose groups do not fit has its separators moved, and is learnt as it is then. */
export class Routes extends Ordering {
  constructor(
    override readonly field: RoutesExtent,
    first: number,
  ) {
    super(field, first);
  }

  /** A position where no group can end starts with no chance of a separator, and one where a group must end is sure of it. */
  override start(p: Float64Array, initial?: readonly number[]): void {
    if (initial) return super.start(p, initial);
    const { first, n, field } = this;
    const { min, max } = field.sizes as SizeLimits;
    const [items, groups] = [n - 1, field.genes - n + 2];
    const ends = new Float64Array(field.genes);
    for (let before = 1; before < groups; before++) {
      const least = Math.max(before * min, items - (groups - before) * max);
      const most = Math.min(before * max, items - (groups - before) * min);
      for (let held = least; held <= most; held++) ends[held + before - 1] += 1 / (most - least + 1);
    }
    ends.forEach((sum, position) => {
      const [row, chance] = [first + position * n, Math.min(1, sum)];
      p.fill((1 - chance) / items, row, row + items)[row + items] = chance;
    });
  }

  override draw(p: Float64Array, random: Random, genes: Float64Array, marks: Uint8Array, row: number): void {
    const { field, first, units, n } = this;
    super.draw(p, random, genes, marks, row);
    if (!field.fit(genes)) return;
    marks.fill(0, row + first, row + first + units);
    for (let position = 0; position < field.genes; position++)
      marks[row + first + position * n + genes[field.gene + position]] = 1;
  }

  override likeliest(p: Float64Array, genes: Float64Array): void {
    super.likeliest(p, genes);
    this.field.fit(genes);
  }
}
