import type { RoutesExtent } from '../extent.js';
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
