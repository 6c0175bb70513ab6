import './scoring.css';
import type { RefObject, VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { describeSolution } from '../../src/format/answer.js';
import { describeShortfall } from '../../src/format/outside.js';
import { countOf, formatCount } from '../../src/format/wording.js';
import { USUAL_COUNT } from '../../src/protocol/scoring.js';
import type { AskedSolution } from '../../src/records/outside.js';
import { shorten } from '../plot/labels.js';
import type { Inspection } from '../run/inspection.js';
import { LinkButton } from '../shell/buttons.js';
import { Pager, Row, Table } from '../shell/table.js';
import { Button } from '../shell/toolkit.js';
import { ScoreRow } from './score-row.js';
import type { ScoreSheet } from './score-sheet.js';
import { describeScore } from './typed-score.js';

const PAGE_SIZE = 10;
const LISTED_CHARACTERS = 400;

interface Props {
  sheet: ScoreSheet;
  inspection: Inspection;
  /** False in an untrusted workspace. */
  canRun: boolean;
}

/** The solutions that wait for a score. It folds away for someone who only watches another program tell them. */
export function Scoring({ sheet, inspection, canRun }: Props): VNode {
  const { rows, wantedFocus, state } = sheet;
  const isOpen = !inspection.settings.foldsScoring;
  const [room, setRoom] = useState(PAGE_SIZE);
  const wanted = typeof wantedFocus === 'object' ? rows.findIndex(({ id }) => id === wantedFocus.id) : -1;
  // The list grows and has no pages, since a row that is being typed in would move between those.
  const shown = Math.max(room, wanted + 1);
  const panel = useFocus(sheet, () => setRoom(shown));
  const showMore = (): void => {
    setRoom(2 * shown);
    sheet.focus({ id: rows[shown].id });
  };
  const last = state.outside?.solutions[(sheet.lastRecorded ?? 0) - 1];
  const reason = state.end?.stopReason;
  // A budget can be raised in the file.
  const goesOn = reason === 'waiting' || reason === 'maxEvaluations';
  return (
    <details
      class="scoring"
      ref={panel}
      open={isOpen}
      onToggle={({ currentTarget }) => inspection.change({ foldsScoring: !currentTarget.open })}
    >
      <summary data-test="scoring-section">
        Score by hand {isOpen && rows.length > 0 && <span class="muted">Type a score and press Enter.</span>}
      </summary>
      {isOpen && (
        <div class="stack">
          {rows.length > 0 && (
            <ul aria-label="Solutions to score">
              {rows.slice(0, shown).map((solution) => (
                <ScoreRow key={solution.id} solution={solution} sheet={sheet} />
              ))}
            </ul>
          )}
          {rows.length > shown && (
            <LinkButton name="show-more" hint="List more of the solutions that wait" onClick={showMore}>
              Show more ({formatCount(rows.length - shown)} not listed)
            </LinkButton>
          )}
          {reason !== 'waiting' && !sheet.askNote && <p data-test="ended">{describeShortfall(state)}</p>}
          <div class="foot">
            {goesOn && canRun && (
              <AskForMore sheet={sheet} isNext={rows.length === 0 && reason === 'waiting'} />
            )}
            {goesOn && !canRun && (
              <p class="muted" data-test="ask-note">
                Asking for more runs your file, so it needs a trusted workspace.
              </p>
            )}
            <p role="status" data-test="last-recorded">
              {last?.score !== undefined && (
                <>
                  Solution {last.id} is recorded as <b>{describeScore(last.score, sheet.fields)}</b>.{' '}
                  <Correct name="correct-last" solution={last} sheet={sheet} />
                </>
              )}
            </p>
          </div>
          {sheet.askNote && (
            <p class="alert warning" role="alert" data-test="ask-note">
              {sheet.askNote}
            </p>
          )}
          <Recorded sheet={sheet} />
        </div>
      )}
    </details>
  );
}

/** Puts the focus where the sheet wants it, and at first in the first field, once the user has come to this page. */
function useFocus(sheet: ScoreSheet, onMove: () => void): RefObject<HTMLDetailsElement | null> {
  const panel = useRef<HTMLDetailsElement>(null);
  useLayoutEffect(() => {
    const target = sheet.wantedFocus;
    if (!target) return;
    sheet.wantedFocus = undefined;
    onMove();
    const row = target === 'more' ? undefined : panel.current?.querySelector(`[data-id="${target.id}"]`);
    const input = [...(row?.querySelectorAll('input') ?? [])].find(
      ({ dataset }) => target === 'more' || (target.field ?? dataset.field) === dataset.field,
    );
    const otherwise = (selector: string): HTMLElement | null | undefined =>
      panel.current?.querySelector(selector);
    (input ?? otherwise('[data-test=ask]') ?? otherwise('summary'))?.focus();
    input?.select();
    row?.scrollIntoView({ block: 'nearest' });
  });
  useEffect(() => {
    const begin = (): void => {
      if (document.activeElement === document.body)
        panel.current?.querySelector<HTMLElement>('.score-row input')?.focus({ preventScroll: true });
    };
    // A page that took the focus unasked would take it from the user's code.
    if (document.hasFocus()) return begin();
    addEventListener('focus', begin, { once: true });
    return () => removeEventListener('focus', begin);
  }, []);
  return panel;
}

function AskForMore({ sheet, isNext }: { sheet: ScoreSheet; isNext: boolean }): VNode {
  const [count, setCount] = useState(String(USUAL_COUNT));
  const ask = (): void => sheet.ask(Number(count));
  return (
    <div class="more">
      <Button primary={isNext} name="ask" hint="Get new solutions, chosen by the scores so far" onClick={ask}>
        {sheet.isAsking ? 'Asking…' : 'Ask for more'}
      </Button>
      <input
        data-test="ask-count"
        aria-label="How many solutions to ask for"
        value={count}
        onInput={(event) => setCount(event.currentTarget.value)}
        onKeyDown={({ key }) => key === 'Enter' && ask()}
      />
      <span class="muted">at a time</span>
    </div>
  );
}

/** Every score, the newest first. */
function Recorded({ sheet }: { sheet: ScoreSheet }): VNode | null {
  const [isOpen, setOpen] = useState(false);
  const [page, turnTo] = useState(0);
  const { start, outside } = sheet.state;
  if (!outside?.scored.length) return null;
  const { scored, solutions } = outside;
  const end = scored.length - page * PAGE_SIZE;
  const listed = scored.slice(Math.max(0, end - PAGE_SIZE), end).map((id) => solutions[id - 1]);
  return (
    <details class="recorded" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary data-test="recorded-section">
        {countOf(scored.length, 'recorded score')}, to see or correct
      </summary>
      {isOpen && (
        <div data-test="recorded">
          <Table columns={['Solution', 'Values', 'Score', 'Change']}>
            {listed.reverse().map((solution) => (
              <Row
                key={solution.id}
                cells={[
                  solution.id,
                  shorten(describeSolution(start, solution.bits), LISTED_CHARACTERS),
                  solution.score !== undefined && describeScore(solution.score, sheet.fields),
                  <Correct name={`correct-${solution.id}`} solution={solution} sheet={sheet} />,
                ]}
              />
            ))}
          </Table>
          {scored.length > PAGE_SIZE && (
            <Pager noun="scores" whenEmpty="" size={PAGE_SIZE} count={scored.length} {...{ page, turnTo }} />
          )}
        </div>
      )}
    </details>
  );
}

function Correct(props: { name: string; solution: AskedSolution; sheet: ScoreSheet }): VNode {
  const { name, solution, sheet } = props;
  const hint = `Correct the score of solution ${solution.id}`;
  return (
    <LinkButton name={name} hint={hint} aria-label={hint} onClick={() => sheet.correct(solution)}>
      Correct
    </LinkButton>
  );
}
