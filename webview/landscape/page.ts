import './page.css';
import type { LandscapeState, LandscapeUpdate } from '../../src/extension/landscape-protocol.js';
import { fromWire } from '../../src/extension/protocol.js';
import { Figure } from '../charts/figure.js';
import { element } from '../shell/dom.js';
import { DrawPacer } from '../shell/draw-pacer.js';
import { connectToHost } from '../shell/host.js';
import { onThemeChange, readTheme } from '../shell/theme.js';
import { timedFrame } from '../shell/timed-frame.js';
import { createBitTable } from './bit-table.js';
import { createChances } from './chances.js';
import { fieldChart } from './field-chart.js';
import { createFailure, createHeader } from './header.js';
import type { Scene, Send } from './model.js';
import { createAxisChoice, createFrameChoice, createHoldChoice, createRunChoice } from './plane-controls.js';
import { createRuleControls } from './rule-controls.js';
import { selectionChart } from './selection-chart.js';
import { createSelectionNote } from './selection-note.js';
import { stepChart } from './step-chart.js';
import { createSummary } from './summary.js';

export function showLandscapePage(root: HTMLElement): void {
  let state: LandscapeState | undefined;
  let theme = readTheme();
  const send: Send = connectToHost((data) => receive(fromWire<LandscapeUpdate>(data)));
  const pacer = new DrawPacer(() => timedFrame(draw));

  const [header, failure] = [createHeader(send), createFailure(send)];
  const [summary, chances, rule, bits] = [
    createSummary(),
    createChances(),
    createRuleControls(),
    createBitTable(),
  ];
  const choices = [
    createAxisChoice(0),
    createAxisChoice(1),
    createRunChoice(),
    createHoldChoice(),
    createFrameChoice(),
  ];
  const [field, step, selection] = [fieldChart, stepChart, selectionChart].map((kind) => new Figure(kind));
  const selectionNote = createSelectionNote();
  const waiting = element(
    'p',
    { class: 'muted' },
    'The findings appear once the function has been evaluated.',
  );
  const planeChoices = element('div', { class: 'card choices' }, ...choices.map((choice) => choice.element));
  const side = element('div', { class: 'stack' }, planeChoices, chances.element, rule.element);
  const findings = element(
    'div',
    { class: 'stack sections', hidden: '' },
    summary.element,
    element('div', { class: 'plane' }, field.element, side),
    element('div', { class: 'figures' }, step.element, selection.element, selectionNote.element),
    bits.element,
  );

  function receive(update: LandscapeUpdate): void {
    state = { ...state, ...update } as LandscapeState;
    header.show(state);
    failure.show(state);
    waiting.hidden = state.summary !== null || state.status.phase !== 'working';
    if (Object.keys(update).some((member) => member !== 'status')) pacer.request();
  }

  function draw(): void {
    findings.hidden = !state?.summary || !state.point;
    if (!state?.summary || !state.point) return;
    const choose: Scene['choose'] = (change) => send({ type: 'choose', change });
    const scene: Scene = { ...state, summary: state.summary, point: state.point, choose };
    const hasPlane = scene.summary.bits > 1;
    for (const { element } of [field, chances]) element.hidden = !hasPlane;
    planeChoices.hidden = !hasPlane;
    for (const part of [summary, chances, rule, bits, selectionNote, ...choices]) part.show(scene);
    selection.element.hidden = !scene.summary.exhaustive || !selectionNote.element.hidden;
    for (const figure of [field, step, selection]) if (!figure.element.hidden) figure.show(scene, theme);
    root.toggleAttribute('data-drawn', true);
  }

  onThemeChange(() => {
    theme = readTheme();
    pacer.request();
  });
  root.replaceChildren(
    header.element,
    element('main', { class: 'stack' }, failure.element, waiting, findings),
  );
  send({ type: 'ready' });
}
