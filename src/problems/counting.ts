// These loops are unrolled because V8 checks the array's kind and length again on every turn.

export function countOnes(x: Uint8Array): number {
  const n = x.length;
  let ones = 0;
  let i = 0;
  for (; i + 7 < n; i += 8)
    ones += x[i] + x[i + 1] + x[i + 2] + x[i + 3] + x[i + 4] + x[i + 5] + x[i + 6] + x[i + 7];
  for (; i < n; i++) ones += x[i];
  return ones;
}

export function countLeadingOnes(x: Uint8Array): number {
  const n = x.length;
  let i = 0;
  while (i + 7 < n && x[i] & x[i + 1] & x[i + 2] & x[i + 3] & x[i + 4] & x[i + 5] & x[i + 6] & x[i + 7])
    i += 8;
  while (i < n && x[i] === 1) i++;
  return i;
}

export function weightedSum(weights: Float64Array, x: Uint8Array): number {
  const n = weights.length;
  let sum = 0;
  let i = 0;
  for (; i + 3 < n; i += 4)
    sum +=
      weights[i] * x[i] + weights[i + 1] * x[i + 1] + (weights[i + 2] * x[i + 2] + weights[i + 3] * x[i + 3]);
  for (; i < n; i++) sum += weights[i] * x[i];
  return sum;
}

/** The sum of a trap over the blocks before `end`: `size` for all ones, otherwise `size - 1 - ones`. */
export function trapSum(x: Uint8Array, size: number, end: number): number {
  let sum = 0;
  for (let start = 0; start < end; start += size) {
    let ones = 0;
    let i = start;
    for (; i + 3 < start + size; i += 4) ones += x[i] + x[i + 1] + x[i + 2] + x[i + 3];
    for (; i < start + size; i++) ones += x[i];
    sum += ones === size ? size : size - 1 - ones;
  }
  return sum;
}
