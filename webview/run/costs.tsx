import type { VNode } from 'preact';
import type { PartCost } from '../../src/analysis/reports.js';
import { formatCount } from '../../src/format/wording.js';
import { groupByCost, listCosts } from '../plot/costs.js';

/** What changing one part of the answer does. Each line names the first `most` of its members. */
export function Costs({ parts, most }: { parts: PartCost[]; most: number }): VNode {
  return (
    <>
      {groupByCost(parts).map(({ kind, heading, members }) => (
        <p data-test={`cost-${kind}`}>
          <b>
            {heading} ({formatCount(members.length)})
          </b>{' '}
          {listCosts(members.slice(0, most))}
          {members.length > most && ', …'}
        </p>
      ))}
    </>
  );
}
