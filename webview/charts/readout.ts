import { element, terms } from '../shell/dom.js';

const POINTER_GAP = 14;

export interface Position {
  x: number;
  y: number;
}

/** The hover box of a chart. It is DOM, so long labels wrap and it takes the editor's hover colours. */
export class Readout {
  readonly element = element('div', { class: 'readout', 'data-test': 'readout', hidden: '' });

  show(
    { title, rows }: { title: string; rows: [string, string][] },
    pointer: Position,
    bounds: { width: number; height: number },
  ): void {
    this.element.replaceChildren(element('strong', {}, title), element('dl', {}, ...terms(rows)));
    this.element.hidden = false;
    const left = beside(pointer.x, this.element.offsetWidth, bounds.width);
    const top = beside(pointer.y, this.element.offsetHeight, bounds.height);
    this.element.style.translate = `${left}px ${top}px`;
  }

  hide(): void {
    this.element.hidden = true;
  }
}

/** After the pointer if the box fits there, or else before it. */
function beside(pointer: number, size: number, room: number): number {
  const fits = pointer + POINTER_GAP + size <= room;
  return Math.round(Math.max(0, fits ? pointer + POINTER_GAP : pointer - POINTER_GAP - size));
}
