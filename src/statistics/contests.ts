import { groups, sum } from 'd3-array';
import type { SweepDesign, TrialOutcome } from '../records/sweep.js';
import { Duels } from './duels.js';
import { holm } from './mann-whitney.js';
import { cellsByContest } from './problems.js';
import { pairCount, SIGNIFICANCE, testedPairs } from './ranks.js';
import type { Contest, Placing, RankTest } from './summary.js';

/** Compares the cells of each problem and size with each other. */
export function rankTests(design: SweepDesign, trials: readonly TrialOutcome[]): RankTest[] {
  return contestsOf(design, new Duels(design, trials)).tests;
}

/** Orders and tests the cells of each problem and size. Every cell has a placing, which repeats its test against the best. */
export function contestsOf(
  design: SweepDesign,
  duels: Duels,
): { contests: Contest[]; tests: RankTest[]; placings: Placing[] } {
  const contests = cellsByContest(design).map((members): Contest => {
    const entered = members.filter((cell) => duels.hasTrials(cell));
    const places = duels.places(entered);
    const rankOf = new Map(entered.map((cell, index) => [cell, places[index]]));
    const cells = entered.toSorted((a, b) => Number(rankOf.get(a)) - Number(rankOf.get(b)));
    const leaders = cells.filter((cell) => rankOf.get(cell) === rankOf.get(cells[0]));
    const best = leaders.length < cells.length && duels.hasFitness(cells[0]) ? leaders : [];
    const { problem, bits } = design.cells[members[0]];
    return { problem, bits, cells, best };
  });
  const tests = groups(contests, ({ problem }) => problem).flatMap(([, ofProblem]) =>
    testsOf(ofProblem, duels),
  );

  const placings = design.cells.map((): Placing => ({ best: false, beaten: false }));
  for (const { best } of contests) for (const cell of best) placings[cell].best = true;
  const firsts = new Set(contests.map(({ best }) => best[0]));
  for (const { cells, adjustedP: versusBest } of tests) {
    const [first, cell] = firsts.has(cells[0]) ? cells : cells.toReversed();
    if (!firsts.has(first)) continue;
    const bestWins = duels.between(first, cell).superiority;
    const beaten = !placings[cell].best && bestWins > 0.5 && versusBest < SIGNIFICANCE;
    Object.assign(placings[cell], { versusBest, bestWins, beaten });
  }
  return { contests, tests, placings };
}

/** The tests of one problem, under one correction, in the order of the sweep's cells. */
function testsOf(contests: Contest[], duels: Duels): RankTest[] {
  const tests = contests
    .flatMap(({ cells }) => testedPairs(cells))
    .map((pair) => pair.sort((a, b) => a - b))
    .sort((a, b) => a[0] - b[0] || a[1] - b[1])
    .map((cells) => ({ cells, ...duels.between(...cells) }));
  const adjusted = holm(
    tests.map(({ p }) => p),
    sum(contests, ({ cells }) => pairCount(cells)),
  );
  return tests.map((test, index) => ({ ...test, adjustedP: adjusted[index] }));
}
