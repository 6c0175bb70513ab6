import type { ResolvedOptions } from '../algorithms/options.js';
import type { Failure, StopReason } from '../records/events.js';
import { formatNumber } from '../space/value-text.js';

export { formatNumber };

export const STOP_PHRASES: Record<StopReason, string> = {
  target: 'Reached the target',
  maxEvaluations: 'Used its evaluations',
  maxSeconds: 'Used its time',
  maxStall: 'Stopped improving',
  converged: 'Converged',
  exhausted: 'Tried every solution',
  stopped: 'Stopped',
  interrupted: 'Interrupted',
  error: 'Failed',
  waiting: 'Waiting for scores',
};

/** Not by Intl, whose first use takes 10 ms, in every process and thread of a run. */
export function formatCount(count: number): string {
  return String(Math.round(count))
    .replace(/\B(?=(\d{3})+$)/g, ',')
    .replace('Infinity', '∞');
}

/** "1 evaluation", "2,000 evaluations". */
export function countOf(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** "a, b and c". Past one more than `most`, the rest are counted. */
export function listOf(items: string[], most = 3, word = 'and'): string {
  const shown =
    items.length > most + 1 ? [...items.slice(0, most), `${formatCount(items.length - most)} more`] : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} ${word} ${shown.at(-1)}` : shown.join('');
}

export function formatRate(evaluations: number, seconds: number): string {
  const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });
  return seconds > 0 ? `${compact.format(evaluations / seconds)}/s` : '–';
}

/** The settings that matter most, as short phrases such as "λ 10". */
export function describeOptions(options: ResolvedOptions): string[] {
  const { algorithm, populationSize, selectionSize, learningRate, weights, margin, mutationRate } = options;
  if (learningRate === undefined)
    return [
      algorithm,
      ...Object.entries(options.params ?? {}).map(([name, value]) => `${name} ${JSON.stringify(value)}`),
    ];
  return [
    algorithm,
    `λ ${populationSize}`,
    `μ ${selectionSize}`,
    `rate ${formatNumber(learningRate, 3)}`,
    `${typeof weights === 'string' ? weights : 'custom'} weights`,
    `margin ${formatNumber(margin ?? 0, 3)}`,
    options.cumulation ? `cumulation α ${options.cumulationThreshold}` : 'no cumulation',
    ...(mutationRate ? [`mutation ${formatNumber(mutationRate, 3)}`] : []),
  ];
}

export function formatDuration(seconds: number): string {
  if (seconds < 0.001) return '< 1 ms';
  if (seconds < 0.9995) return `${Math.round(seconds * 1000)} ms`;
  if (seconds < 59.95) return `${seconds.toFixed(1)} s`;
  const whole = Math.round(seconds);
  const minutes = Math.floor(whole / 60);
  return minutes < 60
    ? `${minutes} min ${whole % 60} s`
    : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

const MAX_SHOWN_INPUT = 1000;

/** "depth = 7, kind = "a"" where the problem names its values, and otherwise "x = 0110…". */
export function describeInput({
  input,
  values,
  names = values,
}: Pick<Failure, 'input' | 'values' | 'names'>): string | undefined {
  const named = names && Object.entries(names).map(([name, value]) => `${name} = ${JSON.stringify(value)}`);
  const text = named?.join(', ') ?? (input && `x = ${input}`);
  return text && text.length > MAX_SHOWN_INPUT ? `${text.slice(0, MAX_SHOWN_INPUT)}…` : text;
}
