// Measures fronts as a share of one box, so that units do not matter and fronts can be compared.
import type { FrontSnapshot } from '../records/events.js';
import { pointsOf } from '../records/fronts.js';
import type { RunState } from '../records/state.js';
import { flipped, type Objective, type Point, rangesOf } from '../space/objectives.js';
import { hypervolume } from './hypervolume.js';

/** The reference lies this share of the range beyond the worst value, so that the ends of a front count. */
const MARGIN = 0.1;

/** The best and the worst corner of a box, in the user's units. */
export interface Scale {
  ideal: number[];
  reference: number[];
}

/** A run's hypervolume, as a share of one box, after each of these counts of evaluations. */
export interface VolumeCurve {
  scale: Scale;
  evaluations: number[];
  shares: number[];
}

/** The box around points in the user's units. It is rounded outwards, so it can be stated exactly and seldom moves. */
export function scaleOf(objectives: readonly Objective[], points: readonly Point[]): Scale | undefined {
  if (points.length === 0) return undefined;
  const { least, widths } = rangesOf(points.map((point) => flipped(objectives, point)));
  const sides = least.map((best, k) => {
    const width = Math.max(widths[k] || Math.abs(best) || 1, Math.abs(best) * 1e-12, 1e-300);
    const exponent = Math.floor(Math.log10(width)) - 1;
    const step = Number(`1e${exponent}`);
    const inSteps = (steps: number): number => Number(`${steps}e${exponent}`);
    const nearest = Math.round(best / step);
    return [
      inSteps(inSteps(nearest) <= best ? nearest : nearest - 1),
      inSteps(Math.ceil((best + widths[k] + MARGIN * width) / step - 1e-6)),
    ];
  });
  const corner = (end: number): number[] =>
    flipped(
      objectives,
      sides.map((side) => side[end]),
    );
  return { ideal: corner(0), reference: corner(1) };
}

/** The share of the box that points in the user's units dominate, from 0 to 1. */
export function shareOf(points: readonly Point[], { ideal, reference }: Scale): number {
  const scaled = points.map((point) =>
    point.map((value, k) => Math.max(0, (value - ideal[k]) / (reference[k] - ideal[k]))),
  );
  return hypervolume(
    scaled,
    ideal.map(() => 1),
  );
}

export function describeSides(objectives: readonly Objective[], { ideal, reference }: Scale): string[] {
  return objectives.map(({ name }, k) => `${name} from ${reference[k]} to ${ideal[k]}`);
}

/** Such as "error from 0.5 to 0.1 and features from 14 to 0". */
export function describeBox(objectives: readonly Objective[], scale: Scale): string {
  const sides = describeSides(objectives, scale);
  return `${sides.slice(0, -1).join(', ')} and ${sides.at(-1)}`;
}

export function describeVolumeIn(box: string): string {
  return `The hypervolume is the share of a box that the front beats: ${box}.`;
}

export function describeScale(objectives: readonly Objective[], scale: Scale): string {
  return describeVolumeIn(describeBox(objectives, scale));
}

const knownShares = new WeakMap<object, { scale: string; share: number }>();

/** `shareOf` for a front that never changes. It is computed again only when the scale moves. */
export function rememberedShare(front: object, scale: Scale, points: () => readonly Point[]): number {
  const key = JSON.stringify(scale);
  let known = knownShares.get(front);
  if (known?.scale !== key) {
    known = { scale: key, share: shareOf(points(), scale) };
    knownShares.set(front, known);
  }
  return known.share;
}

export function shareOfFront(front: Pick<FrontSnapshot, 'values' | 'found'>, scale: Scale): number {
  return rememberedShare(front, scale, () => pointsOf(front));
}

type Fronts = Pick<RunState, 'fronts' | 'liveFront'>;

function frontsOf({ fronts = [], liveFront }: Fronts): FrontSnapshot[] {
  const isLater = liveFront && liveFront.evaluations > (fronts.at(-1)?.evaluations ?? -1);
  return isLater ? [...fronts, liveFront] : fronts;
}

/** The box around the latest front of each run. Where these have no extent, it takes in the earlier fronts too. */
export function scaleOfRuns(objectives: readonly Objective[], runs: readonly Fronts[]): Scale | undefined {
  const latest = runs.flatMap((run) => frontsOf(run).slice(-1).flatMap(pointsOf));
  const isPoint = latest.length === 0 || rangesOf(latest).widths.every((width) => width === 0);
  return scaleOf(objectives, isPoint ? runs.flatMap((run) => frontsOf(run).flatMap(pointsOf)) : latest);
}

/** Undefined until a solution is feasible. To compare runs, give each the scale of them all. */
export function volumeCurveOf(
  objectives: readonly Objective[],
  run: Fronts,
  scale = scaleOfRuns(objectives, [run]),
): VolumeCurve | undefined {
  if (!scale) return undefined;
  const fronts = frontsOf(run);
  return {
    scale,
    evaluations: fronts.map(({ evaluations }) => evaluations),
    shares: fronts.map((front) => shareOfFront(front, scale)),
  };
}
