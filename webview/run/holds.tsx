import './holds.css';
import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { describeHoldingCost, holderOf } from '../../src/format/hold.js';
import type { StartEvent } from '../../src/records/events.js';
import { currentOptions } from '../../src/records/steering.js';
import { without } from '../../src/records/without.js';
import { formatBits } from '../../src/space/bits.js';
import { type Hold, Holding } from '../../src/space/holding.js';
import { holdableRows, type HoldableRow } from '../plot/holdable.js';
import { FramedButton, LinkButton } from '../shell/buttons.js';
import { Input } from '../shell/input.js';
import { isSteerable, isUnderWay, type RunProps } from './model.js';
import { Finder, MOST_SHOWN } from './finder.js';

/** What holding has cost, and a link that unfolds a row for each thing that can be held. */
export function Holds({ run, send }: RunProps): VNode {
  const [isOpen, setOpen] = useState(false);
  const cost = describeHoldingCost(run.state);
  const canHold = isUnderWay(run) ? isSteerable(run) : run.context.canRun;
  return (
    <>
      {cost && (
        <p class="holding-cost" data-test="holding-cost">
          {cost}.
        </p>
      )}
      {canHold && (
        <LinkButton
          name="holds"
          hint="Fix some values, and find the best of the rest"
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        >
          Hold values
        </LinkButton>
      )}
      {canHold && isOpen && <Rows run={run} send={send} />}
    </>
  );
}

/** A live run takes each change at once. For one that has ended they are gathered, and begin a new run. */
function Rows({ run, send }: RunProps): VNode {
  const { start, best } = run.state;
  const isLive = isUnderWay(run);
  const [search, setSearch] = useState('');
  const [mistake, setMistake] = useState('');
  const refusal = mistake || (isLive && run.steered?.refusal);
  const actual = currentOptions(run.state).hold ?? {};
  // What was asked for stands until the run reports a change, so that quick changes add up.
  const [asked, setAsked] = useState<{ hold: Hold; over: string } | undefined>(undefined);
  const hold = asked?.over === JSON.stringify(actual) ? asked.hold : actual;
  useEffect(() => void (run.steered?.refusal && setAsked(undefined)), [run.steered]);
  const rows = useMemo(() => holdableRows(start), [start]);
  const found = useMemo(() => {
    const wanted = search.trim().toLowerCase();
    return rows.filter(({ name }) => name.toLowerCase().includes(wanted));
  }, [rows, search]);
  // Between a change and the next evaluation there is no answer.
  const answer = best?.bits ?? '0'.repeat(start.bits);
  const shown = useMemo(() => withHeld(start, hold, answer), [start, JSON.stringify(hold), answer]);

  const change = (next: () => Hold): void => {
    try {
      const wanted = Holding.of(start, next())?.hold ?? {};
      setAsked({ hold: wanted, over: JSON.stringify(actual) });
      setMistake('');
      if (isLive) send({ type: 'steer', changes: { hold: wanted } });
    } catch (error) {
      setMistake((error as Error).message.replace(/^hold: /, ''));
    }
  };
  const row = (each: HoldableRow): VNode => {
    const { name, options } = each;
    const holder = holderOf(each.key(), hold);
    const others = holder === undefined ? hold : without(hold, [holder]);
    const value = each.read(shown);
    const holdAt = (text: string): undefined =>
      void change(() => ({ ...others, [each.key()]: each.valueOf(shown, text) }));
    const label = `Hold ${name} at`;
    return (
      <div key={each} class="row" data-held={holder !== undefined}>
        <span title={name}>{start.variables || start.labels ? name : `bit ${name}`}</span>
        {options ? (
          <select aria-label={label} value={value} onChange={(event) => holdAt(event.currentTarget.value)}>
            {options.map((option) => (
              <option value={option}>{option}</option>
            ))}
          </select>
        ) : (
          <Input label={label} name="hold-value" value={value} accept={holdAt} />
        )}
        <FramedButton
          name="hold"
          hint={holder === undefined ? `Hold ${name} at ${value}` : `Let ${holder} go`}
          aria-label={holder === undefined ? `Hold ${name}` : `Let ${holder} go`}
          onClick={() => (holder === undefined ? holdAt(value) : change(() => others))}
        >
          {holder === undefined ? 'Hold' : 'Let go'}
        </FramedButton>
      </div>
    );
  };
  return (
    <div class="holds" role="group" aria-label="Hold values">
      <Finder
        name="hold-search"
        hasNames={Boolean(start.variables || start.labels)}
        found={found.length}
        total={rows.length}
        onSearch={setSearch}
      />
      <div class="rows">{found.slice(0, MOST_SHOWN).map(row)}</div>
      <p role="status" data-test="hold-note" class={refusal ? '' : 'muted'}>
        {refusal || 'Change a value to hold it there. The search goes on from the best that fits.'}
      </p>
      {!isLive && JSON.stringify(hold) !== JSON.stringify(actual) && (
        <LinkButton
          name="continue-holding"
          hint="Start a new run of the file as it is now, from this run’s best solutions"
          onClick={() => send({ type: 'continue', hold })}
        >
          Search again with this hold
        </LinkButton>
      )}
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
