import type { LandscapeState, Status } from '../../src/extension/landscape-protocol.js';
import { countOf } from '../../src/runlog/wording.js';
import { shorten } from '../plot/labels.js';
import { element, setOptionalText, setText } from '../shell/dom.js';
import { button } from '../shell/toolkit.js';
import type { Part, Send } from './model.js';

const SHOWN_INPUT_BITS = 200;
const PHASES: Record<Status['phase'], { text: string; tone: string }> = {
  working: { text: 'Working', tone: 'running' },
  done: { text: 'Done', tone: 'success' },
  stopped: { text: 'Stopped', tone: 'paused' },
  failed: { text: 'Failed', tone: 'error' },
};

export function createHeader(send: Send): Part<LandscapeState> {
  const title = element('h1');
  const phase = element('span', { class: 'status', role: 'status', 'data-test': 'status' });
  const stage = element('span', { class: 'muted stage', 'data-test': 'stage' });
  const bar = element('progress', { 'aria-label': 'Progress' });
  const action = (type: 'stop' | 'continue' | 'again', label: string, hint: string): HTMLElement =>
    button({ label, name: type, hint }, () => send({ type }));
  const stop = action('stop', 'Stop', 'Stop analyzing, and keep what is known');
  const resume = action('continue', 'Continue', 'Answer the open questions');
  const again = action('again', 'Analyze again', 'Read the file afresh');
  return {
    element: element(
      'header',
      { class: 'toolbar' },
      element('div', { class: 'title' }, title, phase, stage),
      element('div', { class: 'controls' }, stop, resume, again),
      bar,
    ),
    show({ name, fromLog, status }) {
      const work = status.phase === 'working' ? status : undefined;
      setText(title, `Landscape of ${name}${fromLog ? ', as saved in the log' : ''}`);
      setText(phase, PHASES[status.phase].text);
      phase.dataset.tone = PHASES[status.phase].tone;
      const counted = work?.evaluations ? ` · ${countOf(work.evaluations, 'evaluation')}` : '';
      setOptionalText(stage, work && work.stage + counted);
      bar.value = work?.fraction ?? 0;
      bar.hidden = stop.hidden = !work;
      resume.hidden = status.phase !== 'stopped';
    },
  };
}

export function createFailure(send: Send): Part<LandscapeState> {
  const message = element('p', { class: 'message scrolling', tabindex: '0' });
  const input = element('code');
  const place = element('button', {
    class: 'link',
    title: 'Open this line',
    'data-test': 'failure-location',
  });
  place.addEventListener('click', () => send({ type: 'revealFailure' }));
  const box = element(
    'div',
    { class: 'alert error', role: 'alert', 'data-test': 'failure' },
    message,
    place,
    input,
  );
  return {
    element: box,
    show({ status, fromLog }) {
      box.hidden = status.phase !== 'failed';
      if (status.phase !== 'failed') return;
      const { failure } = status;
      const line = failure.location && `${failure.location.file}:${failure.location.line}`;
      setText(
        message,
        fromLog && line ? `${failure.message}\nAt ${line} of the saved source.` : failure.message,
      );
      setOptionalText(place, fromLog ? undefined : line);
      setOptionalText(input, failure.input && `Input: ${shorten(failure.input, SHOWN_INPUT_BITS)}`);
    },
  };
}
