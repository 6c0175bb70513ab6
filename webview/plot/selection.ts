/** Reads "0-9, 42, tent": indices, ranges and parts of labels. `unmatched` holds the terms that name no bit. */
export function parseSelection(
  text: string,
  bits: number,
  labels: string[] = [],
): { selected: number[]; unmatched: string[] } {
  const selected = new Set<number>();
  const unmatched: string[] = [];
  for (const term of text.split(',').map((each) => each.trim())) {
    if (!term) continue;
    const named = bitsInRange(term, bits) ?? bitsLabelled(term.toLowerCase(), labels);
    if (named.length === 0) unmatched.push(term);
    for (const bit of named) selected.add(bit);
  }
  return { selected: ascending(selected), unmatched };
}

function bitsInRange(term: string, bits: number): number[] | undefined {
  const match = /^(\d+)(?:\s*(?:-|–|\.\.)\s*(\d+))?$/.exec(term);
  if (!match) return undefined;
  const [first, last] = ascending([Number(match[1]), Number(match[2] ?? match[1])]);
  return Array.from({ length: Math.min(last, bits - 1) - first + 1 }, (_, i) => first + i);
}

/** A whole label beats a part, so that "x1" can be chosen without "x10". */
function bitsLabelled(term: string, labels: string[]): number[] {
  const where = (test: (label: string) => boolean): number[] =>
    labels.flatMap((label, bit) => (test(label.toLowerCase()) ? bit : []));
  const exact = where((label) => label === term);
  return exact.length > 0 ? exact : where((label) => label.includes(term));
}

/** Ascending bits as "0-9, 42". */
export function formatSelection(bits: number[]): string {
  const terms: string[] = [];
  for (let from = 0, to = 0; from < bits.length; from = ++to) {
    while (bits[to + 1] === bits[to] + 1) to++;
    terms.push(from === to ? String(bits[from]) : `${bits[from]}-${bits[to]}`);
  }
  return terms.join(', ');
}

/** Adds `bits`, or removes them if all are there already. */
export function toggleBits(selected: number[], bits: number[]): number[] {
  const next = new Set(selected);
  const remove = bits.every((bit) => next.has(bit));
  for (const bit of bits) next[remove ? 'delete' : 'add'](bit);
  return ascending(next);
}

function ascending(numbers: Iterable<number>): number[] {
  return [...numbers].sort((a, b) => a - b);
}
