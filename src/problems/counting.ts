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
