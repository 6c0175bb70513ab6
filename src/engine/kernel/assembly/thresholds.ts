// A bit's threshold is the top byte of its probability: min(floor(256 p), 255).

/** Adding 16 leaves floor(256 p) in bits 8 to 19 of a double's upper word. */
// @inline
function topBytes(a: v128, b: v128): v128 {
  const offset = f64x2.splat(16);
  const upperWords = v128.shuffle<u32>(f64x2.add(a, offset), f64x2.add(b, offset), 1, 3, 5, 7);
  return i32x4.shr_u(i32x4.shl(upperWords, 12), 20);
}

// @inline
export function thresholdsOf(a: v128, b: v128, c: v128, d: v128, e: v128, f: v128, g: v128, h: v128): v128 {
  return i8x16.narrow_i16x8_u(
    i16x8.narrow_i32x4_s(topBytes(a, b), topBytes(c, d)),
    i16x8.narrow_i32x4_s(topBytes(e, f), topBytes(g, h)),
  );
}

export function refreshThresholds(from: usize, to: usize, probabilities: usize, thresholds: usize): void {
  for (let bit = from; bit < to; bit += 16) {
    const p = probabilities + (bit << 3);
    v128.store(
      thresholds + bit,
      thresholdsOf(
        v128.load(p, 0),
        v128.load(p, 16),
        v128.load(p, 32),
        v128.load(p, 48),
        v128.load(p, 64),
        v128.load(p, 80),
        v128.load(p, 96),
        v128.load(p, 112),
      ),
    );
  }
}
