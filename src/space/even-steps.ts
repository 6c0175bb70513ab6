/** Up to `count` of the items, from the first to the last. */
export function atEvenSteps<T>(items: T[], count: number): T[] {
  if (items.length <= count) return items;
  return Array.from(
    { length: count },
    (_, i) => items[Math.round((i / (count - 1) || 0) * (items.length - 1))],
  );
}
