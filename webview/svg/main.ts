// The entry of dist/figures.cjs, which draws the views' charts in Node.
import type { FigureBundle, NamedFigure } from '../../src/protocol/charts.js';
import type { Chosen } from '../charts/toolkit/picture.js';
import { sheetOfOne } from '../charts/toolkit/sheet.js';
import { runCharts } from '../run/chart-list.js';
import { sweepCharts } from '../sweep/chart-list.js';
import { helveticaWidth } from './helvetica.js';
import { sheetSvg } from './sheet-svg.js';

/** A chart's height over its width. */
const SHAPE = 0.55;

export const figuresOfRun: FigureBundle['figuresOfRun'] = (state, logTime = false) =>
  runCharts(state, logTime).map((chart) => figureOf(chart.name, chart.choose));

export const figuresOfSweep: FigureBundle['figuresOfSweep'] = (report, choices) =>
  sweepCharts(report, choices).map((chart) => ({
    ...figureOf(chart.kind.name, () => chart),
    menus: chart.menus,
  }));

function figureOf(name: string, choose: () => Chosen): NamedFigure {
  return {
    name,
    svg() {
      const { kind, scene } = choose();
      return sheetSvg(sheetOfOne(kind, scene, SHAPE), helveticaWidth);
    },
  };
}
