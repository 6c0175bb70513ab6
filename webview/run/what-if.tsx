import './what-if.css';
import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { heldBits } from '../../src/format/hold.js';
import { compareWithAnswer } from '../../src/format/what-if.js';
import type { WhatIfReply } from '../../src/protocol/run.js';
import type { Best } from '../../src/records/events.js';
import { frontAt, pointsOf } from '../../src/records/fronts.js';
import { isNoisy } from '../../src/records/state.js';
import { holdAt } from '../../src/records/steering.js';
import { type Part, partsOf } from '../plot/editable.js';
import { LinkButton, QuietButton } from '../shell/buttons.js';
import { Input } from '../shell/input.js';
import { isUnderWay, type RunProps } from './model.js';
import { Finder, MOST_SHOWN } from './finder.js';

/** A longer value gets a line of its own. */
const SHORT_VALUE = 16;

interface Props extends RunProps {
  reply?: WhatIfReply;
}

/** A link that unfolds the answer for editing. */
export function WhatIf(props: Props): VNode | null {
  const [isOpen, setOpen] = useState(false);
  // Just after a change of hold there is no answer. The last one stays, and with it the edits.
  const last = useRef(props.run.state.best);
  const answer = (last.current = props.run.state.best ?? last.current);
  if (!answer) return null;
  return (
    <>
      <LinkButton
        name="what-if"
        hint="Change the answer, and see how it scores"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        What if?
      </LinkButton>
      {isOpen && <Editor {...props} answer={answer} />}
    </>
  );
}

/** It edits a copy, which a new answer leaves alone. A score is compared with the answer as it is now. */
function Editor({ run, send, answer, reply }: Props & { answer: Best }): VNode {
  const { state } = run;
  const { start } = state;
  const [copied, setCopied] = useState(answer.bits);
  const [bits, setBits] = useState(answer.bits);
  const [search, setSearch] = useState('');
  const panel = useRef<HTMLDivElement>(null);
  const parts = useMemo(() => partsOf(start), [start]);
  const found = useMemo(() => {
    const wanted = search.trim().toLowerCase();
    return parts.filter(
      (part) => part.name.toLowerCase().includes(wanted) && part.appliesIn?.(bits) !== false,
    );
  }, [parts, search, bits]);
  useEffect(() => {
    send({ type: 'openWhatIf' });
    return () => send({ type: 'closeWhatIf' });
  }, []);

  const change = (part: Part, text: string): string | undefined => {
    try {
      const edited = part.write(bits, text);
      setBits(edited);
      if (edited !== copied) send({ type: 'whatIf', bits: edited });
      return undefined;
    } catch (error) {
      return (error as Error).message;
    }
  };
  const reset = (): void => {
    setCopied(answer.bits);
    setBits(answer.bits);
    // The button that has the focus is about to go.
    panel.current?.querySelector<HTMLElement>('.parts :is(button, input, select)')?.focus();
  };

  const isEdited = bits !== copied;
  const isOutdated = copied !== answer.bits;
  // With nothing to lose, it follows a pick on the front.
  useLayoutEffect(() => {
    if (!start.objectives || isEdited || isUnderWay(run)) return;
    setCopied(answer.bits);
    setBits(answer.bits);
  }, [answer.bits]);
  const { score, failure } = isEdited && reply?.bits === bits ? reply : ({} as Partial<WhatIfReply>);
  const [{ goal, objectives }, members] = [start, score && frontAt(state)];
  const front = objectives && {
    objectives,
    points: members ? pointsOf(members) : [],
    thinned: members?.thinned,
  };
  const verdict = score && compareWithAnswer(score, answer, { goal, front, noisy: isNoisy(state) });
  const held = useMemo(() => heldBits(start, holdAt(state)), [start, state.steering?.length]);
  const breaksHold = held.some((bit) => bits[bit] !== answer.bits[bit]);
  const prompt = start.variables ? 'Change a value, and press Enter.' : 'Flip a bit.';
  return (
    <div class="what-if" role="group" aria-label="What if?" ref={panel}>
      <Finder
        name="what-if-search"
        hasNames={Boolean(start.variables || start.labels)}
        found={found.length}
        total={parts.length}
        onSearch={setSearch}
      />
      <div class="parts" data-bits={!start.variables}>
        {found.slice(0, MOST_SHOWN).map((part) => (
          <Control
            key={part.name}
            part={part}
            value={part.read(bits)}
            original={part.read(copied)}
            isBit={!start.variables}
            change={(text) => change(part, text)}
          />
        ))}
      </div>
      <p role="status" data-test="what-if-score" class={verdict || failure ? 'verdict' : 'muted'}>
        {verdict?.text ?? failure ?? (isEdited ? 'Scoring…' : prompt)}
        {verdict && breaksHold && ' It changes what is held, so the search cannot choose it.'}
      </p>
      {(isEdited || isOutdated) && (
        <div class="line">
          {isOutdated && (
            <span class="muted" data-test="what-if-outdated">
              This began from an earlier answer.
            </span>
          )}
          <LinkButton name="what-if-reset" hint="Drop every change, and edit the answer" onClick={reset}>
            {isOutdated ? 'Take the latest answer' : 'Back to the answer'}
          </LinkButton>
          {verdict?.isPromising && !breaksHold && (
            <LinkButton
              name="what-if-start"
              hint="Start a new run of the file as it is now, from this solution"
              onClick={() => send({ type: 'startFrom', bits })}
            >
              Start a run from this
            </LinkButton>
          )}
        </div>
      )}
    </div>
  );
}

interface ControlProps {
  part: Part;
  value: string;
  /** Before any edit. */
  original: string;
  isBit: boolean;
  /** Returns why the text cannot be used. */
  change(text: string): string | undefined;
}

function Control({ part: { name, options }, value, original, isBit, change }: ControlProps): VNode {
  const changed = value === original ? '' : 'changed';
  const hint = `${original} before your changes`;
  if (isBit) {
    return (
      <QuietButton
        name="what-if-bit"
        class={`framed ${changed}`}
        hint={hint}
        pressed={value === '1'}
        onClick={() => change(value === '1' ? '0' : '1')}
      >
        {name}: <b>{value}</b>
      </QuietButton>
    );
  }
  return (
    <label class={`${changed} ${original.length > SHORT_VALUE ? 'long' : ''}`} title={hint}>
      <span class="muted">{name}</span>
      {options ? (
        <select aria-label={name} value={value} onChange={(event) => change(event.currentTarget.value)}>
          {options.map((option) => (
            <option value={option}>{option}</option>
          ))}
        </select>
      ) : (
        <Input label={name} name="what-if-value" value={value} accept={change} />
      )}
    </label>
  );
}
