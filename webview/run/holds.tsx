import './holds.css';
import type { VNode } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { holderOf } from '../../src/format/hold.js';
import { countOf } from '../../src/format/wording.js';
import type { StartEvent } from '../../src/records/events.js';
import { holdAt } from '../../src/records/steering.js';
import { without } from '../../src/records/without.js';
import { formatBits } from '../../src/space/bits.js';
import { type Hold, Holding } from '../../src/space/holding.js';
import { heldRows } from '../charts/toolkit/held-marks.js';
import type { RunScene } from '../charts/toolkit/scene.js';
import { holdableFinder, holdableRows, type HoldableRow } from '../plot/holdable.js';
import { FramedButton, LinkButton, QuietButton } from '../shell/buttons.js';
import { Input } from '../shell/input.js';
import type { Inspection } from './inspection.js';
import { isSteerable, isUnderWay, type Run, type RunProps, takesChanges } from './model.js';

/** The bar's name among the view's unfolded sections. */
const BAR = 'holds';
/** More selected things than this are held together. */
const MOST_APART = 3;
/** More values than this are picked from a list. */
const MOST_BUTTONS = 3;
/** Of up to this many selected things, one can be picked from a list. */
const MOST_LISTED = 200;

interface Props extends RunProps {
  inspection: Inspection;
  scene: RunScene;
}

function canHold(run: Run): boolean {
  return takesChanges(run) && (!isUnderWay(run) || isSteerable(run));
}

/** Opens the bar for someone who has yet to find that selecting a row does. */
export function HoldLink({ run, inspection }: Pick<Props, 'run' | 'inspection'>): VNode | null {
  if (!canHold(run)) return null;
  return (
    <LinkButton
      name="holds"
      hint="Fix some values, and find the best of the rest"
      onClick={() => inspection.change({ open: [...new Set([...inspection.settings.open, BAR])] })}
    >
      Hold values
    </LinkButton>
  );
}

/** Holds what is selected in the charts, or lets it go. A live run takes each change at once. For one that has ended they are gathered, and begin a new run. */
export function HoldBar({ run, send, inspection, scene }: Props): VNode | null {
  const { start, best } = run.state;
  const isLive = isUnderWay(run);
  const [mistake, setMistake] = useState('');
  const [picked, setPicked] = useState('');
  const actual = holdAt(run.state);
  const over = JSON.stringify(actual);
  // What was asked for stands until the run reports a change, so that quick changes add up.
  const [asked, setAsked] = useState<{ hold: Hold; over: string; since?: object } | undefined>(undefined);
  const refusal = isLive && asked && asked.since !== run.steered && run.steered?.refusal;
  const hold = asked?.over === over && !refusal ? asked.hold : actual;
  const isGathered = !isLive && JSON.stringify(hold) !== over;
  const { open } = inspection.settings;
  const isOpen = canHold(run) && (scene.selected.length > 0 || open.includes(BAR) || isGathered);
  useEffect(() => setMistake(''), [scene.selected]);
  const find = useMemo(() => isOpen && holdableFinder(holdableRows(start), scene.rows), [start, isOpen]);
  const chosen = useMemo(
    () => (find ? find(scene.selected.length > 0 ? scene.selected : heldRows(scene)) : []),
    [find, scene.selected, over],
  );
  // Between a change and the next evaluation there is no answer, so the last one stays.
  const last = useRef<string | undefined>(undefined);
  const answer = (last.current = best?.bits ?? last.current ?? '0'.repeat(start.bits));
  const shown = useMemo(
    () => (isOpen ? withHeld(start, hold, answer) : answer),
    [start, JSON.stringify(hold), answer, isOpen],
  );
  if (!isOpen) return null;

  const change = (next: () => Hold): void => {
    try {
      const wanted = Holding.of(start, next())?.hold ?? {};
      setAsked({ hold: wanted, over, since: run.steered });
      setMistake('');
      if (isLive) send({ type: 'steer', changes: { hold: wanted } });
    } catch (error) {
      setMistake((error as Error).message.replace(/^hold: /, ''));
    }
  };
  const close = (): void => {
    setAsked(undefined);
    inspection.change({ selected: [], open: open.filter((name) => name !== BAR) });
  };
  const isMany = chosen.length > MOST_APART;
  const isListed = isMany && chosen.length <= MOST_LISTED;
  const one = isListed && picked ? chosen.find((each) => each.key() === picked) : undefined;
  const groups = isMany ? [one ? [one] : chosen] : chosen.map((each) => [each]);
  return (
    <div class="holds" role="group" aria-label="Hold values" data-test="hold-bar">
      <div class="choices">
        {isListed && (
          <select
            aria-label="Which of the selected"
            data-test="hold-which"
            value={one ? picked : ''}
            onChange={(event) => setPicked(event.currentTarget.value)}
          >
            <option value="">All together</option>
            {chosen.map((each) => (
              <option value={each.key()}>{each.name}</option>
            ))}
          </select>
        )}
        {groups.map((group) => (
          <Choice key={group[0]} {...{ start, group, hold, shown, change }} />
        ))}
        {groups.length === 0 && <p class="muted">Select a row in a chart, or by name, to hold its value.</p>}
        {isGathered && (
          <LinkButton
            name="continue-holding"
            hint="Start a new run of the file as it is now, from this run’s best solutions"
            onClick={() => send({ type: 'continue', hold })}
          >
            Search again with this hold
          </LinkButton>
        )}
        {(mistake || refusal) && (
          <p role="alert" data-test="hold-note">
            {mistake || refusal}
          </p>
        )}
      </div>
      <QuietButton
        name="close-holds"
        hint="Clear the selection"
        aria-label="Clear the selection"
        onClick={close}
      >
        ✕
      </QuietButton>
    </div>
  );
}

