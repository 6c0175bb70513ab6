import './page.css';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import {
  changed,
  type Choices,
  type LandscapeIntent,
  type LandscapeState,
  type LandscapeUpdate,
  type Status,
} from '../../src/protocol/landscape.js';
import { fromWire } from '../../src/protocol/run.js';
import type { Failure } from '../../src/records/events.js';
import { FailureBox } from '../shell/alerts.js';
import { connectToHost, recall, remember } from '../shell/host.js';
import { mountPage, useDrawn } from '../shell/page.js';
import { Findings } from './findings.js';
import { awaitsObjective, Header } from './header.js';
import type { Scene } from './model.js';
import { ObjectiveChoice } from './objective-choice.js';

/** What stands in for the findings until there are some. */
const WITHOUT_FINDINGS: Partial<Record<Status['phase'], string>> = {
  working: 'The findings appear once the function has been evaluated.',
  restored:
    'The window was reloaded. Your choices are kept: choose Analyze again to run your function on them.',
};

export function showLandscapePage(root: HTMLElement): void {
  let state: LandscapeState | undefined;
  let scene: Scene | undefined;
  /** The user's latest choices, until the host has answered them. */
  let asked: Choices | undefined;
  const send: Props['send'] = connectToHost((data) => receive(fromWire<LandscapeUpdate>(data)));
  const page = mountPage(
    root,
    () =>
      state && (
        <Page state={state} scene={scene} choices={asked ?? state.choices} send={send} choose={choose} />
      ),
  );

  function choose(change: Partial<Choices>): void {
    asked = state && changed(asked ?? state.choices, change);
    send({ type: 'choose', change });
    page.redrawNow();
  }

  function receive(update: LandscapeUpdate): void {
    // Changes can reach a new page before the whole state, which alone has the name and includes them.
    if (!state && update.name === undefined) return;
    state = { ...state, ...update } as LandscapeState;
    const { summary, point } = state;
    if (!summary || JSON.stringify(update.choices) === JSON.stringify(asked)) asked = undefined;
    if (update.choices) remember(update.choices);
    // Progress alone keeps the scene, so the charts are not drawn again.
    if (Object.keys(update).some((member) => member !== 'status'))
      scene = summary && point ? { ...state, summary, point, choose } : undefined;
    page.redraw();
  }

  send({ type: 'ready', choices: recall() as Choices | undefined });
}

interface Props {
  state: LandscapeState;
  scene?: Scene;
  choices: Choices;
  choose: Scene['choose'];
  send(intent: LandscapeIntent): void;
}

function Page({ state, scene, choices, choose, send }: Props): VNode {
  const failure = failureOf(state);
  const waiting = !state.summary && WITHOUT_FINDINGS[state.status.phase];
  const findings = useMemo(() => scene && <Findings scene={scene} choices={choices} />, [scene, choices]);
  useDrawn(scene !== undefined || awaitsObjective(state));
  return (
    <>
      <Header state={state} send={send} />
      <main class="stack">
        <ObjectiveChoice objectives={state.objectives ?? []} chosen={choices.objective} choose={choose} />
        {failure && <FailureBox failure={failure} send={send} />}
        {waiting && (
          <p class="muted" data-test="waiting">
            {waiting}
          </p>
        )}
        {findings}
      </main>
    </>
  );
}

/** The source saved in a log may differ from every file, so its line gets no link. */
function failureOf({ status, fromLog }: LandscapeState): Failure | undefined {
  if (status.phase !== 'failed') return undefined;
  const { location, ...failure } = status.failure;
  return fromLog && location
    ? { ...failure, message: `${failure.message}\nAt ${location.file}:${location.line} of the saved source.` }
    : status.failure;
}
