import { greatest, group } from 'd3-array';
import type { OrderingExtent } from '../../../space/extent.js';
import type { Step } from '../../../space/moves/move.js';
import type { SearchSpace } from '../../../space/search-space.js';

/** Each step costs a pass over the items, and more of them take too long to weigh. */
const MOST_ITEMS = 1000;

/** Items in groups, however the user wrote them: as a partition, or as a list that names a group for each item. */
export class Grouping {
  /** Each item's group, where `assign` last looked. */
  readonly groupOf: Int32Array;
  readonly #order: Int32Array;

  private constructor(
    private readonly gene: number,
    genes: number,
    readonly groups: number,
    /** Only for an ordering in groups. It is the last level. */
    private readonly separator?: number,
  ) {
    this.#order = new Int32Array(genes);
    this.groupOf = separator === undefined ? this.#order : new Int32Array(separator);
  }

  /** The largest one, if there is any. */
  static of({ fields }: SearchSpace): Grouping | undefined {
    const found = [...group(fields, ({ scale }) => scale).values()].flatMap((alike) => {
      const [first] = alike;
      const { gene, genes, scale } = first;
      const { separator, counts } = first as Partial<OrderingExtent>;
      if (separator !== undefined && counts) return [[gene, genes, counts[separator] + 1, separator]];
      if (first.isGrouping) return [[gene, genes, scale.count]];
      const isList = first.isScalar && alike.at(-1)?.gene === gene + alike.length - 1;
      return isList && scale.count > 2 && scale.count <= alike.length
        ? [[gene, alike.length, scale.count]]
        : [];
    });
    const largest = greatest(found, ([, genes]) => genes);
    return largest && largest[1] <= MOST_ITEMS
      ? new Grouping(largest[0], largest[1], largest[2], largest[3])
      : undefined;
  }

  /** Fills `groupOf` for those genes, after a step that is spelt out. */
  assign(genes: Float64Array, step?: Step): void {
    const { gene, separator, groupOf } = this;
    const order = this.#order;
    for (let k = 0; k < order.length; k++) order[k] = genes[gene + k];
    for (let k = 0; step && k < step.count; k++) {
      const place = step.genes[k] - gene;
      if (place >= 0 && place < order.length) order[place] = step.values[k];
    }
    if (separator === undefined) return;
    for (let k = 0, current = 0; k < order.length; k++)
      if (order[k] === separator) current++;
      else groupOf[order[k]] = current;
  }
}
