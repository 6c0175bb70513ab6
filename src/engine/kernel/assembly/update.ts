// Equations 1 to 3 of Tanaka and Akimoto (2017), in one pass over blocks of 16 bits.
//
// `terms` spells out Σ w_j x_j. A term is a weight (f64), two counts (u32) and that many string addresses:
// first those to add, then those to subtract. Strings of one term are summed as bytes, 127 at most.
import { thresholdsOf } from './thresholds';

const CUMULATE = 1;
const GATE = 2;
const STEP = 4;

/** Fields of the `rule` record: each number is stored twice, as a vector. */
const MINUS_WEIGHT_SUM = 0;
const RATE = 16;
const LOWER = 32;
const UPPER = 48;
const PATH_DECAY = 64;
const PATH_GAIN = 80;
const GATE_LEVEL = 96;

/**
 * Updates two bits and returns their new probabilities. `sum` is their direction d; in a plain step, where
 * nothing else needs d, the rate is folded into the terms and `sum` is already p + c_p d.
 */
// @inline
function updatePair(
  mode: i32,
  sum: v128,
  at: usize,
  span: usize,
  rule: usize,
  lower: v128,
  upper: v128,
): v128 {
  if (mode !== STEP) {
    const p = v128.load(at);
    let s = v128.load(at + span);
    if (mode & CUMULATE) {
      s = f64x2.add(f64x2.mul(s, v128.load(rule, PATH_DECAY)), f64x2.mul(sum, v128.load(rule, PATH_GAIN)));
      v128.store(at + span, s);
    }
    if (!(mode & STEP)) return p;
    const level = f64x2.mul(v128.load(rule, GATE_LEVEL), p);
    const threshold = f64x2.sub(level, f64x2.mul(level, p));
    v128.store(at + 2 * span, threshold);
    sum = f64x2.add(p, v128.and(f64x2.mul(sum, v128.load(rule, RATE)), f64x2.gt(f64x2.mul(s, s), threshold)));
  }
  const next = f64x2.pmin(f64x2.pmax(sum, lower), upper);
  v128.store(at, next);
  return next;
}

// @inline
function addLow(sum: v128, counts: v128, weight: v128): v128 {
  return f64x2.add(sum, f64x2.mul(f64x2.convert_low_i32x4_s(counts), weight));
}

// @inline
function addHigh(sum: v128, counts: v128, weight: v128): v128 {
  return addLow(sum, v128.shuffle<u32>(counts, counts, 2, 3, 2, 3), weight);
}

/** `probabilities` is followed by the paths and then by their thresholds, each `padded` doubles long. */
// @inline
function update(
  mode: i32,
  padded: usize,
  probabilities: usize,
  thresholds: usize,
  terms: usize,
  termsEnd: usize,
  rule: usize,
): void {
  const span = padded << 3;
  const rate = v128.load(rule, RATE);
  let scale = v128.load(rule, MINUS_WEIGHT_SUM);
  if (mode === STEP) scale = f64x2.add(f64x2.splat(1), f64x2.mul(scale, rate));
  for (let bit: usize = 0; bit < padded; bit += 16) {
    const at = probabilities + (bit << 3);
    let d0 = f64x2.mul(v128.load(at, 0), scale);
    let d1 = f64x2.mul(v128.load(at, 16), scale);
    let d2 = f64x2.mul(v128.load(at, 32), scale);
    let d3 = f64x2.mul(v128.load(at, 48), scale);
    let d4 = f64x2.mul(v128.load(at, 64), scale);
    let d5 = f64x2.mul(v128.load(at, 80), scale);
    let d6 = f64x2.mul(v128.load(at, 96), scale);
    let d7 = f64x2.mul(v128.load(at, 112), scale);

    for (let next = terms; next < termsEnd;) {
      const weight = mode === STEP ? f64x2.mul(v128.load64_splat(next), rate) : v128.load64_splat(next);
      const addedEnd = next + 16 + (load<u32>(next, 8) << 2);
      const subtractedEnd = addedEnd + (load<u32>(next, 12) << 2);
      let counts = v128.load(load<usize>(next, 16) + bit);
      for (next += 20; next < addedEnd; next += 4)
        counts = i8x16.add(counts, v128.load(load<usize>(next) + bit));
      for (; next < subtractedEnd; next += 4) counts = i8x16.sub(counts, v128.load(load<usize>(next) + bit));

      const low = i16x8.extend_low_i8x16_s(counts);
      const high = i16x8.extend_high_i8x16_s(counts);
      let four = i32x4.extend_low_i16x8_s(low);
      d0 = addLow(d0, four, weight);
      d1 = addHigh(d1, four, weight);
      four = i32x4.extend_high_i16x8_s(low);
      d2 = addLow(d2, four, weight);
      d3 = addHigh(d3, four, weight);
      four = i32x4.extend_low_i16x8_s(high);
      d4 = addLow(d4, four, weight);
      d5 = addHigh(d5, four, weight);
      four = i32x4.extend_high_i16x8_s(high);
      d6 = addLow(d6, four, weight);
      d7 = addHigh(d7, four, weight);
    }

    const lower = v128.load(rule, LOWER);
    const upper = v128.load(rule, UPPER);
    d0 = updatePair(mode, d0, at, span, rule, lower, upper);
    d1 = updatePair(mode, d1, at + 16, span, rule, lower, upper);
    d2 = updatePair(mode, d2, at + 32, span, rule, lower, upper);
    d3 = updatePair(mode, d3, at + 48, span, rule, lower, upper);
    d4 = updatePair(mode, d4, at + 64, span, rule, lower, upper);
    d5 = updatePair(mode, d5, at + 80, span, rule, lower, upper);
    d6 = updatePair(mode, d6, at + 96, span, rule, lower, upper);
    d7 = updatePair(mode, d7, at + 112, span, rule, lower, upper);
    if (mode & STEP) v128.store(thresholds + bit, thresholdsOf(d0, d1, d2, d3, d4, d5, d6, d7));
  }
}

// Each constant mode compiles to its own loop, with no test left inside.

export function step(
  padded: usize,
  p: usize,
  thresholds: usize,
  terms: usize,
  end: usize,
  rule: usize,
): void {
  update(STEP, padded, p, thresholds, terms, end, rule);
}

export function cumulateAndStep(
  padded: usize,
  p: usize,
  thresholds: usize,
  terms: usize,
  end: usize,
  rule: usize,
): void {
  update(CUMULATE | GATE | STEP, padded, p, thresholds, terms, end, rule);
}

export function cumulate(
  padded: usize,
  p: usize,
  thresholds: usize,
  terms: usize,
  end: usize,
  rule: usize,
): void {
  update(CUMULATE, padded, p, thresholds, terms, end, rule);
}

export function gatedStep(
  padded: usize,
  p: usize,
  thresholds: usize,
  terms: usize,
  end: usize,
  rule: usize,
): void {
  update(GATE | STEP, padded, p, thresholds, terms, end, rule);
}
