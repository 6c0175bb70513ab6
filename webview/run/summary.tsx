import type { VNode } from 'preact';
import { describeHistory } from '../../src/format/history.js';
import { describeRunLinkage } from '../../src/format/interactions.js';
import { standingOf } from '../../src/format/standing.js';
import { describeCurrentOptions } from '../../src/format/steering.js';
import { countOf, formatCount, formatDuration, formatNumber, formatRate } from '../../src/format/wording.js';
import type { Best, Point } from '../../src/records/events.js';
import { frontAt } from '../../src/records/fronts.js';
import { isNoisy, type RunState } from '../../src/records/state.js';
import { shorten } from '../plot/labels.js';
import { describeRestarts, PHASE_PHRASES } from '../plot/phases.js';
import { timeLeftOf, totalsOf, type Run } from './model.js';

/** The phase is that of the chosen `moment`; the rest is of the whole run. */
export function Summary({ run, moment }: { run: Run; moment?: Point }): VNode {
  const { state, context } = run;
  const { best } = state;
  const { evaluations, generations, seconds } = totalsOf(state);
  // Not an alert, which would make the page jump at each call of a function that is merely slow.
  const time =
    context.waitingSeconds === undefined || state.end
      ? [`search time ${formatDuration(seconds)}`, timeLeftOf(run)].filter(Boolean).join('; ')
      : `no return for ${formatDuration(context.waitingSeconds)}`;
  const links = describeRunLinkage(state);
  return (
    <div class="summary">
      {state.start.objectives && (
        <p class="standing" data-test="standing">
          {standingOf(state)}
        </p>
      )}
      <dl class="statistics">
        {best && statistic('origin', ...(sizeOfFront(state) ?? originOf(best)))}
        {statistic(
          'evaluations',
          'Evaluations',
          formatCount(evaluations),
          `generation ${formatCount(generations)}`,
        )}
        {!state.start.outside &&
          statistic('rate', 'Rate', context.atBreakpoint ? '–' : formatRate(evaluations, seconds), time)}
        {moment?.phase &&
          statistic(
            'phase',
            'Phase',
            moment.phase,
            [PHASE_PHRASES.get(moment.phase), describeRestarts(moment.restarts)].filter(Boolean).join('; '),
          )}
      </dl>
      {context.waitingPlace && !state.end && (
        <p data-test="waiting-call">One call has not returned{shorten(context.waitingPlace, 400)}.</p>
      )}
      <ul class="settings" aria-label="Settings" data-test="settings">
        {settingsOf(state).map((text) => (
          <li>{text}</li>
        ))}
      </ul>
      {links && <p data-test="links">{links}</p>}
    </div>
  );
}

function statistic(name: string, label: string, value: string, detail: string): VNode {
  return (
    <div>
      <dt class="muted">{label}</dt>
      <dd class="value" data-test={name}>
        {value}
      </dd>
      <dd class="muted">{detail}</dd>
    </div>
  );
}

function sizeOfFront(state: RunState): ReturnType<typeof originOf> | undefined {
  const front = frontAt(state);
  if (!front?.found.length) return undefined;
  const { length } = front.found;
  const detail = length === 1 ? 'unbeaten solution' : 'unbeaten solutions';
  return ['Front', formatCount(length), front.thinned ? 'solutions, thinned from more' : detail];
}

function originOf(best: Best): [label: string, value: string, detail: string] {
  if (best.fitness === null)
    return ['Violation', formatNumber(best.violation), best.given ? 'given in history' : 'the smallest seen'];
  if (best.given) return ['Best found in', 'history', 'its score was given'];
  if (best.samples === undefined)
    return [
      'Best found at',
      formatCount(best.evaluation),
      best.evaluation === 1 ? 'evaluation' : 'evaluations',
    ];
  const detail = best.standardError === undefined ? 'of the answer' : 'behind its mean ± standard error';
  return ['Re-measurements', formatCount(best.samples), detail];
}

function settingsOf(state: RunState): string[] {
  const { bits, variables, goal, objectives, target, seed, options } = state.start;
  return [
    variables ? countOf(variables.length, 'variable') : countOf(bits, 'bit'),
    ...(objectives?.map((each) => `${each.goal} ${shorten(each.name, 40)}`) ?? [goal]),
    ...(isNoisy(state) ? ['noisy'] : []),
    ...(target === undefined ? [] : [`target ${formatNumber(target)}`]),
    ...describeCurrentOptions(state),
    ...(state.history ? [describeHistory(state) as string] : []),
    `budget ${formatCount(options.maxEvaluations)}`,
    `seed ${seed}`,
  ];
}
