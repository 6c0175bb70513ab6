// What the levels of a chart are: a model's probabilities, or shares among some solutions.
import { formatCount } from '../../src/format/wording.js';
import type { Point } from '../../src/records/events.js';
import type { Rows } from './rows.js';

type Moment = Pick<Point, 'among'>;

export interface Meaning {
  /** The name of a value's level. */
  quantity: string;
  /** The name of a row's level, which may be a position too. */
  measure: string;
  /** What a caption adds where the levels are not all probabilities. */
  note: string;
}

/** "the 40 best solutions found". Without a count, it holds for any. */
export function describeAmong(among: number | undefined, areOfFront: boolean): string {
  const count = among === undefined ? '' : `${formatCount(among)} `;
  if (areOfFront)
    return among === 1 ? 'the one solution of the front' : `${count}solutions spread along the front`;
  return among === 1 ? 'the best solution found' : `the ${count}best solutions found`;
}

/** What holds for all of `moments`. */
export function meaningOf(rows: Rows, moments: Moment[]): Meaning {
  const { quantity, note } = quantityOf(rows, moments);
  const positions = rows.groups.filter(({ first }) => rows.isPosition(first)).length;
  let measure = quantity;
  if (!rows.space) measure = BIT_MEASURES[quantity] ?? quantity;
  else if (positions === rows.groups.length) measure = 'Mean position, first to last';
  else if (positions > 0) measure = `${quantity}, or mean position`;
  return { quantity, measure, note };
}

const BIT_MEASURES: Partial<Record<string, string>> = {
  Probability: 'Probability of 1',
  Share: 'Share of ones',
  'Share of the best': 'Share of the best with 1',
  'Share of the front': 'Share of the front with 1',
};

function quantityOf(rows: Rows, moments: Moment[]): Omit<Meaning, 'measure'> {
  const counts = new Set(moments.map(({ among }) => among));
  const hasModel = counts.delete(undefined);
  if (counts.size === 0)
    return rows.areRecentShares
      ? { quantity: 'Share', note: '; shares among recent strings' }
      : { quantity: 'Probability', note: '' };
  const [only] = counts;
  const shares = `; shares among ${describeAmong(counts.size === 1 ? only : undefined, rows.areOfFront)}`;
  if (rows.areOfFront)
    return { quantity: 'Share of the front', note: shares + (hasModel ? ', once there is one' : '') };
  return hasModel
    ? { quantity: 'Share or probability', note: `${shares}, or probabilities while learning` }
    : { quantity: 'Share of the best', note: shares };
}
