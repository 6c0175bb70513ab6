import type { Panel } from '../../plot/panels.js';
import { clamp } from '../../plot/range.js';
import type { Theme } from '../../shell/theme.js';
import { fitText, FONT_SIZE, setFont } from '../toolkit/text.js';

const BAR_PIXELS = { min: 1, max: 36 };
const BAR_OPACITY = 0.6;

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

export function paintPanel(context: CanvasRenderingContext2D, panel: Panel, box: Box, theme: Theme): void {
  const { name, title, bars, labels, isNamed, marks } = panel;
  const pixelOf = (place: number): number => box.left + box.width * place;
  const bottom = Math.round(box.top + box.height);
  const densities = bars.map(({ from, to, probability }) => probability / (to - from));
  const peak = densities.reduce((most, density) => Math.max(most, density), Number.MIN_VALUE);
  context.fillStyle = theme.series.second;
  context.globalAlpha = BAR_OPACITY;
  bars.forEach(({ from, to }, i) => {
    const [left, right] = [from, to].map((end) => Math.round(pixelOf(end)));
    const height = (box.height * densities[i]) / peak;
    const width = clamp(right - left - 1, BAR_PIXELS);
    context.fillRect(Math.floor((left + right - width) / 2), bottom - height, width, height);
  });
  context.globalAlpha = 1;
  context.fillStyle = theme.axis;
  context.fillRect(box.left, bottom, box.width, 1);

  setFont(context, theme);
  context.textBaseline = 'top';
  context.fillStyle = theme.mutedText;
  const room = box.width / labels.length;
  if (!isNamed || labels.every((label) => context.measureText(label).width <= room - 4))
    labels.forEach((label, i) => {
      const side = isNamed ? 0.5 : i / (labels.length - 1);
      write(context, label, box.left + (i + side) * room, bottom + 9, room - 4, side);
    });
  else if (room >= FONT_SIZE) writeUpwards(context, labels, box, theme);
  else write(context, `${labels.length} values, named in the table`, box.left, bottom + 9, box.width, 0);

  setFont(context, theme, 600, FONT_SIZE + 1);
  context.fillStyle = theme.text;
  // The triangles still give a value that is too long for the title.
  const fits = context.measureText(title).width <= box.width;
  write(context, fits ? title : name, box.left, box.top - FONT_SIZE - 7, box.width, 0);
  context.fillStyle = theme.series.main;
  for (const x of marks.map(pixelOf)) {
    context.beginPath();
    context.moveTo(x, bottom);
    context.lineTo(x + 5, bottom + 8);
    context.lineTo(x - 5, bottom + 8);
    context.fill();
  }
}

/** Names that do not fit under their bars run up along them. */
function writeUpwards(context: CanvasRenderingContext2D, names: string[], box: Box, theme: Theme): void {
  context.save();
  context.translate(box.left, box.top + box.height);
  context.rotate(-Math.PI / 2);
  context.textBaseline = 'middle';
  context.fillStyle = theme.text;
  names.forEach((name, i) =>
    write(context, name, 3, ((i + 0.5) * box.width) / names.length, box.height + 2, 0),
  );
  context.restore();
}

/** `side` is the share of the text that lies left of `x`. Text wider than `room` is cut. */
function write(
  context: CanvasRenderingContext2D,
  text: string,
  x: number,
  y: number,
  room: number,
  side: number,
): void {
  const shown = fitText(context, text, room);
  context.textAlign = 'left';
  context.fillText(shown, x - side * context.measureText(shown).width, y);
}
