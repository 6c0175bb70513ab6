import { PATH_SCALE, PROBABILITY_SCALE, type Frame } from '../../src/records/events.js';
import { firstBitOf } from './bins.js';

/** How strongly a row is coloured for a single open gate. */
const FAINTEST = 0.4;

/** 1 for a gate that is open towards 1, −1 towards 0, and 0 for a shut one. */
export function gateOf(path: number): number {
  return Math.abs(path) > PATH_SCALE ? Math.sign(path) : 0;
}

export const GATE_PHRASES = ['Open towards 0', 'Shut', 'Open towards 1'];

export function gatePhrase(frame: Frame, bit: number): string {
  return frame.paths ? GATE_PHRASES[gateOf(frame.paths[bit]) + 1] : 'None: cumulation is off';
}

export function countGates(paths: Int8Array, from = 0, to = paths.length): { up: number; down: number } {
  let up = 0;
  let down = 0;
  for (let bit = from; bit < to; bit++) {
    if (paths[bit] > PATH_SCALE) up++;
    else if (paths[bit] < -PATH_SCALE) down++;
  }
  return { up, down };
}

const cache = new WeakMap<Int8Array, Uint16Array>();

/** A level of the probability palette for each row: ½ if all its gates are shut, else towards the side that most open to. */
export function gateLevels(paths: Int8Array, rows: number): Uint16Array {
  let levels = cache.get(paths);
  if (levels?.length === rows) return levels;
  levels = new Uint16Array(rows).map((_, row) => {
    const [from, to] = [row, row + 1].map((bin) => firstBitOf(bin, rows, paths.length));
    const { up, down } = countGates(paths, from, to);
    const strength = up + down > 0 ? FAINTEST + ((1 - FAINTEST) * (up + down)) / (to - from) : 0;
    return (PROBABILITY_SCALE * (1 + (up >= down ? strength : -strength))) / 2;
  });
  cache.set(paths, levels);
  return levels;
}
