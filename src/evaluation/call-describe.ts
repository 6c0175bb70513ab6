import { type Bits, BitsCopier } from '../space/bits.js';
import { cut } from '../space/cut.js';

export const MAX_DESCRIPTION = 100_000;

/** What the user's `describe` makes of a solution, as text. */
export async function callDescribe(describe: (x: Bits) => unknown, string: Uint8Array): Promise<string> {
  return cut(textOf(await describe(new BitsCopier(string.length).copy(string))), MAX_DESCRIPTION);
}

function textOf(value: unknown): string {
  if (typeof value !== 'object' || value === null) return String(value);
  // Each value takes a character or more, so those past the limit are never shown.
  let valuesLeft = MAX_DESCRIPTION;
  return JSON.stringify(value, (_key, item: unknown) => {
    if (valuesLeft < 0) return undefined;
    if (item !== undefined) valuesLeft--;
    if (item instanceof Map) return Object.fromEntries(firstOf(item, valuesLeft + 1));
    if (
      Array.isArray(item) ||
      item instanceof Set ||
      (ArrayBuffer.isView(item) && !(item instanceof DataView))
    )
      return firstOf(item as Iterable<unknown>, valuesLeft + 1);
    return typeof item === 'bigint' || (typeof item === 'number' && !Number.isFinite(item))
      ? String(item)
      : item;
  });
}

function firstOf<T>(items: Iterable<T>, count: number): T[] {
  const first: T[] = [];
  for (const item of items) if (first.push(item) >= count) break;
  return first;
}
