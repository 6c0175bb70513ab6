// Math.exp, Math.log and ** give other last digits from one runtime to the next, and so another value for a stored
// solution and another run from the same seed. Sums, products, quotients and Math.sqrt are the same everywhere.
// These follow the methods and coefficients of fdlibm, as Node 20 to 24 do on x64. Stored solutions rely on every digit.

/** ln 2 in two parts, of which the first times an exponent is exact. */
const LN2_HIGH = 0.6931471803691238;
const LN2_LOW = 1.9082149292705877e-10;
const SMALLEST_NORMAL = 2.2250738585072014e-308;
/** The leading 20 bits of a double's fraction. */
const FRACTION = 0xfffff;

/** With s = f / (2 + f), ln(1 + f) = 2s + s (L1 s² + L2 s⁴ + … + L7 s¹⁴). */
const L1 = 0.6666666666666735;
const L2 = 0.3999999999940942;
const L3 = 0.2857142874366239;
const L4 = 0.22222198432149784;
const L5 = 0.1818357216161805;
const L6 = 0.15313837699209373;
const L7 = 0.14798198605116586;

const double = new DataView(new ArrayBuffer(8));

/** The sign, the exponent and the leading 20 bits of the fraction. */
function highWordOf(x: number): number {
  double.setFloat64(0, x, true);
  return double.getInt32(4, true);
}

/** 2^k for k from −1024 to 1023. Halving and doubling are exact. */
const POWERS_OF_TWO = new Float64Array(2048).fill(1);
for (let k = 1025; k < 2048; k++) POWERS_OF_TWO[k] = POWERS_OF_TWO[k - 1] * 2;
for (let k = 1023; k >= 0; k--) POWERS_OF_TWO[k] = POWERS_OF_TWO[k + 1] / 2;
const twoTo = (k: number): number => POWERS_OF_TWO[k + 1024];

export function exp(x: number): number {
  const size = Math.abs(x);
  if (!(size < 746)) return x < 0 ? 0 : x * Infinity;
  if (size < 3.725290298461914e-9) return 1 + x;
  if (x === 1) return Math.E;
  // x = k ln 2 + r, with |r| at most about ½ ln 2.
  const k = size < 0.3465735912322998 ? 0 : (Math.LOG2E * x + (x < 0 ? -0.5 : 0.5)) | 0;
  const high = x - k * LN2_HIGH;
  const low = k * LN2_LOW;
  const r = high - low;
  const t = r * r;
  const tail = 6.613756321437934e-5 + t * (-1.6533902205465252e-6 + t * 4.1381367970572385e-8);
  const c = r - t * (0.16666666666666602 + t * (-0.0027777777777015593 + t * tail));
  // In two steps, since 2^k itself may be out of range.
  return (1 - (low - (r * c) / (2 - c) - high)) * twoTo(k >> 1) * twoTo(k - (k >> 1));
}

export function log(x: number): number {
  if (x >= SMALLEST_NORMAL && x < Infinity) return logOfNormal(x, 0);
  if (x > 0) return x === Infinity ? x : logOfNormal(x * twoTo(54), -54);
  return x === 0 ? -Infinity : NaN;
}

/** ln(x · 2^shift). */
function logOfNormal(x: number, shift: number): number {
  // x = 2^k (1 + f), with 1 + f between √½ and √2.
  const word = highWordOf(x);
  const fraction = word & FRACTION;
  const exponent = ((word + 0x95f64) >> 20) - 1023;
  const f = x * twoTo(-exponent) - 1;
  const k = exponent + shift;
  if (((fraction + 2) & FRACTION) < 3) return k * LN2_HIGH - (f * f * (0.5 - (1 / 3) * f) - k * LN2_LOW - f);
  const s = f / (2 + f);
  const z = s * s;
  const w = z * z;
  const series = z * (L1 + w * (L3 + w * (L5 + w * L7))) + w * (L2 + w * (L4 + w * L6));
  const half = 0.5 * f * f;
  const isLarge = fraction >= 0x6147a && fraction <= 0x6b851;
  const excess = isLarge ? half - (s * (half + series) + k * LN2_LOW) : s * (f - series) - k * LN2_LOW;
  return k * LN2_HIGH - (excess - f);
}

/** ln(1 + x), which keeps its digits near x = 0. */
export function log1p(x: number): number {
  if (!(x > -1 && x < Infinity)) return log(1 + x);
  if (Math.abs(x) < 1.862645149230957e-9) return x - x * x * 0.5;
  // 1 + x = 2^k (1 + f), and `rest` makes up for the rounding of the sum.
  let k = 0;
  let f = x;
  let rest = 0;
  if (x <= -0.292893648147583 || x >= 0.4142136573791504) {
    const sum = x < twoTo(53) ? 1 + x : x;
    const word = highWordOf(sum);
    k = ((word + 0x95f62) >> 20) - 1023;
    f = sum * twoTo(-k) - 1;
    rest = k * LN2_LOW + (x >= twoTo(53) ? 0 : sum >= 2 ? 1 - (sum - x) : x - (sum - 1)) / sum;
    if (((word + 3) & FRACTION) < 4) return k * LN2_HIGH - (0.5 * f * f * (1 - (2 / 3) * f) - rest - f);
  }
  const half = 0.5 * f * f;
  const s = f / (2 + f);
  const z = s * s;
  const series = z * (L1 + z * (L2 + z * (L3 + z * (L4 + z * (L5 + z * (L6 + z * L7))))));
  return k * LN2_HIGH - (half - (s * (half + series) + rest) - f);
}

/** For a base of at least 0. */
export function power(base: number, exponent: number): number {
  return exponent === 0 ? 1 : exp(exponent * log(base));
}
