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

/** Moves two bits' paths along their direction d, and returns d where their gates are open and 0 elsewhere. */
// @inline
function gated(mode: i32, d: v128, at: usize, span: usize, decay: v128, gain: v128, level: v128): v128 {
  let s = v128.load(at + span);
  if (mode & CUMULATE) {
    s = f64x2.add(f64x2.mul(s, decay), f64x2.mul(d, gain));
    v128.store(at + span, s);
  }
  if (!(mode & STEP)) return d;
  const p = v128.load(at);
  const scaled = f64x2.mul(level, p);
  const threshold = f64x2.sub(scaled, f64x2.mul(scaled, p));
  v128.store(at + 2 * span, threshold);
  return v128.and(d, f64x2.gt(f64x2.mul(s, s), threshold));
}

/** Stores and returns two bits' new probabilities. Without a gate, `sum` is not d but already p + c_p d. */
// @inline
function moved(mode: i32, sum: v128, at: usize, rate: v128, lower: v128, upper: v128): v128 {
  const free = mode & GATE ? f64x2.add(v128.load(at), f64x2.mul(sum, rate)) : sum;
  const next = f64x2.pmin(f64x2.pmax(free, lower), upper);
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

    if (mode !== STEP) {
      const decay = v128.load(rule, PATH_DECAY);
      const gain = v128.load(rule, PATH_GAIN);
      const level = v128.load(rule, GATE_LEVEL);
      d0 = gated(mode, d0, at, span, decay, gain, level);
      d1 = gated(mode, d1, at + 16, span, decay, gain, level);
      d2 = gated(mode, d2, at + 32, span, decay, gain, level);
      d3 = gated(mode, d3, at + 48, span, decay, gain, level);
      d4 = gated(mode, d4, at + 64, span, decay, gain, level);
      d5 = gated(mode, d5, at + 80, span, decay, gain, level);
      d6 = gated(mode, d6, at + 96, span, decay, gain, level);
      d7 = gated(mode, d7, at + 112, span, decay, gain, level);
      if (!(mode & STEP)) continue;
      // Most blocks have every gate shut.
      const open = v128.or(
        v128.or(v128.or(d0, d1), v128.or(d2, d3)),
        v128.or(v128.or(d4, d5), v128.or(d6, d7)),
      );
      if (!v128.any_true(open)) continue;
    }

    const lower = v128.load(rule, LOWER);
    const upper = v128.load(rule, UPPER);
    d0 = moved(mode, d0, at, rate, lower, upper);
    d1 = moved(mode, d1, at + 16, rate, lower, upper);
    d2 = moved(mode, d2, at + 32, rate, lower, upper);
    d3 = moved(mode, d3, at + 48, rate, lower, upper);
    d4 = moved(mode, d4, at + 64, rate, lower, upper);
    d5 = moved(mode, d5, at + 80, rate, lower, upper);
    d6 = moved(mode, d6, at + 96, rate, lower, upper);
    d7 = moved(mode, d7, at + 112, rate, lower, upper);
    v128.store(thresholds + bit, thresholdsOf(d0, d1, d2, d3, d4, d5, d6, d7));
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
