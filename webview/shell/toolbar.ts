import './toolbar.css';
import { element, setOptionalText, setText } from './dom.js';

export interface Status {
  text: string;
  tone: 'running' | 'paused' | 'success' | 'ended' | 'warning' | 'error';
}

interface Heading {
  title: string;
  hint?: string;
  status?: Status;
  /** What is being done. It is cut to fit, so that it never moves the page. */
  stage?: string;
  /** From 0 to 1, for a line along the lower edge. */
  progress?: number;
}

interface Toolbar {
  element: HTMLElement;
  show(heading: Heading): void;
}

/** The bar that stays at the top of a page. Each of `rows` gets a line of its own. */
export function createToolbar(controls: HTMLElement[], ...rows: HTMLElement[]): Toolbar {
  const name = element('h1');
  const badge = element('span', { class: 'status', role: 'status', 'data-test': 'status', hidden: '' });
  const doing = element('span', { class: 'muted stage', 'data-test': 'stage' });
  const bar = element('progress', { 'aria-label': 'Progress', hidden: '' });
  for (const row of rows) row.classList.add('row');
  return {
    element: element(
      'header',
      { class: 'toolbar' },
      element('div', { class: 'title' }, name, badge, doing),
      element('div', { class: 'controls', role: 'group', 'aria-label': 'Actions' }, ...controls),
      ...rows,
      bar,
    ),
    show({ title, hint = title, status, stage, progress }) {
      setText(name, title);
      name.title = hint;
      setOptionalText(badge, status?.text);
      badge.dataset.tone = status?.tone;
      setOptionalText(doing, stage);
      bar.hidden = progress === undefined;
      bar.value = progress ?? 0;
    },
  };
}
