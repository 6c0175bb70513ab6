import type { ChartFormat, Table } from '../../../src/protocol/charts.js';
import { connectCharts } from '../../shell/host.js';
import { printPng, printSvg } from './print.js';
import type { Sheet } from '../toolkit/sheet.js';

export interface Exportable {
  title: string;
  sheet(): Sheet;
  table(): Table;
}

const charts = new WeakMap<Element, Exportable>();

const send = connectCharts((request) => {
  const shown = [...document.querySelectorAll('[data-exports]')]
    .filter((figure) => figure.checkVisibility())
    .flatMap((figure) => charts.get(figure) ?? []);
  if (request.type === 'list') send({ type: 'list', titles: shown.map(({ title }) => title) });
  else if (request.index < shown.length) exportChart(shown[request.index], request.format);
});

/** Lets the Export command find `chart` while `figure` is on the page. */
export function offerExport(figure: HTMLElement, chart: Exportable): void {
  figure.toggleAttribute('data-exports', true);
  charts.set(figure, chart);
}

export function exportTable(title: string, table: Table): void {
  send({ type: 'csv', title, table });
}

export function exportSvg(title: string, text: string): void {
  send({ type: 'svg', title, text });
}

/** Hands the chart to the host, which asks where to save it. */
export function exportChart(chart: Exportable, format: ChartFormat): void {
  const { title } = chart;
  if (format === 'png') send({ type: 'png', title, base64: printPng(chart.sheet()) });
  else if (format === 'svg') exportSvg(title, printSvg(chart.sheet()));
  else exportTable(title, chart.table());
}
