// What every table of a sweep calls its tests and its measures of drift.
import { max } from 'd3-array';
import { FIXED_WITHIN } from '../statistics/drift.js';
import { describeVolumeIn } from '../statistics/front-scale.js';
import { SIGNIFICANCE } from '../statistics/ranks.js';
import type { CellSummary, DriftStatistic, JointCurves, Overall } from '../statistics/summary.js';
import { countOf, formatNumber } from './wording.js';

export { SIGNIFICANCE };

/** "0.012" or "< 0.001". It is rounded up, but never to the level of significance from below. */
export function formatP(p: number): string {
  if (p < 0.001) return '< 0.001';
  const scale = 10 ** (1 - Math.floor(Math.log10(p)));
  const rounded = Math.ceil(p * scale - 1e-9) / scale;
  return p < SIGNIFICANCE && rounded >= SIGNIFICANCE ? `< ${SIGNIFICANCE}` : formatNumber(rounded, 2);
}

/** "p = 0.012" or "p < 0.001". */
export function statedP(p: number, relation: '=' | '≤' = '='): string {
  const text = formatP(p);
  return text.startsWith('<') ? `p ${text}` : `p ${relation} ${text}`;
}

type Boxed = Pick<CellSummary, 'problem' | 'hypervolumeBox'>;

/** What a trial's one figure is called. */
export function figureName({ hypervolumeBox }: Boxed): 'best' | 'hypervolume' {
  return hypervolumeBox === undefined ? 'best' : 'hypervolume';
}

/** The scale of each problem with several objectives among `cells`. Undefined if there is none. */
export function describeScales(cells: readonly Boxed[]): string | undefined {
  const isOne = cells.every(({ problem }) => problem === cells[0].problem);
  const boxes = new Set(
    cells.flatMap(({ problem, hypervolumeBox: box }) =>
      box === undefined ? [] : isOne ? box : `on ${problem}, ${box}`,
    ),
  );
  return boxes.size > 0 ? describeVolumeIn([...boxes].join('; ')) : undefined;
}

export function describeOverallTest({ problems, test }: Overall): string {
  const name = test.name === 'Friedman' ? 'Friedman’s test' : 'Wilcoxon’s signed-rank test';
  const pairs =
    test.name === 'Friedman'
      ? ' Each is then compared with the best by Wilcoxon’s signed ranks, corrected for all pairs.'
      : '';
  return `${name} over ${countOf(problems, 'problem')} gives ${statedP(test.p)}.${pairs}`;
}

export function describeJointCurves({ problems }: Pick<JointCurves, 'problems'>): string {
  return `the share of 51 levels of fitness that trials have reached, with each of ${countOf(problems, 'problem')} weighing the same`;
}

export function describeArea(curves: JointCurves): string {
  const longest = countOf(curves.evaluations.at(-1) ?? 0, 'evaluation');
  return `ECDF area: ${describeJointCurves(curves)}, as a mean over a log axis from 1 to ${longest}.`;
}

/** A printed sweep gets a table of drift where every cell that has trials records it. */
export function showsDrift(cells: readonly Pick<CellSummary, 'trials' | 'fixedBits'>[]): boolean {
  const started = cells.filter(({ trials }) => trials > 0);
  return started.length > 0 && started.every(({ fixedBits }) => fixedBits !== null);
}

export interface DriftMeasure {
  key: DriftStatistic;
  title: string;
  hint: string;
}

/** The measures that any of `cells` has. */
export function driftMeasures(
  cells: readonly Pick<CellSummary, DriftStatistic | 'disputedBits'>[],
): DriftMeasure[] {
  const disputed = max(cells, ({ disputedBits }) => disputedBits);
  const isSame = cells.every(({ disputedBits = disputed }) => disputedBits === disputed);
  const leftOut = disputed
    ? `, which leaves out ${isSame ? 'the' : 'up to'} ${countOf(disputed, 'bit')} on which those strings disagree`
    : '';
  const value = `a value that no best-scoring string of these trials has${leftOut}`;
  const measures: DriftMeasure[] = [
    {
      key: 'fixedBits',
      title: 'Bits fixed',
      hint: `The mean number of bits that ended within ${FIXED_WITHIN} of a margin`,
    },
    {
      key: 'wrongBits',
      title: 'Fixed against the best',
      hint: `The mean number of bits that ended fixed at ${value}`,
    },
    {
      key: 'everWrongBits',
      title: 'Ever against the best',
      hint: `The mean number of bits that were at some time within ${FIXED_WITHIN} of the margin of ${value}`,
    },
    {
      key: 'fixingTime',
      title: 'Fixing time',
      hint: 'The evaluations after which half of a trial’s fixed bits stayed fixed, as a mean over the trials that have any',
    },
  ];
  return measures.filter(({ key }) => cells.some((cell) => cell[key] !== null));
}
