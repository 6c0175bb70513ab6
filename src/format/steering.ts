import type { Placing } from '../algorithms/algorithm.js';
import type { Changes } from '../algorithms/changes.js';
import type { ResolvedOptions } from '../algorithms/options.js';
import type { StartEvent, SteerEvent } from '../records/events.js';
import type { RunState } from '../records/state.js';
import { currentOptions } from '../records/steering.js';
import { describeNewHold } from './hold.js';
import { countOf, describeOptions, formatNumber } from './wording.js';

export type Steered = Pick<RunState, 'start' | 'steering'>;

/** The options that a run began with, and those after each of its changes. */
export function optionsOverTime({ start, steering = [] }: Steered): ResolvedOptions[] {
  const stages = [start.options];
  for (const event of steering)
    stages.push(
      currentOptions({ start: { ...start, options: stages[stages.length - 1] }, steering: [event] }),
    );
  return stages;
}

/** The main settings now in force, and then "after 2 changes" if the run was steered. */
export function describeCurrentOptions(run: Steered): string[] {
  const changes = run.steering?.length;
  return [
    ...describeOptions(currentOptions(run)),
    ...(changes ? [`after ${countOf(changes, 'change')}`] : []),
  ];
}

/** Such as "cumulation on after 300 evaluations". */
export function describeStep(
  { changes, evaluations }: SteerEvent,
  start: Pick<StartEvent, 'labels'>,
): string {
  return `${describeChanges(changes, start)} after ${countOf(evaluations, 'evaluation')}`;
}

/** A change in a few words, such as "cumulation on" or "λ 20, μ 4". */
export function describeChanges(changes: Changes, { labels }: Pick<StartEvent, 'labels'>): string {
  const { cumulation, learningRate, probabilities } = changes;
  const named = (name: string, value?: number): string | false =>
    value !== undefined && `${name} ${formatNumber(value, 3)}`;
  return [
    changes.hold && describeNewHold(changes.hold),
    cumulation !== undefined && `cumulation ${cumulation ? 'on' : 'off'}`,
    named('α', changes.cumulationThreshold),
    named('rate', learningRate),
    changes.cumulationRate !== Number(learningRate) / 5 && named('path rate', changes.cumulationRate),
    changes.populationSize !== undefined && `λ ${changes.populationSize}`,
    changes.selectionSize !== undefined && `μ ${changes.selectionSize}`,
    named('margin', changes.margin),
    probabilities !== undefined && describePlacing(probabilities, labels),
  ]
    .filter(Boolean)
    .join(', ');
}

function describePlacing(probabilities: Placing, labels?: string[]): string {
  const to = (p: number): string => `to ${p === 0.5 ? '½' : formatNumber(p, 3)}`;
  if (typeof probabilities === 'number') return `all ${to(probabilities)}`;
  const entries = Object.entries(probabilities);
  const [bit, p] = entries[0];
  const which = entries.length > 1 ? countOf(entries.length, 'bit') : labels?.[Number(bit)] || `bit ${bit}`;
  return `${which} ${entries.every(([, other]) => other === p) ? to(p) : 'moved'}`;
}
