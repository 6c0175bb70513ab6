// `log` of src/space/math.ts, digit for digit. A call out to that one costs more than the rest of a settled string's draw.

const LN2_HIGH = 0.6931471803691238;
const LN2_LOW = 1.9082149292705877e-10;
const FRACTION = 0xfffff;
const L1 = 0.6666666666666735;
const L2 = 0.3999999999940942;
const L3 = 0.2857142874366239;
const L4 = 0.22222198432149784;
const L5 = 0.1818357216161805;
const L6 = 0.15313837699209373;
const L7 = 0.14798198605116586;

/** For a positive normal number. */
// @inline
export function log(x: f64): f64 {
  const word = <i32>(reinterpret<i64>(x) >> 32);
  const fraction = word & FRACTION;
  const exponent = ((word + 0x95f64) >> 20) - 1023;
  const f = reinterpret<f64>(reinterpret<i64>(x) - ((<i64>exponent) << 52)) - 1;
  const k = <f64>exponent;
  if (((fraction + 2) & FRACTION) < 3)
    return k * LN2_HIGH - (f * f * (0.5 - (<f64>1 / 3) * f) - k * LN2_LOW - f);
  const s = f / (2 + f);
  const z = s * s;
  const w = z * z;
  const series = z * (L1 + w * (L3 + w * (L5 + w * L7))) + w * (L2 + w * (L4 + w * L6));
  const half = 0.5 * f * f;
  // Chosen by a mask, since a branch would often be mispredicted.
  const isLarge = -i64(<u32>(fraction - 0x6147a) <= 0x6b851 - 0x6147a);
  const large = reinterpret<i64>(half - (s * (half + series) + k * LN2_LOW));
  const small = reinterpret<i64>(s * (f - series) - k * LN2_LOW);
  return k * LN2_HIGH - (reinterpret<f64>((large & isLarge) | (small & ~isLarge)) - f);
}
