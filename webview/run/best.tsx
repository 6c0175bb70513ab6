import './best.css';
import type { ComponentChildren, RefObject, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import {
  ANSWER_FORMS,
  answerAs,
  answerRows,
  type AnswerForm,
  type AnswerRow,
  FORM_TITLES,
} from '../../src/format/answer.js';
import { describeBounds, nameBounds } from '../../src/format/bounds.js';
import { describeHoldingCost } from '../../src/format/hold.js';
import { describeRules } from '../../src/format/rules.js';
import { formatScore } from '../../src/format/score.js';
import { standingOf } from '../../src/format/standing.js';
import { formatNumber } from '../../src/format/wording.js';
import { idOf } from '../../src/records/outside.js';
import { isNoisy, type RunState } from '../../src/records/state.js';
import { shorten } from '../plot/labels.js';
import { BitString, CopyButton } from '../shell/bit-string.js';
import { LinkButton } from '../shell/buttons.js';
import { Objectives } from './choice.js';
import { useSteadyHeight } from './first-screen.js';
import { callsFitness, goesOn, isUnderWay, type RunProps } from './model.js';
import type { Portrayal } from './portraits.js';

export const SHOWN_CHARACTERS = 4000;

const COPIES: Record<AnswerForm, { name: string; hint: string }> = {
  names: { name: 'copy-names', hint: 'Copy each value by name, or the names of the bits that are set' },
  json: { name: 'copy-values', hint: 'Copy what the fitness function receives, as JSON' },
  bits: { name: 'copy', hint: 'Copy the whole string' },
};

interface Props extends RunProps {
  portrayal?: Portrayal;
  children: ComponentChildren;
}

/** The answer, in few enough lines to leave the first screen room for a chart. `children` are further things to ask of it. */
export function Best({ run, send, portrayal, children }: Props): VNode {
  const { state } = run;
  const { start } = state;
  // Just after a change of hold there is no answer. The last one stays, so that its controls keep the focus.
  const last = useRef(state.best);
  const best = (last.current = state.best ?? (isUnderWay(run) ? last.current : null));
  const isMiss = best?.fitness === null;
  const meaning = isMiss
    ? ''
    : shorten(portrayal?.portrait?.description ?? meaningOf(state), SHOWN_CHARACTERS);
  const bounds = goesOn(run) ? undefined : nameBounds(state);
  const { box, unfolded, toggle } = useFold(meaning + bounds + best?.bits);
  const { objectives } = start;
  // A pick on the front must not move the chart under the pointer.
  const heading = useRef<HTMLDivElement>(null);
  useSteadyHeight(heading, objectives !== undefined);
  useSteadyHeight(box, objectives !== undefined && !unfolded);
  const score =
    objectives && best?.objectives ? (
      <Objectives objectives={objectives} answer={best} />
    ) : (
      <h2>
        {objectives ? 'Answer' : isNoisy(state) ? 'Fitness of the answer' : 'Best fitness'}{' '}
        <span class="score" data-test="best-fitness">
          {state.best ? formatScore(state.best) : '–'}
        </span>
      </h2>
    );
  if (!best) return <section class="card answer">{score}</section>;
  const fold = toggle && (
    <LinkButton name="show-all" hint="Fold or unfold the rest" aria-expanded={unfolded} onClick={toggle}>
      {unfolded ? 'Show less' : 'Show all'}
    </LinkButton>
  );
  const id = state.outside && idOf(state.outside, best);
  const rules = describeRules(best);
  const holdingCost = describeHoldingCost(state);
  const canContinue = !isUnderWay(run) && callsFitness(run) && state.end?.stopReason !== 'exhausted';
  return (
    <section class="card answer" data-test="answer">
      <div class="line scores" ref={heading}>
        {score}
        {id && <span data-test="best-id">Solution {id}</span>}
        <div class="copies" role="group" aria-label="Copy">
          <span class="muted">Copy</span>
          {ANSWER_FORMS.map((form) => (
            <CopyButton
              name={COPIES[form].name + (isMiss ? '-miss' : '')}
              hint={COPIES[form].hint}
              label={FORM_TITLES[form]}
              text={() => answerAs(form, start, best.bits)}
              send={send}
            />
          ))}
        </div>
      </div>
      {isMiss && (
        <p data-test="no-solution">
          {goesOn(run) ? 'No feasible solution yet' : 'No feasible solution was found'}. The smallest
          violation is {formatNumber(best.violation)}, in this nearest miss.
        </p>
      )}
      {isMiss && rules && <p data-test="rules">{rules}.</p>}
      <div class="solution scrolling" tabIndex={0} ref={box} data-unfolded={unfolded}>
        {meaning && <p data-test="best-description">{meaning}</p>}
        {bounds && (
          <p data-test="bounds" title={describeBounds(state)}>
            {bounds}.
          </p>
        )}
        {start.variables ? (
          <Values name="best-values" rows={answerRows(start.variables, best.bits)} />
        ) : (
          <BitString
            title={isMiss ? 'Nearest miss (infeasible)' : objectives ? 'String' : 'Best string'}
            name={isMiss ? 'miss-bits' : 'best-bits'}
            bits={best.bits}
          />
        )}
      </div>
      {objectives && fold && <div class="fold">{fold}</div>}
      {portrayal && <PortraitNote {...portrayal} />}
      {!isMiss && rules && (
        <p class="muted" data-test="rules">
          {rules}.
        </p>
      )}
      {!objectives && (
        <div class="line">
          <p class="muted standing" data-test="standing">
            {standingOf(state)}
          </p>
          {fold}
        </div>
      )}
      <div class="line">
        {holdingCost && (
          <p class="holding-cost" data-test="holding-cost">
            {holdingCost}.
          </p>
        )}
        {children}
        {canContinue && (
          <LinkButton
            name="continue"
            hint="Start a new run of the file as it is now, from this run’s scores, or after an edit from its best solutions"
            onClick={() => send({ type: 'continue' })}
          >
            Continue from this result
          </LinkButton>
        )}
      </div>
    </section>
  );
}

/** Says why the file's `describe` and `draw` are missing from a chosen answer. */
function PortraitNote({ cannotRun, needsConsent, failure, consent }: Portrayal): VNode | null {
  let note = failure;
  if (needsConsent) note = 'The file has changed since this run.';
  if (cannotRun) note = 'Trust this workspace to see what the file makes of this solution.';
  if (!note) return null;
  return (
    <p class="muted" data-test="portrait-note">
      {shorten(note, 400)}{' '}
      {needsConsent && (
        <LinkButton
          name="portrait-consent"
          hint="Call describe and draw as the run had them"
          onClick={consent}
        >
          Show this with the run’s code
        </LinkButton>
      )}
    </p>
  );
}

/** The solution by the names of its variables. */
export function Values({ name, rows }: { name: string; rows: AnswerRow[] }): VNode {
  return (
    <dl class="values" data-test={name}>
      {rows.map(([variable, text, cells]) => (
        <div class={cells && 'tabular'}>
          <dt class="muted">{variable}</dt>
          <dd>{cells ? <Cells name={variable} cells={cells} /> : shorten(text, SHOWN_CHARACTERS)}</dd>
        </div>
      ))}
    </dl>
  );
}

/** Rows and columns are headed by their indices. */
function Cells({ name, cells }: { name: string; cells: string[][] }): VNode {
  return (
    <table aria-label={name}>
      <thead>
        <tr>
          <td />
          {cells[0].map((_, column) => (
            <th scope="col">{column}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {cells.map((row, index) => (
          <tr>
            <th scope="row">{index}</th>
            {row.map((cell) => (
              <td>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** There is a `toggle` while the box holds more than fits. A new `content` has it measured again. */
function useFold(content: string): {
  box: RefObject<HTMLDivElement | null>;
  unfolded: boolean;
  toggle?: () => void;
} {
  const box = useRef<HTMLDivElement>(null);
  const [unfolded, setUnfolded] = useState(false);
  const [overflows, setOverflows] = useState(false);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ target }]) =>
      setOverflows(target.scrollHeight > target.clientHeight + 1),
    );
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, [content, unfolded]);
  const toggle = (): void => {
    setUnfolded(!unfolded);
    // Keeps the button, and so the focus, until the folded box has been measured.
    setOverflows(true);
  };
  return { box, unfolded, toggle: unfolded || overflows ? toggle : undefined };
}

/** The file's own description, or else the labels of the bits that are set. */
function meaningOf({ best, start }: RunState): string {
  const labels = start.variables ? undefined : start.labels;
  return best?.description ?? labels?.filter((_, bit) => best?.bits[bit] === '1').join(', ') ?? '';
}
