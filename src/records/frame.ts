import type { Model } from '../algorithms/model.js';
import { COARSE_BITS } from '../space/limits.js';
import type { SearchSpace } from '../space/search-space.js';
import { packBands } from './bands.js';
import { type Frame, PATH_SCALE, PROBABILITY_SCALE } from './events.js';

/** With no margin, this near to 0 or 1 counts as at it. */
const AT_MARGIN = 1e-9;

type ModelSummary = Pick<
  Frame,
  | 'drift'
  | 'phase'
  | 'restarts'
  | 'reached'
  | 'among'
  | 'entropy'
  | 'atLower'
  | 'atUpper'
  | 'probabilities'
  | 'chances'
  | 'paths'
  | 'bands'
  | 'gaussian'
>;

/** Each level's entropy, filled in as levels are met, because a logarithm costs as much as 30 sampled bits. */
const entropies = new Float64Array(PROBABILITY_SCALE + 1);

function entropyOf(level: number): number {
  if (level === 0 || level === PROBABILITY_SCALE) return 0;
  const p = level / PROBABILITY_SCALE;
  return (entropies[level] ||= -p * Math.log2(p) - (1 - p) * Math.log2(1 - p));
}

/** Longer strings have their levels rounded, which makes a log several times smaller. */
const EXACT_UP_TO_BITS = 256;
/** Half of this is the worst error: 0.0039, less than a pixel of a chart. */
const LEVEL_STEP = 512;
const HALF = PROBABILITY_SCALE / 2;

/** Steps count from ½. Beyond the last step, the distance to 0 or 1 is rounded to a power of two. */
function roundLevel(level: number): number {
  const distance = Math.min(level, PROBABILITY_SCALE - level);
  if (distance === 0) return level;
  const rounded =
    distance < LEVEL_STEP / 1.5
      ? 1 << (31 - Math.clz32(1.5 * distance))
      : HALF - LEVEL_STEP * Math.floor((HALF - distance) / LEVEL_STEP + 0.5);
  return level < HALF ? rounded : PROBABILITY_SCALE - rounded;
}

/** Only a certain bit gets the level of 0 or 1. */
function offTheEnds(level: number, p: number): number {
  return p > 0 && p < 1 ? Math.max(1, Math.min(PROBABILITY_SCALE - 1, level)) : level;
}

/** Filled in as levels are met. */
const roundedLevels = new Uint16Array(PROBABILITY_SCALE + 1);

/** Six digits are more than any chart shows, and the rest would be a tenth of a log. */
const shorten = (value: number): number => Number(value.toPrecision(6));

/** The part of a frame that comes from the algorithm. */
export function summarizeModel(
  { probabilities, chances, margin, drift, cycle, among, gate, bands }: Model,
  space?: SearchSpace,
): ModelSummary {
  const bits = probabilities.length;
  const levels = new Uint16Array(bits);
  const edge = Math.max(margin * (1 + AT_MARGIN), AT_MARGIN);
  const rounds = bits > EXACT_UP_TO_BITS;
  // Rounding never takes a bit past a margin, and a bit at one keeps its level.
  const lowest = Math.max(1, Math.round(margin * PROBABILITY_SCALE));
  let entropy = 0;
  let atLower = 0;
  let atUpper = 0;
  for (let bit = 0; bit < bits; bit++) {
    const p = probabilities[bit];
    const level = (p * PROBABILITY_SCALE + 0.5) | 0;
    levels[bit] =
      rounds && p > edge && p < 1 - edge
        ? Math.max(lowest, Math.min(PROBABILITY_SCALE - lowest, (roundedLevels[level] ||= roundLevel(level))))
        : offTheEnds(level, p);
    entropy += entropyOf(level);
    atLower += Number(p <= edge);
    atUpper += Number(p >= 1 - edge);
  }
  // No chart shows the later bits of a continuous real, and they would be most of a log.
  for (const { scale, from, bits: own } of (chances && space?.binned) ?? [])
    if (scale.range?.isFine) levels.fill(HALF, from + COARSE_BITS, from + own);
  const summary = {
    drift: shorten(drift),
    ...cycle,
    ...(among !== undefined && { among }),
    entropy: shorten(entropy / bits),
    atLower: atLower / bits,
    atUpper: atUpper / bits,
    probabilities: levels,
    ...(chances && { chances: chanceLevels(chances) }),
    ...(bands && { bands: packBands(bands) }),
    ...(bands?.gaussian && { gaussian: bands.gaussian }),
  };
  return gate ? { ...summary, paths: pathLevels(gate) } : summary;
}

/** Many chances keep their six leading binary digits, so that small ones stay apart. */
function chanceLevels(chances: Float64Array): Uint16Array {
  const levels = new Uint16Array(chances.length);
  for (let cell = 0; cell < levels.length; cell++) {
    const level = offTheEnds((chances[cell] * PROBABILITY_SCALE + 0.5) | 0, chances[cell]);
    const distance = Math.min(level, PROBABILITY_SCALE - level);
    const dropped = levels.length > EXACT_UP_TO_BITS ? Math.max(0, 26 - Math.clz32(distance)) : 0;
    const rounded = ((distance + ((1 << dropped) >> 1)) >> dropped) << dropped;
    levels[cell] = level < HALF ? rounded : PROBABILITY_SCALE - rounded;
  }
  return levels;
}

function pathLevels({ paths, thresholds }: NonNullable<Model['gate']>): Int8Array {
  const levels = new Int8Array(paths.length);
  for (let bit = 0; bit < paths.length; bit++) {
    const s = paths[bit];
    if (s === 0) continue;
    // Rounded up, so that a level exceeds the scale exactly where the gate was open.
    const size = Math.min(127, Math.ceil(PATH_SCALE * Math.sqrt((s * s) / thresholds[bit])));
    levels[bit] = s > 0 ? size : -size;
  }
  return levels;
}

export function probabilitiesOf(frame: Frame): Float64Array {
  return Float64Array.from(frame.probabilities, (level) => level / PROBABILITY_SCALE);
}
