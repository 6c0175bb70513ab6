// The sentence that names a sweep's best, and says how sure that is.
import { greatest, max, sum } from 'd3-array';
import { settingOf, type SweepDesign } from '../records/sweep.js';
import { withoutRounding } from '../statistics/duels.js';
import { cellsByEntry, cellsByProblem, entryName } from '../statistics/problems.js';
import type { CellSummary, Contest, Overall, Placing, SweepSummary } from '../statistics/summary.js';
import { figureOf } from './digits.js';
import { figureName, SIGNIFICANCE, statedP } from './sweep-phrases.js';
import { countOf, formatCount, listOf } from './wording.js';

const LONGEST_NAME = 120;

type Entrant = Placing & { name: string };

/** Undefined where the sweep has nothing to compare. */
export function sweepVerdict(
  design: SweepDesign,
  { cells, contests, overall }: Pick<SweepSummary, 'cells' | 'contests' | 'overall'>,
): string | undefined {
  if (cellsByProblem(design).length > 1) {
    if (cellsByEntry(design).length < 2) return undefined;
    if (!overall) return 'Too few trials have finished to compare over the problems.';
    return withCaveats(design, cells, nothingFound(cells) ?? overallFinding(overall));
  }
  const judged = contests.filter(({ verdict }) => verdict);
  const largest = greatest(judged, ({ cells, bits }) => (cells.length > 1 ? bits : 0));
  if (!largest || judged.length === 1) return largest?.verdict;
  const leaderOf = ({ best }: Contest): string | undefined =>
    best.length > 0 ? entryName(design.cells[best[0]]) : undefined;
  const others = judged.filter((contest) => leaderOf(contest) && leaderOf(contest) !== leaderOf(largest));
  const sizes = listOf(others.map(({ bits }) => formatCount(bits)));
  return `${largest.verdict}${others.length > 0 ? ` At ${sizes} bits another comes first.` : ''}`;
}

/** Undefined for a problem and size with a single cell. */
export function contestVerdict(
  design: SweepDesign,
  all: CellSummary[],
  contest: Contest,
): string | undefined {
  const ofProblem = all.filter(({ problem }) => problem === contest.problem);
  const planned = ofProblem.filter(({ bits }) => bits === contest.bits);
  if (planned.length < 2) return undefined;
  const hasSizes = planned.length < ofProblem.length;
  const cells = contest.cells.map((cell) => ({
    ...all[cell],
    name: (hasSizes ? entryName : settingOf)(design.cells[cell]),
  }));
  const size = hasSizes ? `At ${countOf(contest.bits, 'bit')}: ` : '';
  if (cells.length < 2) return `${size}Too few trials have finished to compare.`;
  return size + withCaveats(design, planned, nothingFound(cells) ?? contestFinding(cells));
}

function nothingFound(cells: CellSummary[]): string | undefined {
  if (cells.every(({ trials, failures }) => failures === trials))
    return 'Every trial failed, so none is best.';
  return cells.every(({ trials, failures, infeasible }) => failures + infeasible === trials)
    ? 'No trial found a feasible solution, so none is best.'
    : undefined;
}

/** `cells` come best first. */
function contestFinding(cells: CellSummary[]): string {
  const [leader] = cells;
  const isTimed = leader.ert !== null;
  const missed = isTimed && cells.every(({ successes }) => successes === 0);
  const note = missed ? ' No trial reached the target.' : '';
  if (!leader.best) return `None of the ${formatCount(cells.length)} is ahead of the others.${note}`;

  const fewest = Math.min(...cells.map(({ trials }) => trials));
  const doubt = `${countOf(fewest, 'trial')} each`;
  const valueOf = ({ meanBest }: CellSummary): number => withoutRounding(meanBest ?? NaN);
  const bySpeed =
    leader.foundAt !== null && cells.some((cell) => !cell.best && valueOf(cell) === valueOf(leader));
  return (
    finding(cells, achievementOf(leader, cells), doubt) +
    (bySpeed ? ' Equal results rank by how soon they were found.' : note)
  );
}

function achievementOf(cell: CellSummary, cells: CellSummary[]): string {
  const { successes, trials, medianEvaluations, foundAt } = cell;
  const median = (count: number): string =>
    `after a median of ${count.toLocaleString('en')} evaluation${count === 1 ? '' : 's'}`;
  if (successes > 0) {
    const when = Number.isFinite(medianEvaluations) ? `, ${median(Number(medianEvaluations))}` : '';
    return `It reached the target in ${formatCount(successes)} of ${countOf(trials, 'trial')}${when}.`;
  }
  const scored = trials - cell.infeasible;
  const over =
    scored < trials
      ? ` over the ${formatCount(scored)} of its ${formatCount(trials)} trials that were feasible`
      : '';
  return `Its mean ${figureName(cell)}${over} is ${figureOf(cell, 'meanBest', cells)[0]}${foundAt === null ? '' : `, found ${median(foundAt)}`}.`;
}

