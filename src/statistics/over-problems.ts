import { group, mean, min } from 'd3-array';
import type { SweepDesign } from '../records/sweep.js';
import type { Duels } from './duels.js';
import { friedman } from './friedman.js';
import { holm } from './mann-whitney.js';
import { cellsByEntry, cellsByProblem, entryName } from './problems.js';
import { pairCount, ranksOf, SIGNIFICANCE, testedPairs } from './ranks.js';
import { signedRanks } from './signed-ranks.js';
import type { Overall, OverallEntry } from './summary.js';

/** For each size of one problem, each entry's cell. */
type Block = number[][];

/** Undefined without two entries, and two problems on which all of them have trials. */
export function overallOf(design: SweepDesign, duels: Duels): Overall | undefined {
  const entries = cellsByEntry(design);
  const blocks = blocksOf(design, duels, entries);
  if (entries.length < 2 || blocks.length < 2) return undefined;

  // The sizes of a problem are no independent evidence, so together they give one ranking.
  const ranks = blocks.map((sizes) => {
    const bySize = sizes.map((cells) => duels.places(cells));
    return ranksOf(entries.map((_, entry) => Number(mean(bySize, (ofSize) => ofSize[entry]))));
  });
  const meanRanks = entries.map((_, entry) => Number(mean(ranks, (ofProblem) => ofProblem[entry])));
  const order = [...entries.keys()].sort((a, b) => meanRanks[a] - meanRanks[b]);
  const leaders = order.filter((entry) => meanRanks[entry] === meanRanks[order[0]]);
  const best = leaders.length < entries.length ? leaders : [];

  const tests = testedPairs(order).map(([a, b]) =>
    signedRanks(blocks.map((sizes) => edgeOf(duels, sizes, a, b))),
  );
  const adjusted = holm(
    tests.map(({ p }) => p),
    pairCount(order),
  );
  const test: Overall['test'] =
    entries.length === 2
      ? { name: 'Wilcoxon', p: tests[0].p, method: tests[0].method }
      : { name: 'Friedman', ...friedman(ranks) };

  const firstRanks = ranks.map((ofProblem) => min(ofProblem));
  const middle = (entries.length + 1) / 2;
  return {
    problems: blocks.length,
    test,
    entries: order.map((entry, place): OverallEntry => {
      const isBest = best.includes(entry);
      const versusBest = place > 0 && best.length > 0 ? adjusted[place - 1] : undefined;
      return {
        name: entryName(design.cells[entries[entry][0]]),
        cells: entries[entry],
        meanRank: meanRanks[entry],
        wins: ranks.filter(
          (ofProblem, at) => ofProblem[entry] === firstRanks[at] && ofProblem[entry] < middle,
        ).length,
        best: isBest,
        versusBest,
        beaten: !isBest && Math.max(test.p, versusBest ?? 1) < SIGNIFICANCE && tests[place - 1].lead > 0,
      };
    }),
  };
}

function blocksOf(design: SweepDesign, duels: Duels, entries: number[][]): Block[] {
  const entryOf = new Map(entries.flatMap((cells, entry) => cells.map((cell) => [cell, entry])));
  return cellsByProblem(design)
    .map((members) =>
      [...group(members, (cell) => design.cells[cell].bits).values()]
        .filter((cells) => cells.every((cell) => duels.hasTrials(cell)))
        .map((cells) => new Map(cells.map((cell) => [entryOf.get(cell), cell])))
        .filter((cellOf) => cellOf.size === entries.length)
        .map((cellOf) => entries.map((_, entry) => Number(cellOf.get(entry)))),
    )
    .filter((sizes) => sizes.length > 0);
}

/** How much more than half of their pairs of trials `a` wins, which has one scale on every problem. Rounded, so that equal edges tie. */
function edgeOf(duels: Duels, sizes: Block, a: number, b: number): number {
  const superiority = Number(mean(sizes, (cells) => duels.between(cells[a], cells[b]).superiority));
  return Number((superiority - 0.5).toFixed(12));
}
