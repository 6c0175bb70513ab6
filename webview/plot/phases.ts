import { countOf } from '../../src/format/wording.js';
import type { Point } from '../../src/records/events.js';
import type { Range } from './range.js';

type Moment = Pick<Point, 'evaluations' | 'phase' | 'restarts' | 'among'>;

/** Restarts closer together than this are drawn as one hatched stretch, a crowd. */
export const RESTART_PIXELS = 10;

/** In pixels along the time axis. */
interface Strip {
  phases: (Range & { phase: string })[];
  restarts: number[];
  /** Where restarts cannot be told apart, on the screen or in the log. They cover the phases. */
  crowds: Range[];
}

/** A change is placed halfway between the moments around it, where the heat map changes too. */
export function stripOf(moments: Moment[], pixelOf: (evaluations: number) => number): Strip {
  const phases: Strip['phases'] = [];
  const groups: (Range & { count: number })[] = [];
  moments.forEach(({ evaluations, phase, restarts = 0 }, i) => {
    const before = moments[Math.max(0, i - 1)];
    const after = moments[Math.min(moments.length - 1, i + 1)];
    const [min, max] = [before, after].map((other) => pixelOf((other.evaluations + evaluations) / 2));
    const span = phases.at(-1);
    if (span && span.phase === phase) span.max = max;
    else if (phase) phases.push({ min, max, phase });

    const count = restarts - (before.restarts ?? 0);
    if (count <= 0) return;
    const [from, to] = count === 1 ? [min, min] : [pixelOf(before.evaluations), pixelOf(evaluations)];
    const group = groups.at(-1);
    if (group && from - group.max < RESTART_PIXELS)
      Object.assign(group, { max: to, count: group.count + count });
    else groups.push({ min: from, max: to, count });
  });
  return {
    phases,
    restarts: groups.filter(({ count }) => count === 1).map(({ min }) => min),
    crowds: groups.filter(({ count }) => count > 1).map(({ min, max }) => ({ min, max })),
  };
}

/** How a phase is drawn. `colour` is a role of the theme, or the place of a colour for compared things. */
export interface PhaseLook {
  colour: 'main' | 'second' | 'reference' | number;
  opacity: number;
  thin: boolean;
}

/** These look the same in every run. Thickness and opacity tell them apart without colour. */
const FIXED_LOOKS = new Map<string, PhaseLook>([
  ['learning', { colour: 'main', opacity: 1, thin: false }],
  ['gated', { colour: 'main', opacity: 0.45, thin: false }],
  ['climbing', { colour: 'second', opacity: 0.55, thin: true }],
  // Only logs of 0.2.0 and earlier have it.
  ['annealing', { colour: 'second', opacity: 1, thin: true }],
  ['walking', { colour: 'second', opacity: 0.75, thin: false }],
  ['scouting', { colour: 'reference', opacity: 1, thin: true }],
  ['sampling', { colour: 'reference', opacity: 0.55, thin: true }],
  ['modelling', { colour: 'main', opacity: 1, thin: true }],
  ['refining', { colour: 4, opacity: 1, thin: true }],
  ['hopping', { colour: 4, opacity: 0.55, thin: true }],
  ['adapting', { colour: 4, opacity: 1, thin: false }],
  ['fitting', { colour: 2, opacity: 1, thin: true }],
  ['solving', { colour: 2, opacity: 0.7, thin: false }],
  ['mixing', { colour: 3, opacity: 1, thin: false }],
  ['enumerating', { colour: 'reference', opacity: 1, thin: false }],
]);
/** For the phases whose names do not say what they do. */
export const PHASE_PHRASES = new Map([
  ['scouting', 'sparser and denser strings'],
  ['sampling', 'random solutions'],
  ['walking', 'local search'],
  ['modelling', 'guided by a fit'],
  ['refining', 'down the slope of the numbers'],
  ['hopping', 'one change, then refining'],
  ['adapting', 'CMA-ES'],
  ['fitting', 'measuring links'],
  ['solving', 'searching the fit'],
  ['mixing', 'swapping groups of bits'],
  ['enumerating', 'trying the rest'],
  ['aiming', 'at one objective, or a weighted sum'],
  ['stepping', 'to neighbours of the front'],
  ['blending', 'values of two members'],
  ['filling', 'gaps in the front'],
  ['scanning', 'the range of each number'],
  ['descending', 'down the slopes of the numbers'],
  ['varying', 'numbers at random'],
  ['passing', 'a gain along the front'],
]);
/** The first two colours for compared things are too like those above. Neighbours here differ in thickness too. */
const SPARE_LOOKS = [0, 1].flatMap((round) =>
  [2, 3, 4, 5].map((colour) => ({ colour, opacity: 1 - 0.45 * round, thin: (colour + round) % 2 === 1 })),
);
/** Shared by the phases that are left when the spare looks run out. */
export const OTHER_PHASES: PhaseLook = { colour: 'reference', opacity: 0.45, thin: false };

/** A look of its own for each phase, while they last, in the order of the legend. A longer run keeps the same looks. */
export function looksOf(moments: Moment[]): { looks: Map<string, PhaseLook>; hasOthers: boolean } {
  const seen = new Set(moments.map(({ phase }) => phase));
  const unknown = [...seen].filter((phase): phase is string => !!phase && !FIXED_LOOKS.has(phase));
  const looks = new Map([...FIXED_LOOKS].filter(([phase]) => seen.has(phase)));
  unknown.slice(0, SPARE_LOOKS.length).forEach((phase, i) => looks.set(phase, SPARE_LOOKS[i]));
  return { looks, hasOthers: unknown.length > SPARE_LOOKS.length };
}

/** Whether the levels are those of a learnt model. Others say nothing of selection or drift. */
export function isLearnt({ phase = 'learning', among }: Pick<Moment, 'phase' | 'among'>): boolean {
  return among === undefined && (phase === 'learning' || phase === 'gated');
}

/** Without shares, as in older logs, the levels outside learning are those around the search's current string. */
export function showsOneString(moment: Pick<Moment, 'phase' | 'among'>): boolean {
  return moment.among === undefined && !isLearnt(moment);
}

/** Whether `drift` gives a neutral band at this moment. */
export function hasBand({ phase = 'learning', among }: Moment): boolean {
  return phase === 'learning' && among === undefined;
}

/** The unbroken stretches that have a neutral band. A run without phases is one stretch. */
export function bandStretches<T extends Moment>(moments: T[]): T[][] {
  const stretches: T[][] = [];
  moments.forEach((moment, i) => {
    if (!hasBand(moment)) return;
    const goesOn = i > 0 && hasBand(moments[i - 1]) && moments[i - 1].restarts === moment.restarts;
    if (goesOn) stretches[stretches.length - 1].push(moment);
    else stretches.push([moment]);
  });
  return stretches;
}

export function describeRestarts(restarts = 0): string {
  return restarts === 0 ? 'no restart' : countOf(restarts, 'restart');
}