function overallFinding({ problems, entries, test }: Overall): string {
  const [leader] = entries;
  const over = countOf(problems, 'problem');
  if (!leader.best) return `Over ${over}, all ${formatCount(entries.length)} have the same mean rank.`;
  const achievement = `Its mean rank over ${over} is ${leader.meanRank.toFixed(2)}, and it comes first on ${formatCount(leader.wins)}.`;
  if (test.p < SIGNIFICANCE) return finding(entries, achievement, over);
  // Even a clean sweep of two cannot pass the test on a few problems.
  const isClean = entries.length === 2 && leader.meanRank === 1 && 2 ** (1 - problems) >= SIGNIFICANCE;
  const doubt = isClean ? 'are too few to be sure' : 'show no clear difference';
  return `${leadOf(entries)}, but ${over} ${doubt} (${statedP(test.p)}). ${achievement}`;
}

/** `evidence` is what the tests rest on, such as "10 trials each". */
function finding(entrants: Entrant[], achievement: string, evidence: string): string {
  const beaten = entrants.filter(({ beaten }) => beaten);
  const rivals = entrants.filter(({ best, beaten }) => !best && !beaten);
  // Ranks among all and a test between two can disagree.
  const upset = rivals.find(({ versusBest = 1 }) => versusBest < SIGNIFICANCE);
  if (upset)
    return `${leadOf(entrants)} by its mean rank, but loses to ${quoted(upset)} head to head (${statedP(Number(upset.versusBest))}). ${achievement}`;
  const sure = `(${statedP(max(beaten, ({ versusBest }) => versusBest) ?? 1, beaten.length > 1 ? '≤' : '=')})`;
  const rest = beaten.length === 1 ? quoted(beaten[0]) : `the other ${formatCount(beaten.length)}`;
  if (beaten.length === entrants.length - 1)
    return `${quoted(entrants[0])} is best: it beats ${beaten.length > 1 ? 'each of ' : ''}${rest} ${sure}. ${achievement}`;
  if (rivals.length === 0) return `${leadOf(entrants)}, and beats ${rest} ${sure}. ${achievement}`;
  const isClean = rivals.every(({ bestWins }) => bestWins === 1);
  const doubt = `${evidence} ${isClean ? `${evidence.startsWith('1 ') ? 'is' : 'are'} too few to` : 'cannot'} tell it from ${listOf(rivals.map(quoted))}`;
  return `${leadOf(entrants)}, but ${doubt}${beaten.length > 0 ? `; it beats ${rest} ${sure}` : ''}. ${achievement}`;
}

function leadOf(entrants: Entrant[]): string {
  const [first, ...tied] = entrants.filter(({ best }) => best).map(quoted);
  return tied.length > 0 ? `${first} ties for first with ${listOf(tied)}` : `${first} leads`;
}

/** Adds what else a reader needs to weigh a finding about `cells`. */
function withCaveats(design: SweepDesign, cells: CellSummary[], finding: string): string {
  const [done, planned] = [sum(cells, ({ trials }) => trials), cells.length * design.trials];
  const failures = sum(cells, ({ failures }) => failures);
  const lucky = sum(cells, ({ unconfirmed }) => unconfirmed);
  const budgets = new Set(
    cells.map(({ problem, bits, options }) => `${problem} ${bits} ${options.maxEvaluations}`),
  );
  const contests = new Set(cells.map(({ problem, bits }) => `${problem} ${bits}`));
  return [
    finding,
    failures > 0 &&
      failures < done &&
      `Failed trials (${formatCount(failures)} of ${formatCount(done)}) rank last.`,
    lucky > 0 &&
      `The fitness is noisy, and single measurements (${formatCount(lucky)} of ${formatCount(done)}) may be luck.`,
    budgets.size > contests.size && 'The budgets differ.',
    done < planned && `With ${formatCount(done)} of ${countOf(planned, 'trial')} finished, this may change.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function quoted({ name }: Entrant): string {
  const signs = [...name];
  return `“${signs.length > LONGEST_NAME ? `${signs.slice(0, LONGEST_NAME).join('')}…` : name}”`;
}
