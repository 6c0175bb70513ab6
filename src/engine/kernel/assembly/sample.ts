/**
 * Draws `count` strings, one byte a bit. One random byte against the threshold decides 255 bits in 256;
 * where the two are equal, 53 more random bits meet the rest of p, so that even p = 1e-9 is exact.
 *
 * `generator` holds two xoshiro256+ streams side by side (64 bytes) and a SplitMix64 counter (8 bytes).
 */
export function sample(
  count: usize,
  bits: usize,
  stride: usize,
  probabilities: usize,
  thresholds: usize,
  samples: usize,
  generator: usize,
  undecided: usize,
): void {
  let s0 = v128.load(generator, 0);
  let s1 = v128.load(generator, 16);
  let s2 = v128.load(generator, 32);
  let s3 = v128.load(generator, 48);
  let counter = load<u64>(generator, 64);
  const ones = i8x16.splat(1);

  for (let row = samples, end = samples + count * stride; row < end; row += stride) {
    let last = undecided;
    for (let bit: usize = 0; bit < bits; bit += 16) {
      const random = i64x2.add(s0, s3);
      const shifted = i64x2.shl(s1, 17);
      s2 = v128.xor(s2, s0);
      s3 = v128.xor(s3, s1);
      s1 = v128.xor(s1, s2);
      s0 = v128.xor(s0, s3);
      s2 = v128.xor(s2, shifted);
      s3 = v128.or(i64x2.shl(s3, 45), i64x2.shr_u(s3, 19));

      const threshold = v128.load(thresholds + bit);
      v128.store(row + bit, i8x16.min_u(i8x16.sub_sat_u(threshold, random), ones));
      // Listed without a branch, which would be mispredicted in one block of 16.
      const equal = <u32>i8x16.bitmask(i8x16.eq(random, threshold));
      store<u32>(last, ((<u32>bit) << 12) | equal);
      last += ((equal + 0xffff) >> 16) << 2;
    }

    for (let entry = undecided; entry < last; entry += 4) {
      const packed = load<u32>(entry);
      for (let equal = packed & 0xffff; equal !== 0; equal &= equal - 1) {
        const bit = <usize>(((packed >> 16) << 4) + ctz(equal));
        if (bit >= bits) break;
        counter += 0x9e3779b97f4a7c15;
        const rest = 256 * load<f64>(probabilities + (bit << 3)) - <f64>load<u8>(thresholds + bit);
        store<u8>(row + bit, uniform(counter) < rest);
      }
    }
  }

  v128.store(generator, s0, 0);
  v128.store(generator, s1, 16);
  v128.store(generator, s2, 32);
  v128.store(generator, s3, 48);
  store<u64>(generator, counter, 64);
}

/** SplitMix64's output function, scaled to [0, 1). */
// @inline
function uniform(counter: u64): f64 {
  let z = (counter ^ (counter >> 30)) * 0xbf58476d1ce4e5b9;
  z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
  return <f64>(<i64>((z ^ (z >> 31)) >> 11)) * 1.1102230246251565e-16;
}
