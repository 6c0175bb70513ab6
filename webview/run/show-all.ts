import { quietButton } from '../shell/buttons.js';
import { setText } from '../shell/dom.js';

/** A button that unfolds a scrolling `box`. It shows only while the box holds more than fits. */
export function showAllButton(box: HTMLElement, name: string): HTMLElement {
  const button = quietButton('Show all', name, 'Fold or unfold the rest', () => {
    box.classList.toggle('unfolded');
    update();
  });
  function update(): void {
    const unfolded = box.classList.contains('unfolded');
    button.hidden = box.hidden || (!unfolded && box.scrollHeight <= box.clientHeight + 1);
    button.ariaExpanded = String(unfolded);
    setText(button, unfolded ? 'Show less' : 'Show all');
  }
  button.classList.add('show-all');
  button.hidden = true;
  new ResizeObserver(update).observe(box);
  new MutationObserver(update).observe(box, { childList: true });
  return button;
}
