// Pictures for white paper, made in a page.
import { sheetSvg } from '../../svg/sheet-svg.js';
import { printPlot } from '../toolkit/drawing.js';
import type { LineChart } from '../toolkit/picture.js';
import { composeSheet, PRINT_SCALE, type Sheet } from '../toolkit/sheet.js';

export function printSvg(sheet: Sheet): string {
  const context = document.createElement('canvas').getContext('2d') as CanvasRenderingContext2D;
  return sheetSvg(sheet, (text, font) => Object.assign(context, { font }).measureText(text).width);
}

/** In base 64. */
export function printPng(sheet: Sheet): string {
  const paper = document.createElement('canvas');
  const context = paper.getContext('2d') as CanvasRenderingContext2D;
  const charts: LineChart[] = [];
  const composed = composeSheet(sheet, context, (picture, width, height) => {
    const plot = Object.assign(document.createElement('canvas'), { width, height });
    const chart = printPlot(plot, picture);
    charts.push(chart);
    return {
      caption: picture.caption(chart),
      paint: (left, top) => context.drawImage(plot, left, top, width, height),
    };
  });
  paper.width = PRINT_SCALE * composed.width;
  paper.height = PRINT_SCALE * composed.height;
  context.scale(PRINT_SCALE, PRINT_SCALE);
  composed.paint();
  for (const chart of charts) chart.destroy();
  return paper.toDataURL('image/png').split(',')[1];
}
