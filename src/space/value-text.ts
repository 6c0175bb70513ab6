/** Significant digits of a value in a label. */
export const LABEL_DIGITS = 4;
export const MOST_DIGITS = 17;

/** Up to `digits` significant digits, with no trailing zeros; integers stay whole. */
export function formatNumber(value: number, digits = 10): string {
  return String(
    Number.isInteger(value) || !Number.isFinite(value) ? value : Number(value.toPrecision(digits)),
  );
}

/** A list reads "[1, 2, 3]", and text has no quotes unless it is empty or could be taken for several items. */
export function formatValue(value: unknown, digits: number): string {
  if (typeof value === 'number') return formatNumber(value, digits);
  if (!Array.isArray(value)) return typeof value === 'object' ? JSON.stringify(value) : String(value);
  const isAmbiguous = (item: unknown): boolean => typeof item === 'string' && /^$|[,[\]]/.test(item);
  return `[${value.map((item) => (isAmbiguous(item) ? JSON.stringify(item) : formatValue(item, digits))).join(', ')}]`;
}
