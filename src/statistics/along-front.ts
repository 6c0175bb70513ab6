// Puts a front in the order of one objective, and finds where each bit comes in or drops out.
import { range } from 'd3-array';
import type { FrontSnapshot } from '../records/events.js';
import { pointsOf } from '../records/fronts.js';
import type { Objective, Point } from '../space/objectives.js';

/** A member of a front, by its index there. */
export interface Stop {
  member: number;
  point: Point;
  /** That of the objective that orders the front. */
  value: number;
}

/** In the order of a chart's rows. */
const COURSES = ['always', 'comesIn', 'comesAndGoes', 'dropsOut', 'never'] as const;

/** What a yes or no does along a front. */
export interface Course {
  kind: (typeof COURSES)[number];
  /** Where it comes in or drops out: the first place from which all agree with the last. Otherwise 0. */
  from: number;
  /** How many members have it. */
  count: number;
  /** It changes more than once. */
  wavers: boolean;
}

/** The objective that reads as the price: the last that is minimised, or else the last. */
export function priceOf(objectives: readonly Objective[]): number {
  const minimised = objectives.findLastIndex(({ goal }) => goal === 'minimize');
  return minimised < 0 ? objectives.length - 1 : minimised;
}

/** The members by rising value of one objective. */
export function stopsOf(front: FrontSnapshot, objective: number): Stop[] {
  return pointsOf(front)
    .map((point, member) => ({ member, point, value: point[objective] }))
    .sort((a, b) => a.value - b.value);
}

/** Tied members are in no order, so a change among them counts only from the next value on. */
export function courseOf(stops: readonly Stop[], isSet: (place: number) => boolean): Course {
  const last = stops.length - 1;
  const endsSet = isSet(last);
  let changes = 0;
  let from = 0;
  let count = 0;
  for (let place = 0, was = isSet(0); place <= last; place++) {
    if (isSet(place)) count++;
    if (isSet(place) === was) continue;
    was = !was;
    from = place;
    changes++;
  }
  if (changes === 0) return { kind: endsSet ? 'always' : 'never', from, count, wavers: false };
  const isTied = (): boolean => from <= last && stops[from].value === stops[from - 1].value;
  const wavers = changes > 1 || isTied();
  while (isTied()) from++;
  // Only the last value would speak for one that wavers up to there.
  const isSettled = from <= last && !(wavers && stops[from].value === stops[last].value);
  if (!isSettled || (!endsSet && !isSet(0))) return { kind: 'comesAndGoes', from: 0, count, wavers: true };
  return { kind: endsSet ? 'comesIn' : 'dropsOut', from, count, wavers };
}

/** The indices of the courses: those always set, then as they come in, and those never set last. */
export function orderOfCourses(courses: readonly Course[]): number[] {
  const rank = ({ kind }: Course): number => COURSES.indexOf(kind);
  return range(courses.length).sort(
    (a, b) =>
      rank(courses[a]) - rank(courses[b]) ||
      courses[a].from - courses[b].from ||
      courses[b].count - courses[a].count,
  );
}
