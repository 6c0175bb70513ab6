import './page.css';
import { fromWire, type HostMessage } from '../../src/extension/protocol.js';
import { element, elementsOf } from '../shell/dom.js';
import { DrawPacer } from '../shell/draw-pacer.js';
import { connectToHost } from '../shell/host.js';
import { onThemeChange, readTheme } from '../shell/theme.js';
import { timedFrame } from '../shell/timed-frame.js';
import { createFailure, createLogError, createNotices, createUnreadable } from './alerts.js';
import { createBest } from './best.js';
import { createControls } from './controls.js';
import { Inspector } from './inspector.js';
import { receive, type Run, type Send } from './model.js';
import { createSummary } from './summary.js';
import { createTitle } from './title.js';

export function showRunPage(root: HTMLElement): void {
  let run: Run | undefined;
  let theme = readTheme();
  const send: Send = connectToHost((data) => onMessage(fromWire(data)));
  const pacer = new DrawPacer(() => timedFrame(draw));

  const toolbar = [createTitle(), createControls(send)];
  const alerts = [createFailure(send), createLogError(), createNotices()];
  const results = [createSummary(), createBest(send)];
  const inspector = new Inspector(send);
  const header = element('header', { class: 'toolbar' }, ...elementsOf(toolbar), inspector.scrubber);
  const main = element(
    'main',
    { class: 'stack' },
    ...elementsOf(alerts),
    element('div', { class: 'stack results' }, ...elementsOf(results)),
    inspector.element,
  );

  function onMessage(message: HostMessage): void {
    if (message.type === 'probe') return inspector.showProbe(message.status);
    run = receive(run, message);
    if (message.type === 'unreadable')
      root.replaceChildren(element('main', {}, createUnreadable(message.message)));
    else if (message.type === 'snapshot' || message.type === 'events')
      pacer.request(() => send({ type: 'drawn' }));
    else pacer.request();
    if (message.type === 'context') showParts();
  }

  function showParts(): void {
    if (run) for (const part of [...toolbar, ...alerts, ...results]) part.show(run);
  }

  function draw(): void {
    if (!run) return;
    if (!main.isConnected) root.replaceChildren(header, main);
    showParts();
    if (inspector.show(run, theme)) root.toggleAttribute('data-drawn', true);
  }

  onThemeChange(() => {
    theme = readTheme();
    if (run) pacer.request();
  });
  root.replaceChildren(element('main', { class: 'muted' }, 'Loading the run…'));
  send({ type: 'ready' });
}
