// What the two forms of the front chart have in common.
import { extent } from 'd3-array';
import type { Objective, Point } from '../../../src/space/objectives.js';
import { shorten } from '../../plot/labels.js';
import type { Range } from '../../plot/range.js';
import type { Theme } from '../../shell/theme.js';
import type { LineChart, Picture, Position } from '../toolkit/picture.js';

const PADDING = 0.05;
/** The opacity of a faded dot. */
export const FADED = 0.45;

/** How a front's members are drawn. */
export interface Look {
  colourOf(point: Point): string;
  /** Outside the limits, or there only for reference. */
  isFaded(point: Point): boolean;
  /** Shades what the front beats. */
  isShaded?: boolean;
  /** How many fronts are drawn over this one. It is drawn that much thicker, so that it shows where they agree. */
  under?: number;
  /** Under noise: each member's standard errors, which may be NaN. */
  errors?: readonly Point[];
}

/** A step through the members, in the order of one objective's values. */
export interface Step {
  objective: number;
  by: number;
}

/** Where objectives and members lie on a chart. */
export interface Layout extends Pick<Picture, 'x' | 'y' | 'paintAround' | 'footerHeight'> {
  positionOf(chart: LineChart, point: Point, objective: number): Position;
  distance(chart: LineChart, point: Point, pointer: Position): number;
  paintFront(chart: LineChart, points: readonly Point[], look: Look): void;
  /** Draws what belongs over the members. */
  paintAxes?(chart: LineChart): void;
  /** Makes one member stand out. */
  paintMark(chart: LineChart, point: Point, isAnswer: boolean): void;
  paintLimit(chart: LineChart, objective: number, value: number): void;
  /** The objective that a drag runs along, and the value that it has reached. */
  dragged(chart: LineChart, from: Position, to: Position): { objective: number; value: number };
  /** What an arrow key does. Up and Right are positive. */
  stepOf(chart: LineChart, axis: 'x' | 'y', by: number, pointer: Position): Step;
}

/** The span of each axis, with room around the outermost points. */
export function spansOf(objectives: readonly Objective[], points: readonly Point[]): Range[] {
  return objectives.map((_, k) => {
    const [low = 0, high = 1] = extent(points, (point) => point[k]);
    const room = PADDING * (high - low) || Math.abs(high) / 2 || 1;
    return { min: low - room, max: high + room };
  });
}

export function betterWay({ goal }: Objective): string {
  return goal === 'maximize' ? 'higher is better' : 'lower is better';
}

export function shortName({ name }: Objective): string {
  return shorten(name, 28);
}

/** Unlike any colour that members have. */
export function limitColour(theme: Theme): string {
  return theme.palette.ink(1);
}

export function paintDot(ctx: CanvasRenderingContext2D, { x, y }: Position, radius: number): void {
  ctx.beginPath();
  ctx.arc(x, y, radius, 0, 2 * Math.PI);
  ctx.fill();
}

/** The mark of the answer: a dot in a ring, on a disc that clears the members around it. */
export function paintTarget(ctx: CanvasRenderingContext2D, at: Position, radius: number, theme: Theme): void {
  for (const [colour, size] of [
    [theme.background, radius + 1.5],
    [theme.text, radius],
    [theme.background, radius - 1.5],
    [theme.text, radius / 2],
  ] as const) {
    ctx.fillStyle = colour;
    paintDot(ctx, at, size);
  }
}

export function trace(ctx: CanvasRenderingContext2D, path: readonly Position[]): void {
  ctx.beginPath();
  path.forEach(({ x, y }, i) => (i === 0 ? ctx.moveTo(x, y) : ctx.lineTo(x, y)));
}
