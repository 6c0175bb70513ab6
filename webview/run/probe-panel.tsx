import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Verdict } from '../../src/analysis/probe/verdict.js';
import { DEFAULT_PROBE_SAMPLES, type BitRole } from '../../src/analysis/reports.js';
import { ROLE_PHRASES, VERDICT_PHRASES } from '../../src/format/landscape.js';
import { countOf, formatCount, formatNumber } from '../../src/format/wording.js';
import type { ProbeResult } from '../../src/protocol/run.js';
import { effects } from '../charts/bits/effects.js';
import { Figure } from '../charts/figure/figure.js';
import { byBit, type RunScene } from '../charts/toolkit/scene.js';
import { learntStretches } from '../plot/drift.js';
import { bitsThatAre, findingsOf, hasVerdicts } from '../plot/findings.js';
import { describeAmong, meaningOf } from '../plot/meaning.js';
import { showsOneString } from '../plot/phases.js';
import { FramedButton } from '../shell/buttons.js';
import { Button, Picker } from '../shell/toolkit.js';
import { VariableEffects } from '../shell/variable-effects.js';
import type { Inspection } from './inspection.js';
import { Matters } from './matters.js';
import type { Send } from './model.js';
import { callsOf, isByVariable, noteOf, type Probe, requestFor } from './probing.js';

const SAMPLES = [16, DEFAULT_PROBE_SAMPLES, 256, 1024, 4096].map((count) => ({
  value: String(count),
  label: countOf(count, 'sample'),
}));
const GROUPS = { drifted: VERDICT_PHRASES.drifted, wrongSide: VERDICT_PHRASES.wrongSide, ...ROLE_PHRASES };

interface Props {
  scene: RunScene;
  inspection: Inspection;
}

/** Asks for a probe of the chosen frame, and shows what it found. */
export function ProbePanel(props: Props & Probe & { canRun: boolean; send: Send }): VNode {
  const { inspection, status, result, canRun, send } = props;
  const scene = useMemo(() => byBit(props.scene), [props.scene]);
  const { current } = scene;
  const byVariable = isByVariable(scene);
  const selected = byVariable ? [] : scene.selected;
  const { probeSamples: samples = DEFAULT_PROBE_SAMPLES } = inspection.settings;
  const ready = canRun && status.phase !== 'running';
  const objectives = scene.start.objectives?.map(({ name }) => name) ?? [];
  const [objective, setObjective] = useState(objectives.at(0));
  const ask = (bits?: number[]): void => send({ ...requestFor(scene, current, samples), bits, objective });
  const note = canRun ? noteOf(status) : 'A probe runs your code, so it needs a trusted workspace.';
  return (
    <div class="stack">
      <div class="controls">
        {ready && (
          <>
            <Button
              primary
              name="probe"
              hint={`Probe every ${byVariable ? 'variable' : 'bit'}`}
              onClick={() => ask()}
            >
              Probe {byVariable ? 'variables' : 'bits'}
            </Button>
            {selected.length > 0 && (
              <Button name="probe-selected" hint="Probe only the selected bits" onClick={() => ask(selected)}>
                Probe selected
              </Button>
            )}
            {objective !== undefined && (
              <Picker
                label="Objective"
                name="probe-objective"
                hint="A probe takes one objective"
                choices={objectives.map((name) => ({ value: name, label: `For ${name}` }))}
                value={objective}
                onPick={setObjective}
              />
            )}
            <Picker
              label="Samples"
              name="probe-samples"
              hint="More samples find smaller effects"
              choices={SAMPLES}
              value={String(samples)}
              onPick={(value) => inspection.change({ probeSamples: Number(value) })}
            />
          </>
        )}
        {status.phase === 'running' && (
          <>
            <Button name="stop-probe" hint="Stop the probe" onClick={() => send({ type: 'stopProbe' })}>
              Stop
            </Button>
            <progress aria-label="Progress of the probe" value={status.fraction} />
          </>
        )}
      </div>
      {ready && (
        <p class="muted" data-test="probe-cost">
          {byVariable ? 'Changes each variable in solutions' : 'Flips each bit in strings'} drawn from{' '}
          {sourceOf(current.among, scene)} after {countOf(current.evaluations, 'evaluation')}. It calls your
          function about {formatCount(callsOf(props.scene, samples))} times
          {selected.length > 0 &&
            `, or ${formatCount(samples * (selected.length + 1))} for the selected bits`}
          {byVariable ? '.' : '; four times that if it is noisy.'} What shows no effect is tried again
          elsewhere, which can double that.
        </p>
      )}
      {note && (
        <p role="status" data-test="probe-note" class={status.phase === 'failed' ? 'alert error' : ''}>
          {note}
        </p>
      )}
      {result && !result.whole && <Matters result={result} scene={props.scene} />}
      {result?.report.variables ? (
        <>
          <VariableEffects key={result} variables={result.report.variables} exact={false} />
          <p class="muted" data-test="probe-account">
            {accountOf(result, scene)}
          </p>
        </>
      ) : (
        result && <Findings result={result} scene={scene} />
      )}
    </div>
  );
}

