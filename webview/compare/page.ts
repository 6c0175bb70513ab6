import './page.css';
import type { CompareHostMessage, CompareViewMessage } from '../../src/extension/compare-protocol.js';
import { fromWire, type HostMessage } from '../../src/extension/protocol.js';
import { Figure } from '../charts/figure.js';
import { sceneOf } from '../charts/scene.js';
import { isUnderWay, receive, type Run } from '../run/model.js';
import { element, setOptionalText, setText } from '../shell/dom.js';
import { DrawPacer } from '../shell/draw-pacer.js';
import { connectToHost } from '../shell/host.js';
import { onThemeChange, readTheme } from '../shell/theme.js';
import { timedFrame } from '../shell/timed-frame.js';
import { button } from '../shell/toolkit.js';
import { Column } from './column.js';
import { fileOf, runNames } from './differences.js';
import { fitnessOverlay, type NamedScene } from './overlay.js';
import { createResults, type PlacedRun } from './results.js';

interface Side {
  column: Column;
  run?: Run;
  unreadable?: string;
}

export function showComparePage(root: HTMLElement): void {
  let sides: Side[] = [];
  let theme = readTheme();
  const send: (message: CompareViewMessage) => void = connectToHost((data) =>
    onMessage(fromWire<CompareHostMessage>(data)),
  );
  const pacer = new DrawPacer(() => timedFrame(draw));

  const title = element('h1', {}, 'Loading the runs…');
  const stop = button({ label: 'Stop', name: 'stop', hint: 'Stop the runs that are going' }, () =>
    send({ type: 'stop' }),
  );
  const note = element('p', { class: 'card', 'data-test': 'note' });
  const columns = element('div', { class: 'columns' });
  const overlay = new Figure(fitnessOverlay);
  const results = createResults();
  const outcome = element('div', { class: 'figures' }, overlay.element, results.element);

  function onMessage(message: CompareHostMessage): void {
    if (message.type === 'feed') return follow(message.index, message.message);
    sides = message.logNames.map((logName, index) => ({
      column: new Column(index, logName, () => send({ type: 'open', index })),
    }));
    columns.replaceChildren(...sides.map(({ column }) => column.element));
    setOptionalText(note, message.note);
    pacer.request();
  }

  function follow(index: number, message: HostMessage): void {
    const side = sides.at(index);
    if (!side) return;
    side.run = receive(side.run, message);
    if (message.type === 'unreadable') side.unreadable = message.message;
    if (side.run) side.unreadable = undefined;
    const isAwaited = message.type === 'snapshot' || message.type === 'events';
    pacer.request(isAwaited ? () => send({ type: 'drawn', index }) : undefined);
  }

  function draw(): void {
    const runs = sides.flatMap(({ run }, index) => (run ? { ...run, index } : []));
    const scenes = onSharedAxis(runs);
    const files = new Set(runs.map(({ state }) => fileOf(state.start)));
    setText(title, [...files].join(', ') || 'Comparison');
    stop.hidden = !runs.some(isUnderWay);
    sides.forEach(({ column, unreadable }, index) =>
      column.show(
        scenes.find((scene) => scene.index === index),
        unreadable,
        theme,
      ),
    );
    outcome.hidden = scenes.length === 0;
    if (scenes.length === 0) return;
    overlay.show(scenes, theme);
    results.show(runs);
    root.toggleAttribute(
      'data-drawn',
      sides.every(({ run, unreadable }) => run ?? unreadable),
    );
  }

  onThemeChange(() => {
    theme = readTheme();
    pacer.request();
  });
  note.hidden = stop.hidden = outcome.hidden = true;
  root.replaceChildren(
    element('header', { class: 'toolbar' }, element('div', { class: 'title' }, title), stop),
    element('main', { class: 'stack comparison' }, note, columns, outcome),
  );
  send({ type: 'ready' });
}

/** The scenes of the runs that have a frame, all spanning the longest. */
function onSharedAxis(runs: PlacedRun[]): NamedScene[] {
  const names = runNames(runs.map(({ state }) => state.start));
  const scenes = runs.flatMap(({ state, index }, i) => {
    const scene = sceneOf(state);
    return scene ? { ...scene, index, name: names[i] } : [];
  });
  const max = Math.max(...scenes.map(({ evaluations }) => evaluations.max));
  return scenes.map((scene) => ({ ...scene, evaluations: { ...scene.evaluations, max } }));
}
