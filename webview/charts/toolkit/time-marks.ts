import { groups } from 'd3-array';
import { describeChanges } from '../../../src/format/steering.js';
import { without } from '../../../src/records/without.js';
import type { Theme } from '../../shell/theme.js';
import type { LineChart, Reading, TimeMark } from './picture.js';
import type { RunScene } from './scene.js';
import { fitText, setFont } from './text.js';

const LABEL = { height: 15, padding: 3, rows: 3, widest: 190, tip: 6 };
/** The pointer reads a mark from this many pixels away. */
const REACH = 8;

/** One for each moment at which the run was steered. An option that was changed twice there shows its later value. */
export function marksOf({ steering, start }: Pick<RunScene, 'steering' | 'start'>): TimeMark[] {
  return groups(steering, ({ evaluations }) => evaluations).map(([at, events]) => {
    const options = Object.assign({}, ...events.map(({ changes }) => without(changes, ['probabilities'])));
    const placings = events.map(({ changes: { probabilities } }) => ({ probabilities }));
    const phrases = [options, ...placings].map((changes) => describeChanges(changes, start));
    return { at, label: phrases.filter(Boolean).join('; ') };
  });
}

/** A dashed line for each mark. Where their labels crowd, the later marks keep theirs. */
export function paintTimeMarks({ ctx, chartArea, scales }: LineChart, marks: TimeMark[], theme: Theme): void {
  const { left, right, top, height } = chartArea;
  const shown = marks
    .filter(({ at }) => at >= scales.x.min && at <= scales.x.max)
    .map(({ at, label }) => ({ x: Math.min(right - 1, Math.round(scales.x.getPixelForValue(at))), label }));
  ctx.save();
  for (const x of new Set(shown.map((mark) => mark.x))) {
    // Dashes of both colours show on any heat map.
    ctx.fillStyle = theme.background;
    ctx.fillRect(x - 1, top, 2, height);
    ctx.fillStyle = theme.text;
    for (let y = 0; y < height; y += 8) ctx.fillRect(x - 1, top + y, 2, 5);
  }
  setFont(ctx, theme, 600);
  ctx.textAlign = 'left';
  ctx.textBaseline = 'middle';
  const freeUpTo = new Array<number>(LABEL.rows).fill(Infinity);
  for (const { x, label } of shown.reverse()) {
    const text = fitText(ctx, label, Math.min(LABEL.widest, chartArea.width / 2));
    const width = ctx.measureText(text).width + 2 * LABEL.padding + LABEL.tip;
    const fliesRight = x + width <= right;
    const from = fliesRight ? x : Math.max(left, x - width);
    const row = freeUpTo.findIndex((edge) => from + width < edge);
    if (row < 0) continue;
    freeUpTo[row] = from;
    const y = top + row * (LABEL.height + 1);
    ctx.fillStyle = theme.text;
    // A pennant, whose blunt end shows which line it belongs to.
    const [pole, tip] = fliesRight ? [from, from + width] : [from + width, from];
    const shoulder = tip + (fliesRight ? -LABEL.tip : LABEL.tip);
    ctx.beginPath();
    ctx.moveTo(pole, y);
    ctx.lineTo(shoulder, y);
    ctx.lineTo(tip, y + LABEL.height / 2);
    ctx.lineTo(shoulder, y + LABEL.height);
    ctx.lineTo(pole, y + LABEL.height);
    ctx.fill();
    ctx.fillStyle = theme.background;
    ctx.fillText(text, Math.min(pole, shoulder) + LABEL.padding, y + LABEL.height / 2);
  }
  ctx.restore();
}

/** The marks that a pointer at `x` reads; an arrow key's `step` widens its reach, so that the keys pass none. */
export function readTimeMarks(
  { scales }: LineChart,
  marks: TimeMark[],
  x: number,
  step = 0,
): Reading['rows'] {
  return marks
    .filter(({ at }) => Math.abs(scales.x.getPixelForValue(at) - x) <= Math.max(REACH, step / 2))
    .map(({ at, label }) => [`Changed at ${at.toLocaleString('en')}`, label]);
}
