/** The bit with this number or label; failing those, the only one whose label holds the text. */
export function findBit(text: string, bits: number, labels: string[] = []): number | undefined {
  const wanted = text.trim().toLowerCase();
  if (wanted === '') return undefined;
  if (/^\d+$/.test(wanted) && Number(wanted) < bits) return Number(wanted);
  const matches = matchingBits(wanted, bits, labels);
  return (
    matches.find((bit) => labels[bit]?.toLowerCase() === wanted) ??
    (matches.length === 1 ? matches[0] : undefined)
  );
}

/** The bits with this number, or with the text in their label. No text matches all. */
export function matchingBits(text: string, bits: number, labels: string[] = []): number[] {
  const wanted = text.trim().toLowerCase();
  const all = Array.from({ length: bits }, (_, bit) => bit);
  if (wanted === '') return all;
  return all.filter((bit) => String(bit) === wanted || labels[bit]?.toLowerCase().includes(wanted));
}

/** Choosing the other axis's bit swaps the two. */
export function pairWith(pair: [number, number], axis: number, bit: number): [number, number] {
  const other = pair[1 - axis] === bit ? pair[axis] : pair[1 - axis];
  return axis === 0 ? [bit, other] : [other, bit];
}
