import './page.css';
import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useMemo } from 'preact/hooks';
import { DEFAULT_PROBE_SAMPLES } from '../../src/analysis/reports.js';
import { countOf } from '../../src/format/wording.js';
import { fromWire, type HostMessage, type PreviewMessage, type WhatIfReply } from '../../src/protocol/run.js';
import type { Drafts } from '../../src/protocol/scoring.js';
import { drawingOfAnswer } from '../../src/records/drawings.js';
import { type RunState, topOf } from '../../src/records/state.js';
import { actionOf } from '../plot/action.js';
import { ScoreSheet } from '../scoring/score-sheet.js';
import { Scoring } from '../scoring/scoring.js';
import { Unreadable } from '../shell/alerts.js';
import { connectToHost, recall, remember } from '../shell/host.js';
import { mountPage, useDrawn } from '../shell/page.js';
import { Alerts } from './alerts.js';
import { Best } from './best.js';
import { ChoiceBar } from './choice.js';
import { WithDrawing } from './drawing.js';
import { Evaluations } from './evaluations.js';
import { Header } from './header.js';
import { HoldBar, HoldLink } from './holds.js';
import { Inspection, type ViewSettings } from './inspection.js';
import { Inspector } from './inspector.js';
import { MattersQuestion } from './matters.js';
import {
  awaitsDrawing,
  callsFitness,
  isUnderWay,
  receive,
  type Run,
  type RunProps,
  type Send,
  withAnswer,
} from './model.js';
import { Playback } from './playback.js';
import { usePortrayal } from './portraits.js';
import { Preview } from './preview.js';
import { ProbePanel } from './probe-panel.js';
import type { Probe } from './probing.js';
import { Scrubber } from './scrubber.js';
import { Section } from './section.js';
import { FailedCalls, TopSolutions } from './solutions.js';
import { SteerButton, SteeringRow, withPlacing } from './steering.js';
import { Summary } from './summary.js';
import { WhatIf } from './what-if.js';

export function showRunPage(root: HTMLElement): void {
  let run: Run | undefined;
  let unreadable: string | undefined;
  let preview: PreviewMessage | undefined;
  let probe: Probe = { status: { phase: 'idle' } };
  let whatIf: WhatIfReply | undefined;
  let sheet: ScoreSheet | undefined;
  let nextFrame = 0;
  const post = connectToHost((data) => onMessage(fromWire(data)));
  const send: Send = (message) => {
    if (message.type === 'probe') probe = { ...probe, asked: message.whole };
    post(message);
  };
  const inspection = new Inspection(recall() as Partial<ViewSettings> | undefined, (settings) => {
    // A tab that is hidden in the middle of an unasked playback comes back on the result.
    remember(playback.mode === 'unasked' ? { ...settings, at: undefined } : settings);
    redrawInNextFrame();
  });
  const playback = new Playback(inspection, redrawInNextFrame);
  const page = mountPage(root, (revision) => {
    if (run) return <RunPage {...{ run, send, inspection, playback, probe, whatIf, sheet, revision }} />;
    if (unreadable !== undefined) return <Unreadable what="run log" reason={unreadable} />;
    if (preview) return <Preview preview={preview} />;
    return <main class="muted">Loading the run…</main>;
  });

  /** The user's own actions skip the rest that a live run's updates take. */
  function redrawInNextFrame(): void {
    nextFrame ||= requestAnimationFrame(() => {
      nextFrame = 0;
      page.redrawNow();
    });
  }

  /** Another run may take the place of the log, and has drafts of its own. */
  function sheetFor(state: RunState, drafts: Drafts = {}): ScoreSheet | undefined {
    if (!state.start.outside) return undefined;
    return sheet?.state.start.startedAt === state.start.startedAt
      ? sheet.show(state)
      : new ScoreSheet(state, drafts, send, () => page.redrawNow());
  }

  function onMessage(message: HostMessage): void {
    if (message.type === 'offerPlayback') return playback.offer();
    if (message.type === 'probe') {
      const { status } = message;
      probe = { ...probe, status, result: status.phase === 'done' ? status.result : probe.result };
      if (probe.result?.whole) probe.wholeResult = probe.result;
      return redrawInNextFrame();
    }
    if (message.type === 'whatIf') {
      whatIf = message.reply;
      return redrawInNextFrame();
    }
    if (message.type === 'told' || message.type === 'asked') return sheet?.receive(message);
    preview = message.type === 'preview' ? message : undefined;
    run = receive(run, message);
    if (message.type === 'snapshot') sheet = sheetFor(message.state, message.context.drafts);
    if (message.type === 'unreadable') unreadable = message.message;
    if (message.type === 'steered' || message.type === 'portrait') return page.redrawSoon();
    if (message.type === 'context') page.redrawNow();
    page.redraw(awaitsDrawing(message) ? () => send({ type: 'drawn' }) : undefined);
  }

  send({ type: 'ready' });
}

