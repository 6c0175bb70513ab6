export interface Range {
  min: number;
  max: number;
}

export function clamp(value: number, { min, max }: Range): number {
  return Math.min(max, Math.max(min, value));
}

/** Where `value` lies in `range`, from 0 to 1. On a log axis, whatever is below the range lies at 0. */
export function shareOf(value: number, { min, max }: Range, log = false): number {
  return log ? Math.log(Math.max(value, min) / min) / Math.log(max / min) : (value - min) / (max - min);
}

export function valueAtShare(share: number, { min, max }: Range, log = false): number {
  return log ? min * (max / min) ** share : min + share * (max - min);
}

/** Slides `wanted` into `whole`, and widens it to `least`. Undefined once it covers the whole. */
export function fitZoom(
  wanted: Range | undefined,
  whole: Range,
  least: number,
  log = false,
): Range | undefined {
  if (!wanted) return undefined;
  const from = shareOf(wanted.min, whole, log);
  const widened = { min: wanted.min, max: Math.max(wanted.max, wanted.min + least) };
  const span = log
    ? Math.log(widened.max / widened.min) / Math.log(whole.max / whole.min)
    : shareOf(widened.max, whole) - from;
  if (!(span < 1 - 1e-9)) return undefined;
  const start = clamp(from, { min: 0, max: 1 - span });
  return { min: valueAtShare(start, whole, log), max: valueAtShare(start + span, whole, log) };
}
