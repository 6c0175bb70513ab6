import { formatNumber } from '../../src/format/wording.js';
import type { Objective } from '../../src/space/objectives.js';

export function boundOf({ goal }: Objective): string {
  return goal === 'maximize' ? 'at least' : 'at most';
}

/** Such as "cost at most 500". */
export function describeLimit(objective: Objective, limit: number): string {
  return `${objective.name} ${boundOf(objective)} ${formatNumber(limit, 15)}`;
}
