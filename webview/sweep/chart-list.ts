import type { Overview, SweepReport } from '../../src/protocol/sweep.js';
import type { FigureKind } from '../charts/toolkit/picture.js';
import { convergence, levels, runtimes, volumes } from './curves.js';
import { dimensionsOf } from './dimensions.js';
import { gridMap } from './grid-map.js';
import { driftOf, ERT } from './measures.js';
import { hasTarget } from './model.js';
import { jointLevels, jointRuntimes, meanRanks } from './overview-charts.js';
import { type Menu, sliceOf } from './slice.js';
import { fixingTime, scaling, wrongBits } from './trend.js';

const AGAINST = 'Against';
/** A curve that settles within this share of a linear axis is hard to see on it. */
const SQUEEZED = 0.1;

export interface SweepChart {
  kind: FigureKind<unknown>;
  scene: unknown;
  /** What a page lets the user choose for this chart. */
  menus?: Menu[];
}

export interface ChartChoices {
  logTime?: boolean;
  /** By the label of a menu. */
  picks?: Record<string, string>;
}

function chartOf<Scene>(kind: FigureKind<Scene>, scene: Scene, menus?: Menu[]): SweepChart {
  return { kind, scene, menus };
}

/** The charts that apply to a report, the main one first. The view and `pbil export` both draw these. */
export function sweepCharts(report: SweepReport, choices?: ChartChoices): SweepChart[] {
  const { focus, acceptedChanges, scales } = report;
  const opening = focus.problem === undefined ? '' : `${focus.problem}: `;
  const mark = acceptedChanges ? ' (includes trials from before accepted changes)' : '';
  const ending = scales ? `${mark}. ${scales}` : mark;
  return chartsOf(report, choices).map((chart) => ({
    ...chart,
    kind: { ...chart.kind, exportTitle: opening + (chart.kind.exportTitle ?? chart.kind.title) + ending },
  }));
}

function chartsOf(
  report: SweepReport,
  { logTime = suitsLogTime(report), picks = {} }: ChartChoices = {},
): SweepChart[] {
  if (report.overview) return overviewCharts(report.overview, logTime);
  const { cells } = report;
  const curves = report.curves.filter(({ cell }) => cells[cell].trials > 0);
  const scene = { report: { ...report, curves }, logTime };
  const hasCurves = curves.length > 0;
  const dimensions = dimensionsOf(cells);
  const sizes = dimensions.find(({ name }) => name === 'bits');
  const slice = dimensions.length > 1 && sliceOf(cells, picks);
  return [
    hasCurves && chartOf(report.scales ? volumes : convergence, scene),
    curves.some(({ reached }) => reached) && chartOf(runtimes, scene),
    hasCurves && chartOf(levels, scene),
    hasCurves && hasTarget(cells) && sizes && chartOf(scaling, { report, along: sizes, measure: ERT }),
    slice && chartOf(gridMap, slice.scene, slice.menus),
    ...driftCharts(report, picks),
  ].filter((chart) => !!chart);
}

export function suitsLogTime({ overview, curves }: SweepReport): boolean {
  const longest = Math.max(...curves.map(({ evaluations }) => evaluations.at(-1) ?? 0));
  const isSqueezed = ({ evaluations, median }: SweepReport['curves'][number]): boolean =>
    evaluations[median.indexOf(median.at(-1) ?? NaN)] < SQUEEZED * longest;
  return overview !== undefined || curves.some(isSqueezed);
}

function overviewCharts({ overall, joint }: Overview, logTime: boolean): SweepChart[] {
  const scene = joint?.entries.length ? { joint, overall, logTime } : undefined;
  return [
    scene && chartOf(jointLevels, scene),
    scene && scene.joint.problemsWithTarget > 0 && chartOf(jointRuntimes, scene),
    overall && chartOf(meanRanks, overall),
  ].filter((chart) => !!chart);
}

/** Against a key of the grid: at first the one with the most values, and the size only if nothing else varies. */
function driftCharts(report: SweepReport, picks: Record<string, string>): SweepChart[] {
  const keys = dimensionsOf(report.cells)
    .filter(({ name }) => report.cells.some(({ point }) => name in point))
    .sort(
      (a, b) => Number(a.name === 'bits') - Number(b.name === 'bits') || b.values.length - a.values.length,
    );
  const along = keys.find(({ name }) => name === picks[AGAINST]) ?? keys.at(0);
  if (!along) return [];
  const menus =
    keys.length > 1 ? [{ label: AGAINST, values: keys.map(({ name }) => name), value: along.name }] : [];
  const measures = driftOf(report.cells);
  return Object.entries({ wrongBits, fixingTime }).flatMap(([key, kind]) => {
    const measure = measures.find((each) => each.key === key);
    return measure ? chartOf(kind, { report, along, measure }, menus) : [];
  });
}
