// Lays out charts with their titles and captions for paper. It needs only a 2D context.
import { max } from 'd3-array';
import { PRINT_THEME } from '../../shell/theme.js';
import { LEGEND_ROW, legendHeight, legendOf } from './legend.js';
import type { FigureKind, Picture } from './picture.js';
import { FONT_SIZE, setFont } from './text.js';

/** Dots to a pixel. A chart is then 2,000 dots wide: over 300 an inch across a page. */
export const PRINT_SCALE = 3;
const WIDTH = { alone: 640, inColumn: 420 };
const MAX_HEIGHT = 2400;
const MARGIN = 14;
const LINE_SPACING = 1.4;
const STYLES = {
  title: { weight: 700, size: 15 },
  subtitle: { weight: 700, size: 13 },
  caption: { weight: 400, size: FONT_SIZE },
};

export interface Panel {
  title: string;
  picture: Picture;
  /** Its usual height over its width. */
  shape: number;
  /** It takes a whole row. */
  wide?: boolean;
}

export interface Sheet {
  heading?: { title: string; caption: string };
  rows: Panel[][];
}

/** A chart that has been laid out at one size. */
export interface Plot {
  caption: string;
  paint(left: number, top: number): void;
}

interface Line {
  text: string;
  style: { weight: number; size: number };
}

/** `shape` is the chart's height over its width. */
export function sheetOfOne<Scene>(kind: FigureKind<Scene>, scene: Scene, shape: number): Sheet {
  const title = kind.exportTitle ?? kind.title;
  const picture = kind.picture(scene, PRINT_THEME);
  return { rows: [[{ title, picture, shape: Math.min(1, Math.max(0.5, shape)) }]] };
}

/** The size of a sheet, and the function that paints it on `context`. */
export function composeSheet(
  { heading, rows }: Sheet,
  context: CanvasRenderingContext2D,
  plotOf: (picture: Picture, width: number, height: number) => Plot,
): { width: number; height: number; paint(): void } {
  const columns = max(rows, (row) => row.length) ?? 1;
  const columnWidth = columns === 1 ? WIDTH.alone : WIDTH.inColumn;
  const fullWidth = columns * (columnWidth + MARGIN) - MARGIN;
  const steps: (() => void)[] = [];
  /** Returns where the lines end. */
  const write = (lines: Line[], left: number, top: number, room: number): number =>
    lines.reduce((above, { text, style }) => {
      steps.push(() => {
        setFont(context, PRINT_THEME, style.weight, style.size);
        context.fillText(text, left, above + style.size, room);
      });
      return above + Math.round(LINE_SPACING * style.size);
    }, top);
  const label = (title: string, style: Line['style'], caption: string, room: number): Line[] => [
    ...wrap(context, { text: title, style }, room),
    ...wrap(context, { text: caption, style: STYLES.caption }, room),
  ];

  let top = MARGIN;
  if (heading)
    top =
      MARGIN + write(label(heading.title, STYLES.title, heading.caption, fullWidth), MARGIN, top, fullWidth);
  for (const row of rows) {
    const width = row[0].wide ? fullWidth : columnWidth;
    const wanted = max(row, ({ picture, shape }) => {
      // A long legend makes the chart taller, and leaves the plot its size.
      const moreRows = legendHeight({ ctx: context, width }, legendOf(picture), PRINT_THEME) - LEGEND_ROW;
      return Math.max(width * shape, picture.printHeight?.(width) ?? 0) + moreRows;
    });
    const height = Math.round(Math.min(MAX_HEIGHT, wanted ?? 0));
    const placed = row.map(({ title, picture }, column) => {
      const left = MARGIN + column * (width + MARGIN);
      const plot = plotOf(picture, width, height);
      const lines = label(title, heading ? STYLES.subtitle : STYLES.title, plot.caption, width);
      return { left, plot, labelEnd: write(lines, left, top, width) };
    });
    const plotTop = max(placed, ({ labelEnd }) => labelEnd) ?? top;
    for (const { left, plot } of placed) steps.push(() => plot.paint(left, plotTop));
    top = plotTop + height + MARGIN;
  }

  const size = { width: fullWidth + 2 * MARGIN, height: top };
  return {
    ...size,
    paint() {
      context.fillStyle = PRINT_THEME.background;
      context.fillRect(0, 0, size.width, size.height);
      context.fillStyle = PRINT_THEME.text;
      for (const step of steps) step();
    },
  };
}

function wrap(context: CanvasRenderingContext2D, { text, style }: Line, room: number): Line[] {
  setFont(context, PRINT_THEME, style.weight, style.size);
  const lines: string[] = [];
  for (const word of text.split(' ')) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && context.measureText(longer).width <= room) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines.map((line) => ({ text: line, style }));
}
