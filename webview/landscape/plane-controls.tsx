import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { countOf } from '../../src/format/wording.js';
import type { Hold, Trail } from '../../src/protocol/landscape.js';
import { LinkButton } from '../shell/buttons.js';
import { Captioned, Input, Slider } from '../shell/input.js';
import { Picker } from '../shell/toolkit.js';
import { findBit, matchingBits, pairWith } from './bit-search.js';
import type { ControlProps } from './model.js';

const SUGGESTIONS = 50;
const NO_RUN = 'none';
const HOLDS: Record<Hold, string> = {
  start: 'At the start',
  zeros: 'All at 0',
  ones: 'All at 1',
  frame: 'At a frame of the run',
};

/** Chooses the field's two bits, where the others are held, and the run that is drawn over it. */
export function PlaneControls(props: ControlProps): VNode {
  const { summary, trail } = props.scene;
  return (
    <div class="card choices">
      <AxisChoice axis={0} label="Bit across" {...props} />
      <AxisChoice axis={1} label="Bit upwards" {...props} />
      <RunChoice {...props} />
      {summary.bits > 2 && <HoldChoice {...props} />}
      {trail && props.choices.hold === 'frame' && <FrameChoice trail={trail} {...props} />}
    </div>
  );
}

function AxisChoice({ axis, label, scene, choices }: ControlProps & { axis: number; label: string }): VNode {
  const { bits, labels } = scene.summary;
  const [suggestions, setSuggestions] = useState<string[]>([]);
  const suggest = ({ target }: Event): void => {
    const matches = labels ? matchingBits((target as HTMLInputElement).value, bits, labels) : [];
    setSuggestions(matches.slice(0, SUGGESTIONS).flatMap((bit) => labels?.[bit] ?? []));
  };
  const accept = (text: string): string | undefined => {
    const bit = findBit(text, bits, labels);
    if (bit === undefined) return `Type 0 to ${bits - 1}${labels ? ', or a label' : ''}.`;
    scene.choose({ pair: pairWith(choices.pair, axis, bit) });
    return undefined;
  };
  const bit = choices.pair[axis];
  return (
    <div onInput={suggest} onFocusIn={({ target }) => (target as HTMLInputElement).select()}>
      <Captioned caption={label}>
        <Input
          label={`${label}, by number or label`}
          name={`axis-${axis}`}
          list={`bits-${axis}`}
          value={labels?.[bit] || String(bit)}
          accept={accept}
        />
        <datalist id={`bits-${axis}`}>
          {suggestions.map((value) => (
            <option value={value} />
          ))}
        </datalist>
      </Captioned>
    </div>
  );
}

function RunChoice({ scene: { runs, trail, choose }, choices }: ControlProps): VNode {
  const none = { value: NO_RUN, label: runs.length > 0 ? 'None' : 'No runs of this file yet' };
  return (
    <Captioned caption="Run">
      <Picker
        label="Run"
        name="run"
        hint="Draw the path of a run of this file"
        choices={[none, ...runs.map(({ log, label }) => ({ value: log, label }))]}
        value={choices.log ?? NO_RUN}
        onPick={(log) => choose({ log: log === NO_RUN ? null : log })}
      />
      {trail?.wasHeld && (
        <span class="muted" data-test="trail-held">
          This run held values, which are free in the field.
        </span>
      )}
      {trail?.outdated && (
        <span class="muted" data-test="run-note">
          The file has changed since this run.
        </span>
      )}
    </Captioned>
  );
}

function HoldChoice({ scene: { choose }, choices: { hold, log, pinned } }: ControlProps): VNode {
  const count = Object.keys(pinned).length;
  const holds = Object.entries(HOLDS).filter(([value]) => value !== 'frame' || log);
  return (
    <Captioned caption="Other bits">
      <Picker
        label="Other bits"
        name="hold"
        hint="The table of bits sets them one by one"
        choices={holds.map(([value, label]) => ({ value, label }))}
        value={hold}
        onPick={(hold) => choose({ hold: hold as Hold })}
      />
      {count > 0 && <span class="muted">Except {countOf(count, 'bit')} set in the table.</span>}
      {count > 0 && (
        <LinkButton name="release" hint="Hold them like the others" onClick={() => choose({ pinned: {} })}>
          Reset them
        </LinkButton>
      )}
    </Captioned>
  );
}

/** A frame is chosen only when the slider is released, since each one starts a new analysis. */
function FrameChoice({ trail, scene, choices }: ControlProps & { trail: Trail }): VNode {
  // A live run changes its trail, so a drag keeps the points that it began with.
  const [drag, setDrag] = useState<{ points: Trail['points']; index: number } | undefined>(undefined);
  const { points } = drag ?? trail;
  const chosen = points.findIndex(({ evaluations }) => evaluations >= (choices.frame ?? 0));
  const index = drag?.index ?? (chosen < 0 ? points.length - 1 : chosen);
  const place = `After ${countOf(points[index].evaluations, 'evaluation')}`;
  const release = ({ target }: Event): void => {
    setDrag(undefined);
    scene.choose({ frame: points[(target as HTMLInputElement).valueAsNumber].evaluations });
  };
  return (
    <div onChange={release}>
      <Captioned caption={place}>
        <Slider
          label="Frame of the run"
          name="frame"
          max={points.length - 1}
          value={index}
          aria-valuetext={place}
          onSlide={(index) => setDrag({ points, index })}
        />
      </Captioned>
    </div>
  );
}