interface ChoiceProps {
  start: StartEvent;
  /** They are held and let go together. */
  group: HoldableRow[];
  hold: Hold;
  /** The answer, with the held values. */
  shown: string;
  change(next: () => Hold): void;
}

function Choice({ start, group, hold, shown, change }: ChoiceProps): VNode {
  const [first] = group;
  const isOne = group.length === 1;
  const own = start.variables || start.labels ? first.name : `bit ${first.name}`;
  const name = isOne ? own : countOf(group.length, start.variables ? 'value' : 'bit');
  const holders = group.flatMap((each) => holderOf(each.key(), hold) ?? []);
  const isHeld = holders.length === group.length;
  const others = (): Hold => without(hold, holders);
  /** Without a text, each is held as the answer has it. */
  const holdAll = (text?: string): undefined =>
    void change(() => ({
      ...others(),
      ...Object.fromEntries(group.map((each) => [each.key(), each.valueOf(shown, text ?? each.read(shown))])),
    }));
  const options = group.every((each) => String(each.options) === String(first.options)) && first.options;
  const hasButtons = options && options.length <= MOST_BUTTONS;
  const label = `Hold ${name} at`;
  const [holder = name] = isOne && start.variables ? holders : [];
  return (
    <div class="choice" role="group" aria-label={name} data-held={holders.length > 0}>
      <span title={name}>{name}</span>
      {hasButtons &&
        options.map((option) => (
          <FramedButton
            name="hold-at"
            hint={`${label} ${option}`}
            pressed={isHeld && group.every((each) => each.read(shown) === option)}
            onClick={() => holdAll(option)}
          >
            Hold {first.isItem ? option : `at ${option}`}
          </FramedButton>
        ))}
      {isOne && !hasButtons && options && (
        <select
          aria-label={label}
          value={first.read(shown)}
          onChange={(event) => holdAll(event.currentTarget.value)}
        >
          {options.map((option) => (
            <option value={option}>{option}</option>
          ))}
        </select>
      )}
      {isOne && !options && (
        <Input label={label} name="hold-value" value={first.read(shown)} accept={holdAll} />
      )}
      {!(isOne && hasButtons) && (
        <FramedButton
          name="hold"
          hint={`Hold ${name} as in the answer`}
          pressed={isHeld}
          onClick={() => holdAll()}
        >
          {isOne ? 'Hold' : 'Hold as they are'}
        </FramedButton>
      )}
      <FramedButton
        name="let-go"
        hint={`Let ${holder} go`}
        aria-disabled={holders.length === 0}
        onClick={() => holders.length > 0 && change(others)}
      >
        Let go
      </FramedButton>
    </div>
  );
}

/** The answer with the held values. It stays as it is where the hold has an object that the log knows only by name. */
function withHeld(start: StartEvent, hold: Hold, bits: string): string {
  try {
    const holding = Holding.of(start, hold);
    return holding ? formatBits(holding.fit(Array.from(bits, Number))) : bits;
  } catch {
    return bits;
  }
}
