/** The engine's limit. A test keeps the two equal, since this folder imports only types from it. */
export const MAX_BITS = 1_000_000;

/** A value as it was typed, cut short for a message. */
export function shown(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

export function isWhole(value: number, least: number, most: number): boolean {
  return Number.isInteger(value) && value >= least && value <= most;
}

export function notWhole(name: string, value: unknown, least: number, most: number): string {
  const [from, to] = [least, most].map((limit) => limit.toLocaleString('en'));
  return `${name} must be a whole number from ${from} to ${to}, not ${shown(value)}.`;
}

export function checkWhole(name: string, value: number, least: number, most: number): number {
  if (!isWhole(value, least, most)) throw new RangeError(notWhole(name, value, least, most));
  return value;
}

export function checkBits(bits: number): number {
  return checkWhole('bits', bits, 1, MAX_BITS);
}

export function wrongLength(x: Uint8Array, bits: number): RangeError {
  return new RangeError(`This problem was made for ${bits} bits, but the string has ${x.length}.`);
}
