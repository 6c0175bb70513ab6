import {
  closeSync,
  existsSync,
  openSync,
  realpathSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { chancesOf, hasChances } from '../../format/chances.js';
import { type Frame, PROBABILITY_SCALE, type Point, type StartEvent } from '../../records/events.js';
import { survivesResume } from '../../records/state.js';
import { SearchSpace } from '../../space/search-space.js';
import { UsageError } from '../../space/usage-error.js';
import { cellLabels } from '../../space/value-names.js';
import { readLogEvents } from '../log/reader.js';
import { withoutSecrets } from '../system/secrets.js';
import { toCsv } from './csv.js';
import { exportFile, type ExportOptions } from './destination.js';

/** A comma, and a probability with the five decimals that tell all levels apart. */
const CELL_BYTES = 8;

const COLUMNS: (keyof Point)[] = ['evaluations', 'generations', 'seconds'];
/** With several objectives, these are of the first alone. */
const FITNESS_COLUMNS: (keyof Point)[] = ['best', 'mean'];
/** These describe independent bits, and say nothing true of the values that bits encode. */
const BIT_COLUMNS: (keyof Point)[] = ['entropy', 'atLower', 'atUpper', 'drift'];

interface Layout {
  figures: (keyof Point)[];
  names: string[];
  levelsOf(frame: Frame): Uint16Array;
}

/** `first` tells whether the run logs chances. */
function layoutOf({ bits, labels, variables, options, objectives }: StartEvent, first?: Frame): Layout {
  // Only auto and cma have frames of shares, and `among` tells them from those of probabilities.
  const hasShares = ['auto', 'cma'].includes(options.algorithm);
  const common = [
    ...COLUMNS,
    ...(objectives ? [] : FITNESS_COLUMNS),
    ...(hasShares ? ['among' as const] : []),
  ];
  const figures = [...common, ...BIT_COLUMNS];
  if (!variables) {
    const names = labels ?? Array.from({ length: bits }, (_, bit) => `p${bit}`);
    return { figures, names, levelsOf: ({ probabilities }) => probabilities };
  }
  const space = SearchSpace.of(variables);
  const fields = space.fields.filter((field) => !first || hasChances(field, first));
  const cells = fields.flatMap(({ cell, cells }) => Array.from({ length: cells }, (_, i) => cell + i));
  return {
    figures: space.isBinary && !first?.chances ? figures : common,
    names: fields.flatMap(cellLabels),
    levelsOf(frame) {
      const chances = chancesOf(space, frame);
      return cells.length === chances.length ? chances : Uint16Array.from(cells, (cell) => chances[cell]);
    },
  };
}

/** Writes one row for each frame of a log, with a column for each bit, or for each value of the variables. */
export async function exportRunCsv(logPath: string, outPath: string, options?: ExportOptions): Promise<void> {
  refuseOwnLog(logPath, outPath);
  await exportFile(outPath, (draft) => writeFrames(logPath, draft), options);
}

export function refuseOwnLog(logPath: string, outPath: string): void {
  if (
    [logPath, outPath].every(existsSync) &&
    statSync(outPath).isFile() &&
    realpathSync(logPath) === realpathSync(outPath)
  )
    throw new UsageError(`${outPath} is the log itself, and a log is never overwritten.`);
}

async function writeFrames(logPath: string, outPath: string): Promise<void> {
  const rowOf = createRowWriter();
  let out: number | undefined;
  let size = 0;
  let start: StartEvent | undefined;
  let layout: Layout | undefined;
  const writeHeader = (file: number, chosen: Layout): Layout => {
    const header = toCsv([[...chosen.figures, ...chosen.names]]);
    size = Buffer.byteLength(header);
    writeFileSync(file, header);
    return chosen;
  };
  /** Where each row starts, so that a resumed run can take back the frames that it supersedes. */
  const rows: { evaluations: number; offset: number }[] = [];
  try {
    await readLogEvents(logPath, (event) => {
      if (event.type === 'start') {
        start = withoutSecrets(event);
        out = openSync(outPath, 'w');
      } else if (event.type === 'frame' && start && out !== undefined) {
        layout ??= writeHeader(out, layoutOf(start, event));
        const row = rowOf(layout.figures.map((name) => event[name]).join(','), layout.levelsOf(event));
        rows.push({ evaluations: event.evaluations, offset: size });
        size += row.length;
        writeFileSync(out, row);
      } else if (event.type === 'resume' && out !== undefined) {
        const superseded = rows.splice(rows.findLastIndex(survivesResume(event.lastFrame)) + 1);
        if (superseded.length === 0) return;
        truncateSync(outPath, (size = superseded[0].offset));
        closeSync(out);
        out = openSync(outPath, 'a');
      }
    });
    if (start && out !== undefined && !layout) writeHeader(out, layoutOf(start));
  } finally {
    if (out !== undefined) closeSync(out);
  }
}

/** There are few levels and many cells, so each level is formatted once, and then copied as one word. */
function createRowWriter(): (figures: string, levels: Uint16Array) => Buffer {
  const texts = Buffer.alloc(CELL_BYTES * (PROBABILITY_SCALE + 1));
  const words = new DataView(texts.buffer);
  const lengths = new Uint8Array(PROBABILITY_SCALE + 1);
  return (figures, levels) => {
    const row = Buffer.alloc(figures.length + CELL_BYTES * levels.length + 1);
    const cells = new DataView(row.buffer);
    let end = row.write(figures);
    for (let bit = 0; bit < levels.length; bit++) {
      const level = levels[bit];
      lengths[level] ||= texts.write(
        `,${Number((level / PROBABILITY_SCALE).toFixed(5))}`,
        CELL_BYTES * level,
      );
      cells.setBigUint64(end, words.getBigUint64(CELL_BYTES * level));
      end += lengths[level];
    }
    return row.subarray(0, end + row.write('\n', end));
  };
}
