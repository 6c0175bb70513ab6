import { element, setText } from '../shell/dom.js';
import { statusOf, type Part } from './model.js';

export function createTitle(): Part {
  const name = element('h1');
  const status = element('span', { class: 'status', role: 'status', 'data-test': 'status' });
  return {
    element: element('div', { class: 'title' }, name, status),
    show(run) {
      const { file } = run.state.start;
      const { text, tone } = statusOf(run);
      setText(name, file.slice(file.lastIndexOf('/') + 1));
      name.title = `Log: ${run.context.logName}`;
      setText(status, text);
      status.dataset.tone = tone;
    },
  };
}
