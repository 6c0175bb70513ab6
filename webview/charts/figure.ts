import './figure.css';
import {
  Chart,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  type ChartDataset,
  type ChartOptions,
} from 'chart.js';
import { element, setText } from '../shell/dom.js';
import type { Theme } from '../shell/theme.js';
import { Readout, type Position } from './readout.js';

Chart.register(LineController, LineElement, PointElement, LinearScale, Legend);

export const FONT_SIZE = 11;
/** The height of the strip above the plot that holds a legend. */
export const LEGEND_HEIGHT = 26;

export type LineChart = Chart<'line', Position[]>;
export type LineDataset = ChartDataset<'line', Position[]>;
export type Axis = NonNullable<NonNullable<ChartOptions<'line'>['scales']>[string]>;

/** What lies under the pointer. */
export interface Reading {
  title: string;
  rows: [name: string, value: string][];
  /** Points it out on the chart. */
  mark(context: CanvasRenderingContext2D): void;
}

/** One chart at one moment. The functions are called once the axes are laid out. */
export interface Picture {
  x: Axis;
  y: Axis;
  /** Drawn by chart.js, with a legend of the labelled ones. */
  datasets?: LineDataset[];
  /** Draws what would be too slow as datasets; it is clipped to the plot. */
  paint?(chart: LineChart): void;
  /** Draws in the strip above the plot. */
  paintLegend?(chart: LineChart): void;
  caption(chart: LineChart): string;
  read(chart: LineChart, pointer: Position): Reading | undefined;
}

export interface FigureKind<Scene> {
  /** The canvas's `data-test` attribute. */
  name: string;
  title: string;
  picture(scene: Scene, theme: Theme): Picture;
}

/** A titled chart with a hover readout. It holds no data of its own: each `show` replaces the picture. */
export class Figure<Scene> {
  readonly element: HTMLElement;
  private readonly canvas: HTMLCanvasElement;
  private readonly caption = element('span', { class: 'muted' });
  private readonly readout = new Readout();
  private chart?: LineChart;
  private picture?: Picture;
  private pointer?: Position;

  constructor(private readonly kind: FigureKind<Scene>) {
    this.canvas = element('canvas', { 'data-test': kind.name, role: 'img', 'aria-label': kind.title });
    this.canvas.addEventListener('pointermove', ({ offsetX: x, offsetY: y }) => this.pointAt({ x, y }));
    this.canvas.addEventListener('pointerleave', () => this.pointAt(undefined));
    this.element = element(
      'figure',
      { class: `figure ${kind.name}` },
      element('figcaption', {}, element('h2', {}, kind.title), this.caption),
      element('div', { class: 'plot' }, this.canvas, this.readout.element),
    );
  }

  show(scene: Scene, theme: Theme): void {
    this.picture = this.kind.picture(scene, theme);
    const options = optionsFor(this.picture, theme);
    const datasets = this.picture.datasets ?? [];
    if (!this.chart) {
      const plugins = [{ id: 'picture', afterDraw: (chart: LineChart) => this.paint(chart) }];
      this.chart = new Chart(this.canvas, { type: 'line', data: { datasets }, options, plugins });
      return;
    }
    // chart.js keeps a dataset's elements only while it is the same object.
    const held = this.chart.data.datasets;
    this.chart.data.datasets = datasets.map((dataset, i) => Object.assign(held[i] ?? {}, dataset));
    this.chart.options = options;
    this.chart.update();
  }

  private pointAt(pointer: Position | undefined): void {
    this.pointer = pointer;
    this.chart?.draw();
  }

  private paint(chart: LineChart): void {
    const { picture, pointer } = this;
    const { ctx, chartArea } = chart;
    if (!picture || chartArea.width < 1 || chartArea.height < 1) return;
    const reading = pointer && chart.isPointInArea(pointer) ? picture.read(chart, pointer) : undefined;
    ctx.save();
    picture.paintLegend?.(chart);
    ctx.beginPath();
    ctx.rect(chartArea.left, chartArea.top - 1, chartArea.width, chartArea.height + 2);
    ctx.clip();
    picture.paint?.(chart);
    reading?.mark(ctx);
    ctx.restore();
    setText(this.caption, picture.caption(chart));
    if (reading && pointer) this.readout.show(reading, pointer, chart);
    else this.readout.hide();
  }
}

function optionsFor({ x, y, datasets }: Picture, theme: Theme): ChartOptions<'line'> {
  return {
    animation: false,
    maintainAspectRatio: false,
    parsing: false,
    events: [],
    layout: { autoPadding: false, padding: { top: datasets ? 0 : LEGEND_HEIGHT, right: 18 } },
    scales: { x, y },
    plugins: {
      legend: {
        display: datasets !== undefined,
        align: 'end',
        labels: {
          color: theme.mutedText,
          font: fontOf(theme),
          boxWidth: 16,
          boxHeight: 0,
          padding: (LEGEND_HEIGHT - FONT_SIZE) / 2,
          filter: ({ text }) => Boolean(text),
        },
      },
    },
  };
}

export function fontOf(theme: Theme): { family: string; size: number } {
  return { family: theme.fontFamily, size: FONT_SIZE };
}
