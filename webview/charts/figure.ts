import './figure.css';
import { quietButton } from '../shell/buttons.js';
import { element, setText } from '../shell/dom.js';
import type { Theme } from '../shell/theme.js';
import { DataTable } from './data-table.js';
import { createChart, optionsFor, paintPicture } from './drawing.js';
import { exportChart, offerExport, type Exportable } from './exports.js';
import { Gestures } from './gestures.js';
import type { FigureKind, LineChart, Picture, Table } from './picture.js';
import { printChart } from './print.js';
import { Readout } from './readout.js';

const SWEEP_OPACITY = 0.2;

/** A titled chart with a readout, a table and exports. It holds no data of its own: each `show` replaces the picture. */
export class Figure<Scene> {
  readonly element: HTMLElement;
  private readonly canvas: HTMLCanvasElement;
  private readonly caption = element('span', { class: 'muted' });
  private readonly readout = new Readout();
  private readonly data: DataTable;
  private readonly gestures: Gestures;
  private readonly cursor = element('div', { class: 'cursor', hidden: '' });
  private cursorAt?: number;
  private chart?: LineChart;
  private shown?: { scene: Scene; theme: Theme; picture: Picture };

  constructor(private readonly kind: FigureKind<Scene>) {
    const { name, title } = kind;
    this.canvas = element('canvas', {
      'data-test': name,
      tabindex: '0',
      // This role makes a screen reader pass the arrow keys on.
      role: 'application',
      'aria-roledescription': 'chart',
      'aria-label': `${title}. Arrow keys read values.`,
    });
    this.data = new DataTable(title, `${name}-data`);
    this.gestures = new Gestures(
      this.canvas,
      () => this.chart && this.shown && { chart: this.chart, picture: this.shown.picture },
      (byKey) => {
        this.readout.element.ariaLive = byKey ? 'polite' : 'off';
        this.chart?.draw();
      },
    );
    const exportable: Exportable = { title, png: () => this.png(), table: () => this.table() };
    const toggle = quietButton('Table', `${name}-table`, 'Show the data in place of the chart', () => {
      this.data.element.hidden = !this.data.element.hidden;
      toggle.ariaPressed = String(!this.data.element.hidden);
      this.showTable();
    });
    toggle.ariaPressed = 'false';
    const actions = element(
      'div',
      { class: 'actions', role: 'group', 'aria-label': title },
      toggle,
      quietButton('PNG', `${name}-png`, 'Save the chart for print', () => exportChart(exportable, 'png')),
      quietButton('CSV', `${name}-csv`, 'Save the data', () => exportChart(exportable, 'csv')),
    );
    this.element = element(
      'figure',
      { class: `figure ${name}` },
      element('figcaption', {}, element('h2', {}, title), actions, this.caption),
      element('div', { class: 'plot' }, this.canvas, this.cursor, this.readout.element, this.data.element),
    );
    offerExport(this.element, exportable);
  }

  show(scene: Scene, theme: Theme): void {
    const picture = this.kind.picture(scene, theme);
    this.shown = { scene, theme, picture };
    this.showTable();
    const options = optionsFor(picture, theme);
    if (!this.chart) {
      this.chart = createChart(this.canvas, picture, options, (chart) => this.paint(chart));
      return;
    }
    // chart.js keeps a dataset's elements only while it is the same object.
    const held = this.chart.data.datasets;
    this.chart.data.datasets = (picture.datasets ?? []).map((dataset, i) =>
      held.at(i)?.label === dataset.label ? Object.assign(held[i] ?? {}, dataset) : dataset,
    );
    this.chart.options = options;
    this.chart.update();
  }

  /** Like `show`, for a scene that changes neither the axes nor the datasets. It skips the layout. */
  repaint(scene: Scene, theme: Theme): void {
    if (!this.chart) return this.show(scene, theme);
    this.shown = { scene, theme, picture: this.kind.picture(scene, theme) };
    this.showTable();
    this.chart.draw();
  }

  /** Draws a line at a value of the horizontal axis, without drawing the chart again. */
  showCursor(at: number | undefined): void {
    const { chart, cursor } = this;
    this.cursorAt = at;
    cursor.hidden = !chart || at === undefined || at < chart.scales.x.min || at > chart.scales.x.max;
    if (!chart || at === undefined) return;
    cursor.style.translate = `${chart.scales.x.getPixelForValue(at)}px ${chart.chartArea.top}px`;
    cursor.style.height = `${chart.chartArea.height}px`;
  }

  private table(): Table {
    return this.shown?.picture.table() ?? { columns: [], rows: [] };
  }

  private png(): string {
    const { chart, shown } = this;
    return chart && shown ? printChart(this.kind, shown.scene, chart.height / chart.width) : '';
  }

  private showTable(): void {
    if (!this.data.element.hidden) this.data.show(this.table());
  }

  private paint(chart: LineChart): void {
    if (!this.shown) return;
    const { picture, theme } = this.shown;
    const { pointer, sweepFrom } = this.gestures;
    const { ctx } = chart;
    const reading = pointer && chart.isPointInArea(pointer) ? picture.read(chart, pointer) : undefined;
    paintPicture(chart, picture, theme, () => {
      reading?.mark(ctx);
      if (!sweepFrom || !pointer) return;
      ctx.globalAlpha = SWEEP_OPACITY;
      ctx.fillStyle = theme.text;
      ctx.fillRect(sweepFrom.x, sweepFrom.y, pointer.x - sweepFrom.x, pointer.y - sweepFrom.y);
    });
    this.showCursor(this.cursorAt);
    setText(this.caption, picture.caption(chart));
    if (reading && pointer) this.readout.show(reading, pointer, chart);
    else this.readout.hide();
  }
}
