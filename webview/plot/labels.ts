import { formatNumber } from '../../src/runlog/wording.js';

const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 6 });

export function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}

export function bitName(bit: number, labels: string[] | undefined): string {
  return labels?.[bit] ? `Bit ${bit} · ${shorten(labels[bit], 80)}` : `Bit ${bit}`;
}

/** Four decimals is what a frame's 16 bits can vouch for. */
export function formatProbability(probability: number): string {
  return probability.toFixed(4);
}

/** Null stands for a value that does not exist yet. */
export function formatFitness(value: number | null | undefined): string {
  return value === null || value === undefined ? '–' : formatNumber(value);
}

/** The shortest of "250K", "250001" and "2.5e-9" that does not round the value. */
export function formatTick(value: number): string {
  const size = Math.abs(value);
  const exact = Number(value.toPrecision(12));
  if (size >= 1e15 || (size > 0 && size < 1e-4)) return exact.toExponential();
  return size >= 1e4 && exact === Number(value.toPrecision(4)) ? compact.format(exact) : String(exact);
}

export function formatDuration(seconds: number): string {
  if (seconds < 0.9995) return `${Math.round(seconds * 1000)} ms`;
  if (seconds < 59.95) return `${seconds.toFixed(1)} s`;
  const whole = Math.round(seconds);
  const minutes = Math.floor(whole / 60);
  return minutes < 60
    ? `${minutes} min ${whole % 60} s`
    : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
