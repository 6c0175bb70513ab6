import './choice.css';
import type { VNode } from 'preact';
import { formatScore } from '../../src/format/score.js';
import type { Best } from '../../src/records/events.js';
import type { Objective } from '../../src/space/objectives.js';
import { boundOf, describeChoice, formatObjective } from '../plot/trade-off-phrases.js';
import { type Limits, type TradeOff, withLimit } from '../plot/trade-off.js';
import { LinkButton } from '../shell/buttons.js';
import { Input } from '../shell/input.js';

/** The answer's score in each objective. */
export function Objectives({ objectives, answer }: { objectives: Objective[]; answer: Best }): VNode {
  return (
    <dl class="objectives" data-test="objectives" data-count={objectives.length}>
      {objectives.map(({ name }) => {
        const [fitness, standardError] = [answer.objectives?.[name] ?? NaN, answer.standardErrors?.[name]];
        return (
          <div title={`${name}: ${fitness}`}>
            <dt>{name}</dt>
            <dd class="score">
              {standardError === undefined
                ? formatObjective(fitness)
                : formatScore({ fitness, standardError })}
            </dd>
          </div>
        );
      })}
    </dl>
  );
}

interface Props {
  tradeOff: TradeOff;
  /** It also drops a pick. */
  setLimits(limits: Limits): void;
}

/** Says why this member of the front is the answer, and takes a limit for each objective. */
export function ChoiceBar({ tradeOff, setLimits }: Props): VNode {
  const { objectives, limits, reason } = tradeOff;
  const limitCount = limits.filter((limit) => limit !== null).length;
  const accept = (objective: number, text: string): string | undefined => {
    // A comma parts thousands, as in the page's own counts, and is otherwise refused.
    const limit = text.trim() === '' ? null : Number(text.replace(/(?<=[1-9]\d*),(?=\d{3}(?!\d))/g, ''));
    if (limit !== null && !Number.isFinite(limit)) return 'Type a number.';
    setLimits(withLimit(limits, objective, limit));
    return undefined;
  };
  const clear = (): void => {
    setLimits(reason === 'picked' ? limits : []);
    // The link that has the focus may be about to go.
    document.querySelector<HTMLElement>('.figure.front canvas')?.focus({ preventScroll: true });
  };
  let undo = limitCount > 1 ? 'Clear the limits' : 'Clear the limit';
  if (reason === 'picked') undo = limitCount > 0 ? 'Drop the pick' : 'Back to the balanced one';
  return (
    <div class="choice">
      <p>
        <span data-test="choice" role={reason === 'balanced' ? undefined : 'status'}>
          {describeChoice(tradeOff)}
        </span>{' '}
        {reason !== 'balanced' && (
          <LinkButton name="clear-choice" hint="Undo this choice of the answer" onClick={clear}>
            {undo}
          </LinkButton>
        )}
      </p>
      <div class="limits" role="group" aria-label="Limits">
        {objectives.map((objective, k) => (
          <label title={`${objective.name} ${boundOf(objective)}`}>
            <span class="muted name">{objective.name}</span>
            <span class="muted">{objective.goal === 'maximize' ? '≥' : '≤'}</span>
            <Input
              label={`${objective.name} ${boundOf(objective)}`}
              name="limit"
              placeholder="any"
              value={String(limits[k] ?? '')}
              accept={(text) => accept(k, text)}
            />
          </label>
        ))}
      </div>
    </div>
  );
}
