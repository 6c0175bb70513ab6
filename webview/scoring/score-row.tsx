import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { answerRows, describeSolution } from '../../src/format/answer.js';
import type { StartEvent } from '../../src/records/events.js';
import type { AskedSolution } from '../../src/records/outside.js';
import { shorten } from '../plot/labels.js';
import { SHOWN_CHARACTERS, Values } from '../run/best.js';
import { imageSource, MALFORMED } from '../run/drawing.js';
import { FramedButton, LinkButton } from '../shell/buttons.js';
import { bringIntoView } from '../shell/input.js';
import type { ScoreSheet } from './score-sheet.js';
import { describeScore } from './typed-score.js';

const DIRECTIONS = { maximize: 'higher is better', minimize: 'lower is better' };

/** A solution, and the fields for its score. */
export function ScoreRow({ solution, sheet }: { solution: AskedSolution; sheet: ScoreSheet }): VNode {
  const { id, bits, score } = solution;
  const { start } = sheet.state;
  const { texts = {}, corrects } = sheet.drafts[id] ?? {};
  const [complaint, isSent] = [sheet.complaints.get(id), sheet.sent.has(id)];
  const { scores, rules } = sheet.fields;
  const hasViolation = rules.some((rule) => texts[rule] !== undefined);
  const values = useMemo(() => <Solution start={start} solution={solution} />, [bits]);
  const field = (name: string, label: string, placeholder: string): VNode => (
    <label key={name}>
      <span title={label}>{label}</span>
      <input
        data-test={rules.includes(name) ? 'violation' : 'score'}
        data-field={name}
        aria-label={`${label} of solution ${id}; ${placeholder}`}
        aria-invalid={complaint?.field === name}
        aria-describedby={complaint && `complaint-${id}`}
        placeholder={placeholder}
        spellcheck={false}
        readOnly={isSent}
        value={texts[name] ?? ''}
        onInput={(event) => sheet.type(id, name, event.currentTarget.value)}
        onKeyDown={(event) => {
          if (event.key === 'Escape' && corrects) sheet.cancel(id);
          if (event.key !== 'Enter' || event.isComposing) return;
          // The same key would otherwise press whatever gets the focus next.
          event.preventDefault();
          if (!event.repeat) sheet.enter(solution, name);
        }}
      />
    </label>
  );
  return (
    <li class="score-row" data-test={`solution-${id}`} data-id={id} aria-busy={isSent}>
      <Picture solution={solution} />
      <div class="stack">
        <div class="solution-line">
          <h3>Solution {id}</h3>
          {values}
        </div>
        {score !== undefined && !isSent && (
          <p data-test="recorded-as">
            {corrects ? 'Recorded as' : 'Scored elsewhere meanwhile, as'}{' '}
            <b>{describeScore(score, sheet.fields)}</b>.
          </p>
        )}
        <div class="fields">
          {start.objectives?.map(({ name, goal }) => field(name, name, DIRECTIONS[goal])) ??
            field(scores[0], 'Score', DIRECTIONS[start.goal])}
          {hasViolation && rules.map((rule) => field(rule, `V${rule.slice(1)}`, 'by how much'))}
          <span class="actions">
            <FramedButton
              name="record"
              hint="Write this score into the log (Enter)"
              onClick={() => sheet.enter(solution, '')}
            >
              {score === undefined || isSent ? 'Record' : 'Replace'}
            </FramedButton>
            <FramedButton
              name="failed"
              hint="Record that this solution could not be scored"
              onClick={() => sheet.record(solution, 'failed')}
            >
              Failed
            </FramedButton>
            {score !== undefined && !isSent && (
              <FramedButton name="cancel" hint="Keep the recorded score" onClick={() => sheet.cancel(id)}>
                Cancel
              </FramedButton>
            )}
            {!hasViolation && (
              <LinkButton
                name="breaks-rule"
                hint="Say by how much this solution misses what is allowed. It then needs no score."
                onClick={() => sheet.showRules(id)}
              >
                Breaks a rule
              </LinkButton>
            )}
          </span>
        </div>
        {complaint && (
          <p ref={bringIntoView} id={`complaint-${id}`} class="complaint" role="alert" data-test="complaint">
            {complaint.message}
          </p>
        )}
      </div>
    </li>
  );
}

function Solution({ start, solution }: { start: StartEvent; solution: AskedSolution }): VNode {
  const { bits, description, failure } = solution;
  return (
    <>
      {start.variables ? (
        <Values name="values" rows={answerRows(start.variables, bits)} />
      ) : (
        <code data-test="values">{shorten(describeSolution(start, bits), SHOWN_CHARACTERS)}</code>
      )}
      {description && <p data-test="description">{shorten(description, SHOWN_CHARACTERS)}</p>}
      {failure && <p class="muted">draw failed on this solution. {failure}</p>}
    </>
  );
}

function Picture({ solution: { id, svg } }: { solution: AskedSolution }): VNode | null {
  const [isLarge, setLarge] = useState(false);
  const [isMalformed, setMalformed] = useState(false);
  const source = useMemo(() => svg && imageSource(svg), [svg]);
  if (!source) return null;
  if (isMalformed) return <p class="muted picture">{MALFORMED}</p>;
  return (
    <button
      class="picture"
      title={isLarge ? 'Shrink the drawing' : 'Enlarge the drawing'}
      aria-pressed={isLarge}
      onClick={() => setLarge(!isLarge)}
    >
      <img
        data-test="picture"
        src={source}
        alt={`The file’s drawing of solution ${id}`}
        onError={() => setMalformed(true)}
      />
    </button>
  );
}
