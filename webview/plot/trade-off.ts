// Which member of a front is the answer: the user's pick, the best within their limits, or else the balanced one.
import { leastIndex } from 'd3-array';
import type { Best, FrontSnapshot } from '../../src/records/events.js';
import { frontAt, memberAt, pointsOf } from '../../src/records/fronts.js';
import { idOf } from '../../src/records/outside.js';
import type { RunState } from '../../src/records/state.js';
import { costSign } from '../../src/space/goal.js';
import { balancedIndex, flipped, type Objective, type Point, rangesOf } from '../../src/space/objectives.js';

/** For each objective, the worst value that the user accepts. Null is none, since this is kept as JSON. */
export type Limits = readonly (number | null)[];

export interface Choice {
  /** The whole solution, so that it stays the answer when it leaves the front. */
  picked?: Best;
  limits?: Limits;
}

export interface TradeOff {
  objectives: Objective[];
  /** As of the chosen moment. */
  front?: FrontSnapshot;
  /** The answer comes from this one, unless it was picked. */
  latest?: FrontSnapshot;
  limits: Limits;
  answer?: Best;
  /** Why it is the answer. `nearest` is for limits that no member meets. */
  reason: 'balanced' | 'picked' | 'limited' | 'nearest';
}

/** Undefined for a run with one objective. */
export function tradeOffOf(
  state: RunState,
  { picked, limits: given }: Choice,
  at?: number,
): TradeOff | undefined {
  const { start, best } = state;
  const { objectives } = start;
  if (!objectives) return undefined;
  const latest = frontAt(state);
  const limits = objectives.map((_, k) => given?.[k] ?? null);
  const known = { objectives, front: frontAt(state, at), latest, limits };
  if (!latest?.found.length) return { ...known, reason: 'balanced' };
  // The run's own best comes with its description and its rules.
  const ofBest = indexIn(latest, best);
  const answerAt = (index: number): Best =>
    best && index === ofBest ? best : memberAt(latest, start, index);
  const ofPicked = indexIn(latest, picked);
  if (ofPicked !== undefined) return { ...known, answer: answerAt(ofPicked), reason: 'picked' };
  if (picked && !wasCorrected(state, picked)) return { ...known, answer: picked, reason: 'picked' };
  const points = pointsOf(latest);
  if (limits.every((limit) => limit === null)) {
    const index = ofBest ?? balancedIndex(points.map((point) => flipped(objectives, point)));
    return { ...known, answer: answerAt(index), reason: 'balanced' };
  }
  const index = bestWithin(objectives, points, limits);
  const reason = meets(objectives, points[index], limits) ? 'limited' : 'nearest';
  return { ...known, answer: answerAt(index), reason };
}

/** Whether a score from outside has been replaced since `solution` was taken from the run. */
function wasCorrected({ outside }: RunState, solution: Best): boolean {
  const score = outside?.solutions[(idOf(outside, solution) ?? 0) - 1]?.score;
  if (score === undefined) return false;
  const values = Object.entries(solution.objectives ?? {});
  return typeof score !== 'object' || values.some(([name, value]) => score[name] !== value);
}

/** The place of a solution among the members, if it is one. It goes by the string, since noise changes all else. */
export function indexIn(front: FrontSnapshot | undefined, solution?: Best | null): number | undefined {
  if (!front || !solution) return undefined;
  const { bits } = solution;
  const packed = new Uint8Array(Math.ceil(bits.length / 8));
  for (let bit = 0; bit < bits.length; bit++) packed[bit >> 3] |= Number(bits[bit]) << (bit & 7);
  const index = front.found.findIndex((_, member) =>
    packed.every((byte, i) => byte === front.strings[member * packed.length + i]),
  );
  return index < 0 ? undefined : index;
}

export function pointOf(objectives: readonly Objective[], solution: Best): Point {
  return objectives.map(({ name }) => solution.objectives?.[name] ?? NaN);
}

export function meets(objectives: readonly Objective[], point: Point, limits: Limits): boolean {
  return excessesOf(objectives, point, limits).every((excess) => excess <= 0);
}

export function withLimit(limits: Limits, objective: number, value: number | null): Limits {
  return limits.map((limit, k) => (k === objective ? value : limit));
}

/** The objectives by which the members within the limits are judged: those without a limit, or else all. */
export function judgedBy(limits: Limits): number[] {
  const all = limits.map((_, k) => k);
  return limits.includes(null) ? all.filter((k) => limits[k] === null) : all;
}

function excessesOf(objectives: readonly Objective[], point: Point, limits: Limits): number[] {
  return objectives.map(({ goal }, k) => costSign(goal) * (point[k] - (limits[k] ?? point[k])));
}

/** If none meets the limits, the one that misses them by the least share of the front's ranges. */
function bestWithin(objectives: Objective[], points: Point[], limits: Limits): number {
  const left = points.flatMap((point, index) => (meets(objectives, point, limits) ? index : []));
  if (left.length > 0) {
    const judged = judgedBy(limits);
    const costs = left.map((index) => flipped(objectives, points[index]));
    return left[balancedIndex(costs.map((all) => judged.map((k) => all[k])))];
  }
  const { widths } = rangesOf(points);
  const miss = (point: Point): number =>
    Math.max(...excessesOf(objectives, point, limits).map((excess, k) => excess / (widths[k] || 1)));
  return leastIndex(points, miss) ?? 0;
}
