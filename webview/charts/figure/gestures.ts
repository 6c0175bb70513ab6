import { clamp } from '../../plot/range.js';
import type { AxisName, Position } from '../toolkit/picture.js';
import { AXES, moverOf, zoomAbout, type Mover, type Shown } from './zooming.js';

/** A press that moves further than this is a drag, not a click. */
const DRAG_PIXELS = 4;
export const DEFAULT_STEPS = 40;
/** Presses of an arrow key that drag across the whole plot. */
const DRAG_STEPS = 20;
const KEY_ZOOM = 1.5;
const KEY_PAN = 0.2;
const WHEEL_ZOOM = 1.003;
const ARROWS: Record<string, [AxisName, number] | undefined> = {
  ArrowLeft: ['x', -1],
  ArrowRight: ['x', 1],
  ArrowUp: ['y', -1],
  ArrowDown: ['y', 1],
};

/** Turns the pointer and the keys on a canvas into reading, clicking, zooming and panning. */
export class Gestures {
  pointer?: Position;
  /** Where a drag with Shift began. */
  selectFrom?: Position;
  /** Where a drag began that the picture takes. */
  dragFrom?: Position;
  private press?: { at: Position; dragged: boolean; move: Mover };

  constructor(
    canvas: HTMLCanvasElement,
    shown: () => Shown | undefined,
    private readonly onPoint: (byKey: boolean) => void,
  ) {
    const on = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      handle: (event: HTMLElementEventMap[Type], shown: Shown) => void,
    ): void =>
      canvas.addEventListener(type, (event) => {
        const current = shown();
        if (current) handle(event, current);
      });
    on('pointerdown', (event, current) => {
      const at = positionOf(event);
      if (event.button !== 0 || !(current.picture.slide ?? current.chart.isPointInArea(at))) return;
      canvas.setPointerCapture(event.pointerId);
      this.dragFrom = undefined;
      this.press = { at, dragged: false, move: moverOf(current) };
      this.selectFrom = event.shiftKey && current.picture.select ? at : undefined;
    });
    on('pointermove', (event, current) => this.moveTo(positionOf(event), current));
    on('pointerup', (event, current) => this.release(positionOf(event), current));
    on('pointercancel', () => (this.press = this.selectFrom = this.dragFrom = undefined));
    on('pointerleave', () => this.pointAt(undefined));
    on('blur', () => this.pointAt(undefined));
    on('wheel', (event, current) => {
      // A plain wheel scrolls the page; a pinch arrives with Ctrl set.
      if (!(event.ctrlKey || event.metaKey) || !current.picture.zoom) return;
      event.preventDefault();
      zoomAbout(current, positionOf(event), WHEEL_ZOOM ** event.deltaY);
    });
    on('keydown', (event, current) => {
      if (!event.ctrlKey && !event.metaKey && !event.altKey && this.obeyKey(event, current))
        event.preventDefault();
    });
  }

  private pointAt(pointer: Position | undefined, byKey = false): void {
    // Only the keys keep up a drag that they began.
    if (!byKey && !this.press) this.dragFrom = undefined;
    this.pointer = pointer;
    this.onPoint(byKey);
  }

  private moveTo(pointer: Position, { picture }: Shown): void {
    const { press } = this;
    if (press && !press.dragged) {
      const [across, down] = AXES.map((axis) => Math.abs(pointer[axis] - press.at[axis]));
      press.dragged = Math.hypot(across, down) > DRAG_PIXELS;
      const isTaken = picture.slide ?? (picture.drag && !this.selectFrom && down > across);
      if (press.dragged && isTaken) this.dragFrom = press.at;
    }
    if (press?.dragged && !this.selectFrom && !this.dragFrom)
      press.move((axis, pixel) => pixel + press.at[axis] - pointer[axis]);
    this.pointAt(pointer);
  }

  private release(pointer: Position, { chart, picture }: Shown): void {
    const { press, selectFrom, dragFrom } = this;
    this.press = this.selectFrom = this.dragFrom = undefined;
    if (press && !press.dragged && chart.isPointInArea(press.at)) picture.click?.(chart, press.at);
    else if (dragFrom) (picture.slide ?? picture.drag)?.(chart, dragFrom, pointer).drop();
    else if (selectFrom) picture.select?.(chart, selectFrom, pointer);
  }

  private obeyKey({ key, shiftKey }: KeyboardEvent, shown: Shown): boolean {
    const { chart, picture } = shown;
    const { left, top, width, height } = chart.chartArea;
    const [origin, size] = [
      { x: left, y: top },
      { x: width, y: height },
    ];
    const pointer = this.pointer ?? { x: left + width / 2, y: top + height / 2 };
    const step = (axis: AxisName, by: number): void => {
      const steps = Math.min(picture.steps?.[axis] ?? DEFAULT_STEPS, Math.floor(size[axis]));
      const cell = Math.floor(((pointer[axis] - origin[axis]) / size[axis]) * steps);
      const next = clamp(cell + by, { min: 0, max: steps - 1 });
      this.pointAt({ ...pointer, [axis]: origin[axis] + ((next + 0.5) * size[axis]) / steps }, true);
    };
    const arrow = ARROWS[key];
    if (this.dragFrom && this.dragByKey(key, this.dragFrom, pointer, shown)) return true;
    const moved = picture.key?.(chart, key, pointer);
    if (moved) this.pointAt(moved, true);
    else if (key === ' ' && picture.drag) {
      this.dragFrom = pointer;
      this.pointAt({ x: pointer.x, y: picture.drag(chart, pointer, pointer).grip }, true);
    } else if (arrow && shiftKey)
      moverOf(shown)((axis, pixel) => pixel + (axis === arrow[0] ? arrow[1] * KEY_PAN * size[axis] : 0));
    else if (arrow) step(...arrow);
    else if (key === 'Home' || key === 'End') step('x', key === 'Home' ? -Infinity : Infinity);
    else if (key === 'Enter') picture.click?.(chart, pointer);
    else if (key === '+' || key === '=') zoomAbout(shown, pointer, 1 / KEY_ZOOM);
    else if (key === '-') zoomAbout(shown, pointer, KEY_ZOOM);
    else if (key === '0') for (const axis of AXES) picture.zoom?.[axis]?.(undefined);
    else if (key === 'Escape') this.pointAt(undefined);
    else return false;
    return true;
  }

  /** Up and Down move what is held, and Space or Enter lets it go there. Any other key leaves it as it was. */
  private dragByKey(key: string, from: Position, to: Position, { chart, picture }: Shown): boolean {
    const { top, height } = chart.chartArea;
    const [axis, by] = ARROWS[key] ?? [];
    if (axis === 'y' && by) {
      const step = clamp(Math.round(((to.y - top) / height) * DRAG_STEPS) + by, { min: 0, max: DRAG_STEPS });
      this.pointAt({ x: to.x, y: top + (step * height) / DRAG_STEPS }, true);
      return true;
    }
    const drops = key === ' ' || key === 'Enter';
    if (drops) picture.drag?.(chart, from, to).drop();
    this.dragFrom = undefined;
    this.pointAt(from, true);
    return drops;
  }
}

function positionOf({ offsetX: x, offsetY: y }: MouseEvent): Position {
  return { x, y };
}
