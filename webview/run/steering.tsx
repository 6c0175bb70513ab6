import './steering.css';
import type { VNode } from 'preact';
import type { Changes } from '../../src/algorithms/changes.js';
import { countOf, formatNumber } from '../../src/format/wording.js';
import { currentOptions } from '../../src/records/steering.js';
import type { RunScene } from '../charts/toolkit/scene.js';
import { FramedButton } from '../shell/buttons.js';
import { Input, ProbabilityInput } from '../shell/input.js';
import type { Inspection } from './inspection.js';
import { isSteerable, type Run, type RunProps, type Send, takesChanges } from './model.js';

/** Its name among the view's unfolded sections. */
const ROW = 'steering';

const NUMBERS = [
  { name: 'cumulationThreshold', caption: 'α', label: 'Cumulation threshold α' },
  { name: 'learningRate', caption: 'Rate', label: 'Learning rate' },
  { name: 'populationSize', caption: 'λ', label: 'Population size λ' },
  { name: 'margin', caption: 'Margin', label: 'Margin' },
] as const;

const ALWAYS_FIXED: Record<string, string | undefined> = { cga: 'populationSize', umda: 'learningRate' };

interface Props extends RunProps {
  inspection: Inspection;
}

function hasRule({ state }: Run): boolean {
  return state.start.options.learningRate !== undefined;
}

/** Whether each row of the charts is a bit with a probability of its own. */
function hasFreeBits({ rows, logged }: RunScene): boolean {
  return rows.areBits && !logged[0].chances;
}

/** Lets the charts set a probability, while they show the present of a run that takes it. */
export function withPlacing(scene: RunScene | undefined, run: Run, send: Send): RunScene | undefined {
  if (!scene?.actions || !isSteerable(run) || !hasRule(run) || !hasFreeBits(scene)) return scene;
  const place = (bit: number, p: number): void =>
    send({ type: 'steer', changes: { probabilities: { [bit]: p } } });
  return { ...scene, actions: { ...scene.actions, place } };
}

export function SteerButton({ run, inspection }: Omit<Props, 'send'>): VNode | null {
  if (!takesChanges(run)) return null;
  const { open } = inspection.settings;
  const isOpen = open.includes(ROW);
  return (
    <FramedButton
      name="steer"
      hint="Change the run as it goes, or branch from a moment of it"
      pressed={isOpen}
      onClick={() =>
        inspection.change({ open: isOpen ? open.filter((name) => name !== ROW) : [...open, ROW] })
      }
    >
      Steer
    </FramedButton>
  );
}

/** The present of a live run can be changed. Any earlier moment can be branched from. */
export function SteeringRow({ run, send, inspection, scene }: Props & { scene: RunScene }): VNode | null {
  const { open, at } = inspection.settings;
  if (!takesChanges(run) || !open.includes(ROW)) return null;
  return (
    <div class="steering row" role="group" aria-label="Steering">
      {hasRule(run) && isSteerable(run) && at === undefined ? (
        <Controls run={run} send={send} scene={scene} />
      ) : (
        <Branch run={run} send={send} scene={scene} />
      )}
    </div>
  );
}

function Controls({ run, send, scene }: RunProps & { scene: RunScene }): VNode {
  const options = currentOptions(run.state);
  const selected = hasFreeBits(scene) ? scene.selected : [];
  const steer = (changes: Changes): void => send({ type: 'steer', changes });
  const place = (p: number): void =>
    steer({ probabilities: selected.length > 0 ? Object.fromEntries(selected.map((bit) => [bit, p])) : p });
  const accept = (name: string, text: string): string | undefined => {
    if (text.trim() === '' || !Number.isFinite(Number(text))) return 'Type a number.';
    steer({ [name]: Number(text) });
    return undefined;
  };
  const which = selected.length > 0 ? countOf(selected.length, 'bit') : 'All';
  return (
    <>
      <FramedButton
        name="steer-cumulation"
        hint="Move a probability only while its steps agree, which stops drift"
        pressed={options.cumulation}
        onClick={() => steer({ cumulation: !options.cumulation })}
      >
        Cumulation
      </FramedButton>
      {NUMBERS.filter(({ name }) => name !== ALWAYS_FIXED[options.algorithm]).map(
        ({ name, caption, label }) => (
          <label class={name} title={label}>
            {caption}
            <Input
              label={label}
              name={`steer-${name}`}
              value={formatNumber(options[name] ?? 0, name === 'populationSize' ? 7 : 3).replaceAll(',', '')}
              revision={run.steered}
              accept={(text) => accept(name, text)}
            />
          </label>
        ),
      )}
      <FramedButton
        name="steer-reset"
        hint={`Put ${selected.length > 0 ? 'the selected bits' : 'every probability'} back to an even chance`}
        onClick={() => place(0.5)}
      >
        {which} to {hasFreeBits(scene) ? '½' : 'even'}
      </FramedButton>
      {selected.length > 0 && (
        <label>
          or to
          <ProbabilityInput
            label="Probability of the selected bits"
            name="steer-probability"
            value=""
            revision={run.steered}
            use={place}
          />
        </label>
      )}
      {run.steered?.refusal && (
        <span class="complaint" role="alert" data-test="steer-refusal">
          Not changed: {run.steered.refusal}
        </span>
      )}
    </>
  );
}

function Branch({ run, send, scene: { current, frames } }: RunProps & { scene: RunScene }): VNode {
  const isLast = current === frames[frames.length - 1];
  let note = `A new run repeats this one, and pauses here${hasRule(run) ? '' : ' for you to hold values'}.`;
  if (isLast && isSteerable(run) && !hasRule(run))
    note = 'Choose an earlier moment, or select a row to hold it now.';
  else if (isLast) note = 'Choose an earlier moment first.';
  return (
    <>
      <FramedButton
        name="branch"
        hint="Repeat the run up to this moment, and pause there as a new run"
        disabled={isLast}
        onClick={() => send({ type: 'branch', at: current.evaluations })}
      >
        Branch from here
      </FramedButton>
      <span class="muted">{note}</span>
    </>
  );
}
