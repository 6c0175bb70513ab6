import './page.css';
import { fromWire, type HostMessage } from '../../src/extension/protocol.js';
import { bars } from '../charts/bars.js';
import { Figure } from '../charts/figure.js';
import { fitness } from '../charts/fitness.js';
import { heatMap } from '../charts/heat-map.js';
import { sceneOf } from '../charts/scene.js';
import { trajectories } from '../charts/trajectories.js';
import { element } from '../shell/dom.js';
import { DrawPacer } from '../shell/draw-pacer.js';
import { connectToHost } from '../shell/host.js';
import { onThemeChange, readTheme } from '../shell/theme.js';
import { timedFrame } from '../shell/timed-frame.js';
import { createFailure, createLogError, createNotices, createUnreadable } from './alerts.js';
import { createBest } from './best.js';
import { createControls } from './controls.js';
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
  const figures = [heatMap, trajectories, fitness, bars].map((kind) => new Figure(kind));
  const charts = element('div', { class: 'figures' }, ...elementsOf(figures));
  const header = element('header', { class: 'toolbar' }, ...elementsOf(toolbar));
  const main = element(
    'main',
    { class: 'stack' },
    ...elementsOf(alerts),
    element('div', { class: 'stack results' }, ...elementsOf(results)),
    charts,
  );

  function onMessage(message: HostMessage): void {
    run = receive(run, message);
    if (message.type === 'unreadable')
      root.replaceChildren(element('main', {}, createUnreadable(message.message)));
    else if (message.type === 'context') showParts();
    else pacer.request(message.type === 'backfill' ? undefined : () => send({ type: 'drawn' }));
  }

  function showParts(): void {
    if (run) for (const part of [...toolbar, ...alerts, ...results]) part.show(run);
  }

  function draw(): void {
    if (!run) return;
    if (!main.isConnected) root.replaceChildren(header, main);
    showParts();
    const scene = sceneOf(run.state);
    charts.hidden = !scene;
    if (!scene) return;
    for (const figure of figures) figure.show(scene, theme);
    root.toggleAttribute('data-drawn', true);
  }

  onThemeChange(() => {
    theme = readTheme();
    if (run) pacer.request();
  });
  root.replaceChildren(element('main', { class: 'muted' }, 'Loading the run…'));
  send({ type: 'ready' });
}

function elementsOf(holders: { element: HTMLElement }[]): HTMLElement[] {
  return holders.map((holder) => holder.element);
}
