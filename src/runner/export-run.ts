import { closeSync, mkdirSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { PROBABILITY_SCALE, type Point } from '../runlog/events.js';
import { toCsv } from './csv.js';
import { checkFileDestination } from './export/destination.js';
import { readLogEvents } from './log-reader.js';

const COLUMNS: (keyof Point)[] = [
  'evaluations',
  'generations',
  'seconds',
  'best',
  'mean',
  'entropy',
  'atLower',
  'atUpper',
  'drift',
];

/** Writes one row for each frame of a log, with a column for each bit. */
export async function exportRunCsv(logPath: string, outPath: string): Promise<void> {
  await checkFileDestination(outPath);
  // Five decimals tell all levels apart. There are few of them and many cells, so each is formatted once.
  const texts: string[] = [];
  const textOf = (level: number): string =>
    (texts[level] ??= String(Number((level / PROBABILITY_SCALE).toFixed(5))));
  texts.length = PROBABILITY_SCALE + 1;
  let out: number | undefined;
  try {
    await readLogEvents(logPath, (event) => {
      if (event.type === 'start') {
        mkdirSync(dirname(outPath), { recursive: true });
        const names = event.labels ?? Array.from({ length: event.bits }, (_, bit) => `p${bit}`);
        writeFileSync((out = openSync(outPath, 'w')), toCsv([[...COLUMNS, ...names]]));
      } else if (event.type === 'frame' && out !== undefined) {
        const cells = [
          ...COLUMNS.map((name) => event[name] ?? ''),
          Array.from(event.probabilities, textOf).join(','),
        ];
        writeFileSync(out, `${cells.join(',')}\n`);
      }
    });
  } catch (error) {
    if (out !== undefined) rmSync(outPath, { force: true });
    throw error;
  } finally {
    if (out !== undefined) closeSync(out);
  }
}
