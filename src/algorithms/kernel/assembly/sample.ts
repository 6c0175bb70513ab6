import { refresh, restingRun } from './blocks';
import {
  bits,
  generator,
  openBlocks,
  padded,
  populationSize,
  probabilities,
  rule,
  samples,
  states,
  thresholds,
  undecided,
} from './host';
import { log } from './log';
import { GAP_SCALE, ONES, OPEN, RESTING, STALE, UNDECIDED_BYTES } from './protocol';

v128.store(rule, i8x16.splat(1), ONES);

/** Draws a generation, one byte a bit. */
export function sample(): void {
  let openEnd = openBlocks;
  for (let bit: usize = 0; bit < padded; bit += 16) {
    let state = <i32>load<u8>(states + (bit >> 4));
    if (state === RESTING) bit += restingRun(bit) - 16;
    if (state === STALE) store<u8>(states + (bit >> 4), (state = refresh(bit)));
    store<u32>(openEnd, bit);
    openEnd += usize(state === OPEN) << 2;
  }
  if (openEnd < openBlocks + (padded >> 2)) stirResting();
  if (openEnd > openBlocks) drawOpen(openEnd);
}

/** Skips from one bit that goes against its margin to the next. Their blocks turn stale, and so are written again. */
function stirResting(): void {
  const size = <f64>(populationSize * padded);
  const gapScale = load<f64>(rule, GAP_SCALE);
  // Gaps are geometric. With no margin the first is infinite or NaN, which ends the loop.
  for (let place: f64 = -1; (place += 1 + floor(log(1 - uniform()) * gapScale)) < size;) {
    const bit = <usize>place % padded;
    if (bit >= bits || load<u8>(states + (bit >> 4)) === OPEN) continue;
    store<u8>(samples + <usize>place, load<u8>(thresholds + bit) === 0);
    store<u8>(states + (bit >> 4), STALE);
  }
}

/**
 * One random byte against the threshold decides 255 bits in 256; where the two are equal, 53 more random
 * bits meet the rest of p, so that even p = 1e-9 is exact.
 */
function drawOpen(openEnd: usize): void {
  let s0 = v128.load(generator, 0);
  let s1 = v128.load(generator, 16);
  let s2 = v128.load(generator, 32);
  let s3 = v128.load(generator, 48);
  const ones = v128.load(rule, ONES);
  let last = undecided;

  for (let row = samples, end = samples + populationSize * padded; row < end; row += padded) {
    for (let next = openBlocks; next < openEnd; next += 4) {
      const random = i64x2.add(s0, s3);
      const shifted = i64x2.shl(s1, 17);
      s2 = v128.xor(s2, s0);
      s3 = v128.xor(s3, s1);
      s1 = v128.xor(s1, s2);
      s0 = v128.xor(s0, s3);
      s2 = v128.xor(s2, shifted);
      s3 = v128.or(i64x2.shl(s3, 45), i64x2.shr_u(s3, 19));

      const bit = load<usize>(next);
      const threshold = v128.load(thresholds + bit);
      v128.store(row + bit, i8x16.min_u(i8x16.sub_sat_u(threshold, random), ones));
      // Listed without a branch, which would be mispredicted in one block of 16.
      const equal = <u32>i8x16.bitmask(i8x16.eq(random, threshold));
      store<u32>(last, ((<u32>bit) << 12) | equal);
      store<u32>(last, row, 4);
      last += ((equal + 0xffff) >> 16) << 3;
    }
    // Short strings share one pass over the list, whose end is mispredicted.
    if (last < undecided + UNDECIDED_BYTES && row + padded < end) continue;
    decide(last);
    last = undecided;
  }

  v128.store(generator, s0, 0);
  v128.store(generator, s1, 16);
  v128.store(generator, s2, 32);
  v128.store(generator, s3, 48);
}

// @inline
function decide(last: usize): void {
  for (let entry = undecided; entry < last; entry += 8) {
    const packed = load<u32>(entry);
    const row = load<usize>(entry, 4);
    for (let equal = packed & 0xffff; equal !== 0; equal &= equal - 1) {
      const bit = <usize>(((packed >> 16) << 4) + ctz(equal));
      if (bit >= bits) break;
      const rest = 256 * load<f64>(probabilities + (bit << 3)) - <f64>load<u8>(thresholds + bit);
      store<u8>(row + bit, uniform() < rest);
    }
  }
}

/** SplitMix64, scaled to [0, 1). */
// @inline
function uniform(): f64 {
  const counter = load<u64>(generator, 64) + 0x9e3779b97f4a7c15;
  store<u64>(generator, counter, 64);
  let z = (counter ^ (counter >> 30)) * 0xbf58476d1ce4e5b9;
  z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
  return <f64>(<i64>((z ^ (z >> 31)) >> 11)) * 1.1102230246251565e-16;
}