function RunPage(
  props: RunProps & {
    inspection: Inspection;
    playback: Playback;
    probe: Probe;
    whatIf?: WhatIfReply;
    sheet?: ScoreSheet;
    revision: number;
  },
): VNode {
  const { run, send, inspection, playback, probe, whatIf, sheet, revision } = props;
  const {
    at,
    time,
    bits,
    logTime,
    order,
    selected,
    choice,
    probeSamples = DEFAULT_PROBE_SAMPLES,
  } = inspection.settings;
  const action = useMemo(() => actionOf(run.state), [revision]);
  const opening = inspection.opensOn(action) ? action : undefined;
  // Until the first score, charts would only distract from the solutions that wait.
  const isUnscored = run.state.outside?.scored.length === 0;
  const moment = useMemo(
    () => (isUnscored ? undefined : withPlacing(inspection.sceneOf(run.state, opening), run, send)),
    [revision, opening, at, time, bits, logTime, order, selected, choice],
  );
  const scene = useMemo(
    () => moment,
    [revision, opening, time, bits, logTime, order, selected, choice, !moment],
  );
  playback.scene = moment;
  useLayoutEffect(() => playback.notice(run), [revision]);
  const alerts = useMemo(() => <Alerts run={run} send={send} />, [revision, run.context]);
  const tradeOff = scene?.tradeOff;
  const answered = withAnswer(run, tradeOff?.answer);
  const portrayal = usePortrayal(run, send, tradeOff);
  const chosen = tradeOff?.reason === 'balanced' ? undefined : tradeOff?.answer;
  const svg = portrayal ? portrayal.portrait?.svg : drawingOfAnswer(run.state)?.svg;
  useEffect(() => {
    if (tradeOff) send({ type: 'chosen', answer: chosen && { best: chosen, svg } });
  }, [chosen?.bits, chosen && svg]);
  const best = useMemo(
    () => (
      <Best run={answered} send={send} portrayal={portrayal}>
        <HoldLink run={run} inspection={inspection} />
        {scene && callsFitness(run) && !isUnderWay(run) && (
          <MattersQuestion {...probe} scene={scene} samples={probeSamples} send={send} />
        )}
        {callsFitness(run) && <WhatIf run={answered} send={send} reply={whatIf} />}
      </Best>
    ),
    [scene, revision, run.context, probe, probeSamples, whatIf, run.portrait],
  );
  const summary = useMemo(
    () => <Summary run={run} moment={moment?.current} />,
    [revision, run.context, moment?.current.phase, moment?.current.restarts],
  );
  // Several objectives give solutions no single order; the front's table lists them.
  const top = run.state.start.objectives ? 0 : topOf(run.state).length;
  const failed = (run.state.end ?? run.state.latest)?.failedEvaluations ?? 0;
  useDrawn(scene !== undefined || sheet !== undefined);
  return (
    <>
      <Header run={run} send={send} steerButton={<SteerButton run={run} inspection={inspection} />}>
        {moment && <Scrubber scene={moment} at={at} playback={playback} />}
        {moment && <SteeringRow run={run} send={send} inspection={inspection} scene={moment} />}
      </Header>
      <main class={`stack run ${playback.mode ? 'playing' : ''}`}>
        {sheet && <Scoring sheet={sheet} inspection={inspection} canRun={run.context.canRun} />}
        <div class="stack alerts">{alerts}</div>
        <div class="stack results">
          <WithDrawing
            run={answered}
            send={send}
            portrayal={portrayal}
            at={at === undefined || tradeOff ? undefined : moment?.current.evaluations}
          >
            {best}
          </WithDrawing>
          {summary}
        </div>
        {tradeOff?.answer && (
          <ChoiceBar tradeOff={tradeOff} setLimits={(limits) => scene?.actions?.limit(limits)} />
        )}
        {scene && moment && (
          <Inspector
            inspection={inspection}
            scene={scene}
            moment={moment}
            opening={opening}
            holdBar={<HoldBar run={answered} send={send} inspection={inspection} scene={scene} />}
            probePanel={
              sheet ? undefined : (
                <ProbePanel
                  {...probe}
                  scene={moment}
                  inspection={inspection}
                  canRun={run.context.canRun}
                  send={send}
                />
              )
            }
          />
        )}
        {top > 1 && (
          <Section name="top" title={`The ${top} best solutions`} inspection={inspection}>
            <TopSolutions run={run} send={send} />
          </Section>
        )}
        {failed > 0 && !sheet && (
          <Section name="failed" title={countOf(failed, 'failed call')} inspection={inspection}>
            <FailedCalls state={run.state} count={failed} />
          </Section>
        )}
        {scene && (
          <Section
            name="evaluations"
            title={`Evaluations: a table, and ${tradeOff ? 'an objective' : 'fitness'} against each variable`}
            inspection={inspection}
          >
            <Evaluations run={run} send={send} solution={scene.solution} />
          </Section>
        )}
      </main>
    </>
  );
}
