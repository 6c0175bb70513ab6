import { countOf, formatCount, formatDuration } from '../../src/runlog/wording.js';
import { element, setText } from '../shell/dom.js';
import { button } from '../shell/toolkit.js';
import { total, type Actions, type Part } from './model.js';

export function createHeader(actions: Actions): Part {
  const title = element('h1');
  const state = element('span', { class: 'status', role: 'status', 'data-test': 'status' });
  const bar = element('progress', { 'aria-label': 'Trials finished' });
  const count = element('span', { class: 'muted', 'data-test': 'progress' });
  const control = (type: 'stop' | 'finish' | 'export', label: string, hint: string): HTMLElement =>
    button({ label, name: type, hint }, () => actions.send({ type }));
  const stop = control('stop', 'Stop', 'Stop the sweep; finished trials are kept');
  const finish = control('finish', 'Run missing trials', 'Continue the sweep on this machine');
  const save = control('export', 'Export…', 'Save the table or the trials');
  return {
    element: element(
      'header',
      { class: 'toolbar' },
      element('div', { class: 'title' }, title, state),
      element('div', { class: 'controls' }, stop, finish, save),
      element('div', { class: 'controls progress' }, bar, count),
    ),
    show({ file, cells, trialsPerCell, seed }, _, { live, secondsLeft, canRun }) {
      const [done, planned] = [total(cells, 'trials'), cells.length * trialsPerCell];
      const complete = done >= planned;
      const [text, tone] = live
        ? ['Running', 'running']
        : complete
          ? ['Complete', 'success']
          : ['Incomplete', 'warning'];
      setText(title, `Sweep of ${file.slice(file.lastIndexOf('/') + 1)}`);
      setText(state, text);
      state.dataset.tone = tone;
      bar.max = planned;
      bar.value = done;
      bar.hidden = complete;
      const left = live && secondsLeft ? [`about ${formatDuration(Math.ceil(secondsLeft))} left`] : [];
      const facts = [
        `${formatCount(done)} of ${countOf(planned, 'trial')}`,
        ...left,
        countOf(cells.length, 'cell'),
        `seed ${seed}`,
      ];
      setText(count, facts.join(' · '));
      stop.hidden = !live;
      finish.hidden = live || complete || !canRun;
    },
  };
}
