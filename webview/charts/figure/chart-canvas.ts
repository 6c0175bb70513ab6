import type { Theme } from '../../shell/theme.js';
import { createChart, optionsFor, paintPicture } from '../toolkit/drawing.js';
import { DEFAULT_STEPS, Gestures } from './gestures.js';
import type { LineChart, Picture, Position, Reading } from '../toolkit/picture.js';
import { readTimeMarks } from '../toolkit/time-marks.js';

const SELECTION_OPACITY = 0.2;

/** What the text around a canvas needs to know of its latest drawing. */
export interface Painted {
  chart: LineChart;
  caption: string;
  pointed?: { reading: Reading; pointer: Position; byKey: boolean };
}

/** Draws pictures on a canvas, and follows the pointer and the keys on it. */
export class ChartCanvas {
  chart?: LineChart;
  private shown?: { picture: Picture; theme: Theme };
  private readonly gestures: Gestures;
  private byKey = false;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly onPainted: (painted: Painted) => void,
  ) {
    this.gestures = new Gestures(
      canvas,
      () => this.chart && this.shown && { chart: this.chart, picture: this.shown.picture },
      (byKey) => {
        this.byKey = byKey;
        this.chart?.draw();
      },
    );
  }

  /** `sameLayout` promises the axes and datasets of the last picture, which saves laying them out again. */
  show(picture: Picture, theme: Theme, sameLayout: boolean): void {
    this.shown = { picture, theme };
    if (this.chart && sameLayout) return this.chart.draw();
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

  destroy(): void {
    this.chart?.destroy();
    this.chart = undefined;
  }

  private paint(chart: LineChart): void {
    if (!this.shown) return;
    const { picture, theme } = this.shown;
    const { pointer, selectFrom: from, dragFrom } = this.gestures;
    const { ctx } = chart;
    const dragged = pointer && dragFrom && (picture.slide ?? picture.drag)?.(chart, dragFrom, pointer);
    const reading =
      dragged ?? (pointer && chart.isPointInArea(pointer) ? picture.read(chart, pointer) : undefined);
    const step = this.byKey ? chart.chartArea.width / DEFAULT_STEPS : 0;
    if (pointer) reading?.rows.push(...readTimeMarks(chart, picture.x.marks ?? [], pointer.x, step));
    paintPicture(chart, picture, theme, () => {
      reading?.mark(ctx);
      if (!from || !pointer) return;
      ctx.globalAlpha = SELECTION_OPACITY;
      ctx.fillStyle = theme.text;
      ctx.fillRect(from.x, from.y, pointer.x - from.x, pointer.y - from.y);
    });
    const pointed = reading && pointer && { reading, pointer, byKey: this.byKey };
    this.onPainted({ chart, caption: picture.caption(chart), pointed });
  }
}
