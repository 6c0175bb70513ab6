import type { Chart, ChartDataset, ChartOptions } from 'chart.js';
import type { Table } from '../../../src/protocol/charts.js';
import type { Point } from '../../../src/records/events.js';
import type { Range } from '../../plot/range.js';
import type { Theme } from '../../shell/theme.js';

/** In CSS pixels from the top left of the canvas. */
export interface Position {
  x: number;
  y: number;
}

export type { Table };
export type LineChart = Chart<'line', Position[]>;
export type LineDataset = ChartDataset<'line', Position[]>;
export type Axis = NonNullable<NonNullable<ChartOptions<'line'>['scales']>[string]>;
export type AxisName = 'x' | 'y';

/** What lies under the pointer. */
export interface Reading {
  title: string;
  rows: [name: string, value: string][];
  /** The moment of a run that it describes, on a chart over time. */
  moment?: Point;
  /** Highlights the point that is read. */
  mark(context: CanvasRenderingContext2D): void;
}

export interface Slide extends Reading {
  drop(): void;
}

export interface Drag extends Slide {
  /** The height of what is dragged, from which the keys move it. */
  grip: number;
}

/** A legend's entry: a sample of this width, then the name. Without a sample it is a heading. */
export interface LegendEntry {
  name: string;
  width?: number;
  paint?(context: CanvasRenderingContext2D, left: number, middle: number): void;
}

/** A labelled line across the plot, at a number of evaluations. */
export interface TimeMark {
  at: number;
  label: string;
}

/** One chart at one moment. The functions that take a chart are called once its axes are laid out. */
export interface Picture {
  x: Axis & { marks?: TimeMark[] };
  y: Axis;
  /** Drawn by chart.js, with a legend of the labelled ones. */
  datasets?: LineDataset[];
  /** The legend to what `paint` draws. */
  legend?: LegendEntry[];
  /** Draws what would be too slow as datasets; it is clipped to the plot. */
  paint?(chart: LineChart): void;
  /** The room to leave below the horizontal axis. It is asked before the axes are laid out. */
  footerHeight?: (chart: LineChart) => number;
  /** The least height that the whole chart needs on paper, at this width. */
  printHeight?: (width: number) => number;
  /** Draws around the plot. */
  paintAround?(chart: LineChart): void;
  caption(chart: LineChart): string;
  read(chart: LineChart, pointer: Position): Reading | undefined;
  /** The data, for the table and the CSV file. It is called only on request. */
  table(): Table;
  /** A click in the plot, or Enter. */
  click?(chart: LineChart, pointer: Position): void;
  /** Selects what a drag with Shift held covers. */
  select?(chart: LineChart, from: Position, to: Position): void;
  /** Takes an upright drag, in place of panning. Its reading says what letting go at `to` would do. */
  drag?: (chart: LineChart, from: Position, to: Position) => Drag;
  /** The same for a drag in any direction, which may begin on an axis. */
  slide?: (chart: LineChart, from: Position, to: Position) => Slide;
  /** Takes a key before anything else does, and returns where the pointer goes. Undefined leaves the key alone. */
  key?(chart: LineChart, key: string, pointer: Position): Position | undefined;
  /** How many presses of an arrow key cross the plot, where that should match its cells. */
  steps?: Partial<Record<AxisName, number>>;
  /** The axes that zoom and pan. Each is told the range that the user asks for, or undefined for all of it. */
  zoom?: Partial<Record<AxisName, (range: Range | undefined) => void>>;
}

export interface FigureKind<Scene> {
  /** The canvas's `data-test` attribute. Its actions add `-table`, `-png`, `-svg` and `-csv`. */
  name: string;
  title: string;
  /** Stands in for `title` in exports, which lack the headings around the chart. */
  exportTitle?: string;
  /** Tells a screen reader what the keys do, if they do more than read values. */
  keys?: string;
  /** Also called with the print theme, for an export. */
  picture(scene: Scene, theme: Theme): Picture;
}

/** A kind of chart with a scene that it can draw. */
export interface Chosen {
  kind: FigureKind<unknown>;
  scene: unknown;
}
