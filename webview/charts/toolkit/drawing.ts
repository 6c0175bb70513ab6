import {
  Chart,
  LinearScale,
  LineController,
  LineElement,
  LogarithmicScale,
  PointElement,
  type ChartConfiguration,
  type ChartOptions,
} from 'chart.js';
import { PRINT_THEME, type Theme } from '../../shell/theme.js';
import { legendHeight, legendOf, paintLegend, RIGHT_PADDING } from './legend.js';
import type { LineChart, Picture } from './picture.js';
import { PRINT_SCALE } from './sheet.js';
import { paintTimeMarks } from './time-marks.js';

Chart.register(LineController, LineElement, PointElement, LinearScale, LogarithmicScale);

/** Between the legend and the plot, where selected bits are marked. */
const UNDER_LEGEND = 11;

type Settings = Pick<ChartConfiguration<'line'>, 'options' | 'platform'>;

/** `afterDraw` is called whenever chart.js has drawn a plot that has any room. */
export function createChart(
  canvas: HTMLCanvasElement,
  picture: Picture,
  options: ChartOptions<'line'>,
  afterDraw: (chart: LineChart) => void,
  platform?: Settings['platform'],
): LineChart {
  const plugin = {
    id: 'picture',
    afterDraw(chart: LineChart): void {
      if (chart.chartArea.width >= 1 && chart.chartArea.height >= 1) afterDraw(chart);
    },
  };
  return new Chart(canvas, {
    type: 'line',
    data: { datasets: picture.datasets ?? [] },
    options,
    plugins: [plugin],
    platform,
  });
}

/** Draws `picture` for paper, at the size that `canvas` has. */
export function printPlot(
  canvas: HTMLCanvasElement,
  picture: Picture,
  { options, platform }: Settings = {},
): LineChart {
  return createChart(
    canvas,
    picture,
    { ...optionsFor(picture, PRINT_THEME), responsive: false, devicePixelRatio: PRINT_SCALE, ...options },
    (chart) => paintPicture(chart, picture, PRINT_THEME),
    platform,
  );
}

/** Paints what chart.js does not, and then `overlay`. */
export function paintPicture(chart: LineChart, picture: Picture, theme: Theme, overlay?: () => void): void {
  const { ctx, chartArea } = chart;
  ctx.save();
  paintLegend(chart, legendOf(picture), theme);
  picture.paintAround?.(chart);
  ctx.beginPath();
  ctx.rect(chartArea.left, chartArea.top - 1, chartArea.width, chartArea.height + 2);
  ctx.clip();
  picture.paint?.(chart);
  if (picture.x.marks?.length) paintTimeMarks(chart, picture.x.marks, theme);
  overlay?.();
  ctx.restore();
}

export function optionsFor(picture: Picture, theme: Theme): ChartOptions<'line'> {
  const { x, y, footerHeight } = picture;
  const legend = legendOf(picture);
  const hasHeader = legend.length > 0 || picture.paintAround !== undefined;
  return {
    animation: false,
    maintainAspectRatio: false,
    parsing: false,
    events: [],
    layout: {
      autoPadding: false,
      padding: ({ chart }) => ({
        top: hasHeader ? legendHeight(chart as LineChart, legend, theme) + UNDER_LEGEND : 0,
        right: RIGHT_PADDING,
        bottom: footerHeight?.(chart as LineChart) ?? 0,
      }),
    },
    scales: { x, y },
  };
}
