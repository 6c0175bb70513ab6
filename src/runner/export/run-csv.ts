import { closeSync, openSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { PROBABILITY_SCALE, type Point } from '../../runlog/events.js';
import { toCsv } from './csv.js';
import { checkFileDestination, exportFailure } from './destination.js';
import { discardFile, makeFolder } from '../files.js';
import { readLogEvents } from '../log-reader.js';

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
  let size = 0;
  /** Where each row starts, so that a resumed run can take back the frames that it supersedes. */
  const rows: { evaluations: number; offset: number }[] = [];
  try {
    await readLogEvents(logPath, (event) => {
      if (event.type === 'start') {
        makeFolder(dirname(outPath));
        const names = event.labels ?? Array.from({ length: event.bits }, (_, bit) => `p${bit}`);
        const header = toCsv([[...COLUMNS, ...names]]);
        size = Buffer.byteLength(header);
        writeFileSync((out = openSync(outPath, 'w')), header);
      } else if (event.type === 'frame' && out !== undefined) {
        const cells = [
          ...COLUMNS.map((name) => event[name] ?? ''),
          Array.from(event.probabilities, textOf).join(','),
        ];
        const row = `${cells.join(',')}\n`;
        rows.push({ evaluations: event.evaluations, offset: size });
        size += row.length;
        writeFileSync(out, row);
      } else if (event.type === 'resume' && out !== undefined) {
        const superseded = rows.splice(
          rows.findLastIndex(({ evaluations }) => evaluations <= event.lastFrame) + 1,
        );
        if (superseded.length === 0) return;
        truncateSync(outPath, (size = superseded[0].offset));
        closeSync(out);
        out = openSync(outPath, 'a');
      }
    });
  } catch (error) {
    if (out !== undefined) discardFile(outPath);
    throw exportFailure(outPath, error);
  } finally {
    if (out !== undefined) closeSync(out);
  }
}