function Findings({ result, scene }: { result: ProbeResult; scene: RunScene }): VNode {
  const findings = useMemo(
    () => findingsOf(result, learntStretches(scene.start, scene.frames, result.at)),
    [result, scene.frames.length],
  );
  // Neither a live run nor the scrubber changes this chart.
  const found = useMemo(
    () => ({
      ...scene,
      findings,
      errorRate: result.report.errorRate,
      quantity: meaningOf(scene.rows, [result]).quantity,
    }),
    [findings, scene.arrangement, scene.selected],
  );
  const buttons = Object.entries(GROUPS).map(([kind, phrase]) => {
    const selected = bitsThatAre(kind as BitRole | Verdict, findings);
    const isVerdict = kind in VERDICT_PHRASES;
    if (selected.length === 0 && (!isVerdict || !hasVerdicts(result))) return null;
    return (
      <FramedButton
        name={`found-${kind}`}
        class={isVerdict ? 'verdict' : ''}
        hint="Select these bits"
        onClick={() => scene.actions?.select(selected)}
      >
        {formatCount(selected.length)} {phrase}
      </FramedButton>
    );
  });
  return (
    <div class="stack">
      <div class="controls" role="group" aria-label="Findings">
        {buttons}
      </div>
      <p class="muted" data-test="probe-account">
        {accountOf(result, scene)}
      </p>
      <Figure kind={effects} scene={found} />
    </div>
  );
}

function sourceOf(among: number | undefined, { rows }: RunScene): string {
  return among === undefined ? 'the model' : `the shares among ${describeAmong(among, rows.areOfFront)}`;
}

function accountOf(
  { at, phase, among, report, objective, fromSavedSource }: ProbeResult,
  scene: RunScene,
): string {
  const rate = `${formatNumber(100 * report.errorRate, 3)}%`;
  const caveats = report.variables
    ? [
        'This holds around the solutions of that moment; elsewhere a variable may act differently.',
        report.noisy
          ? `The function is noisy; at most ${rate} of probes find an effect where there is none.`
          : '',
      ]
    : [
        `A bit with no effect is called pushed or context-dependent at most ${rate} of the time.`,
        report.bits.some(({ role }) => role === 'masked')
          ? 'A masked bit has no effect in these strings, but has one where other bits differ.'
          : '',
        showsOneString({ phase, among })
          ? `The search was ${phase}, so these are the effects around one string.`
          : '',
        report.noisy ? 'The function is noisy, so no bit can be shown to be neutral.' : '',
      ];
  return [
    `Probed ${objective === undefined ? '' : `${objective} in `}${sourceOf(among, scene)} after ${countOf(at, 'evaluation')}${fromSavedSource ? ', with the source saved in the log' : ''}.`,
    `Its ${countOf(report.samples, 'sample')} took ${countOf(report.evaluations, 'evaluation')}, which the run does not count.`,
    ...caveats,
  ]
    .filter(Boolean)
    .join(' ');
}
