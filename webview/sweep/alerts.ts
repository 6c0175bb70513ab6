import { countOf, formatCount } from '../../src/runlog/wording.js';
import { element, setItems, setOptionalText, setText } from '../shell/dom.js';
import { link } from './layout.js';
import { total, type Actions, type Part } from './model.js';

/** What went wrong: the job itself, trials, and files that do not belong. */
export function createAlerts(actions: Actions): Part {
  const error = element('p', { class: 'alert error', role: 'alert', 'data-test': 'sweep-error' });
  const failed = listAlert('error', 'failures');
  const odd = listAlert('warning', 'mismatches');
  return {
    element: element('div', { class: 'stack alerts' }, error, failed.box, odd.box),
    show({ cells, failures, mismatches }, _, status) {
      setOptionalText(error, status.error);
      failed.box.hidden = failures.length === 0;
      const count = total(cells, 'failures');
      const listed = failures.reduce((sum, group) => sum + group.count, 0);
      const rest =
        listed < count
          ? `; ${formatCount(count - listed)} with other messages are listed under their cells`
          : '';
      setText(failed.heading, `${countOf(count, 'trial')} failed${rest}`);
      setItems(failed.list, failures, ({ cell, trial, message, place, count }) =>
        element(
          'li',
          {},
          element('div', {}, `${formatCount(count)} × ${message}`),
          ...(place
            ? [link(place, 'failure-location', () => actions.send({ type: 'revealFailure', cell, trial }))]
            : []),
          link(`Open trial ${trial} of “${cells[cell].name}”`, 'open-failed', () =>
            actions.send({ type: 'openTrial', cell, trial }),
          ),
        ),
      );
      odd.box.hidden = mismatches.length === 0;
      setText(odd.heading, 'Some results do not match this sweep');
      setItems(odd.list, mismatches, (text) => element('li', {}, text));
    },
  };
}

function listAlert(tone: string, name: string): Record<'box' | 'heading' | 'list', HTMLElement> {
  const heading = element('h2');
  const list = element('ul', { class: 'scrolling', tabindex: '0' });
  return { heading, list, box: element('div', { class: `alert ${tone}`, 'data-test': name }, heading, list) };
}
