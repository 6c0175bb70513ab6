import {
  Chart,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  LogarithmicScale,
  PointElement,
  type ChartOptions,
} from 'chart.js';
import type { Theme } from '../shell/theme.js';
import type { LineChart, Picture } from './picture.js';

Chart.register(LineController, LineElement, PointElement, LinearScale, LogarithmicScale, Legend);

export const FONT_SIZE = 11;
/** The height of the strip above the plot that holds a legend. */
export const LEGEND_HEIGHT = 26;

/** `afterDraw` is called whenever chart.js has drawn a plot that has any room. */
export function createChart(
  canvas: HTMLCanvasElement,
  picture: Picture,
  options: ChartOptions<'line'>,
  afterDraw: (chart: LineChart) => void,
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
  });
}

/** Paints what chart.js does not, and then `overlay`. */
export function paintPicture(chart: LineChart, picture: Picture, overlay?: () => void): void {
  const { ctx, chartArea } = chart;
  ctx.save();
  picture.paintLegend?.(chart);
  ctx.beginPath();
  ctx.rect(chartArea.left, chartArea.top - 1, chartArea.width, chartArea.height + 2);
  ctx.clip();
  picture.paint?.(chart);
  overlay?.();
  ctx.restore();
}

export function optionsFor({ x, y, datasets, footerHeight }: Picture, theme: Theme): ChartOptions<'line'> {
  return {
    animation: false,
    maintainAspectRatio: false,
    parsing: false,
    events: [],
    layout: {
      autoPadding: false,
      padding: ({ chart }) => ({
        top: datasets ? 0 : LEGEND_HEIGHT,
        right: 18,
        bottom: footerHeight?.(chart as LineChart) ?? 0,
      }),
    },
    scales: { x, y },
    plugins: {
      legend: {
        display: datasets !== undefined,
        align: 'end',
        labels: {
          color: theme.mutedText,
          font: fontOf(theme),
          ...(datasets?.every(({ showLine }) => showLine === false)
            ? { usePointStyle: true, boxWidth: 7, boxHeight: 7 }
            : { boxWidth: 16, boxHeight: 0 }),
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
