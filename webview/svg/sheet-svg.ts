import { BasicPlatform } from 'chart.js';
import { printPlot } from '../charts/toolkit/drawing.js';
import { composeSheet, type Sheet } from '../charts/toolkit/sheet.js';
import { addElement, createSvg, setAttributes, textOf } from './elements.js';
import { SvgContext, type Ruler } from './svg-context.js';

/** The text of an SVG file of `sheet`. It needs no page and no canvas. */
export function sheetSvg(sheet: Sheet, ruler: Ruler): string {
  const root = createSvg();
  addElement(root, 'title', {}, sheet.heading?.title ?? sheet.rows[0][0].title);
  const paper = new SvgContext(addElement(root, 'g'), ruler) as unknown as CanvasRenderingContext2D;
  const composed = composeSheet(sheet, paper, (picture, width, height) => {
    const group = addElement(root, 'g');
    const canvas = { width, height, getContext: (): SvgContext => context };
    const context = new SvgContext(group, ruler, canvas);
    const chart = printPlot(canvas as unknown as HTMLCanvasElement, picture, {
      platform: BasicPlatform,
      // With this, chart.js traces a line on the context, and not in a `Path2D`, which cannot be read.
      options: { datasets: { line: { segment: {} } } },
    });
    const caption = picture.caption(chart);
    // Destroying a chart clears its canvas.
    context.close();
    chart.destroy();
    return {
      caption,
      paint: (left, top) => setAttributes(group, { transform: `translate(${left} ${top})` }),
    };
  });
  composed.paint();
  const { width, height } = composed;
  setAttributes(root, { width, height, viewBox: `0 0 ${width} ${height}` });
  return textOf(root);
}
