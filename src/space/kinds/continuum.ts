// The values of a real with no grid of its own. Its levels lie about 10⁻¹⁵ of its range apart, and one that is next to a
// decimal takes that decimal, so that 0 and 0.01 are among its values.
import { exp, log } from '../math.js';
import type { NumberRange } from '../scale.js';

/** In steps. Above a half, so that every decimal is in reach of a level. */
const REACH = 0.75;
/** The last power of ten that a double holds exactly. */
const EXACT_POWER = 22;
const MOST_PLACES = 308;
const POWERS_OF_TEN = Float64Array.from({ length: MOST_PLACES + 1 }, (_, power) => Number(`1e${power}`));

/** The most decimal places at which neighbouring decimals lie two reaches apart, from the logarithm of the reach. */
function placesFor(logOfReach: number): number {
  return Math.max(-MOST_PLACES, Math.min(MOST_PLACES, Math.floor(-(logOfReach + Math.LN2) * Math.LOG10E)));
}

/** The nearest decimal of that many places if it is within `reach`, and otherwise the value. */
function snap(value: number, places: number, reach: number): number {
  const power = POWERS_OF_TEN[Math.abs(places)];
  const digits = Math.floor((places < 0 ? value / power : value * power) + 0.5);
  const decimal = places < 0 ? digits * power : digits / power;
  if (!(Math.abs(decimal - value) <= reach)) return value;
  return Math.abs(places) <= EXACT_POWER ? decimal : Number(`${digits}e${-places}`);
}

export function continuum({ min, max, isLog }: NumberRange, count: number): (level: number) => number {
  const last = count - 1;
  const half = last / 2;
  const bounded = (level: number, value: number): number =>
    level === 0 || value < min ? min : level === last || value > max ? max : value;
  // Both count from the middle, where nothing overflows.
  if (!isLog) {
    const [middle, step] = [min / 2 + max / 2, (max / 2 - min / 2) / half];
    const reach = REACH * step + Number.EPSILON * Math.max(-min, max);
    const places = placesFor(log(reach));
    return (level) => bounded(level, snap(middle + (level - half) * step, places, reach));
  }
  const middle = Math.sqrt(min) * Math.sqrt(max);
  const step = log(Math.sqrt(max) / Math.sqrt(min)) / half;
  const relativeReach = REACH * step + 2 * Number.EPSILON;
  const logOfMiddleReach = log(middle) + log(relativeReach);
  return (level) => {
    const exponent = (level - half) * step;
    const value = middle * exp(exponent);
    return bounded(level, snap(value, placesFor(logOfMiddleReach + exponent), value * relativeReach));
  };
}
