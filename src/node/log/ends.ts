import { open, type FileHandle } from 'node:fs/promises';
import type { StartEvent } from '../../records/events.js';
import { decode, point } from '../../records/schemas.js';
import { applyEvent, initialState, type RunState } from '../../records/state.js';
import { createDecoder } from './codec.js';
import { linesFrom, type Side } from './json-lines.js';
import { readLog, readStart } from './reader.js';

/** After the last frame may come a few records of other types, and a torn line. */
const LAST_LINES = 32;
const TELLING_RECORDS = ['start', 'frame', 'resume', 'end'];

/**
 * A log's state from its first and its last whole record alone, so the cost does not grow with the run.
 * A frame's vectors depend on the frames before it, so `latest` has none.
 * A steered run is read whole, since its options changed in between, and so is a log of scores from outside.
 */
export async function readLogEnds(path: string): Promise<RunState> {
  const file = await open(path);
  try {
    const state = initialState(readStart(await outermostRecord(file, 'first'), path));
    if (state.start.outside) return await readLog(path);
    const last = await outermostRecord(file, 'last');
    if (last.steered) return await readLog(path);
    if (last.type === 'frame') {
      state.latest = { ...decode(point, last), probabilities: new Uint16Array() };
    } else if (last.type !== 'start') {
      const event = createDecoder(state.start)(last);
      if (event) applyEvent(state, event);
    }
    return state;
  } finally {
    await file.close();
  }
}

export async function readLogStart(path: string): Promise<StartEvent> {
  const file = await open(path);
  try {
    return readStart(await outermostRecord(file, 'first').catch(() => undefined), path);
  } finally {
    await file.close();
  }
}

async function outermostRecord(file: FileHandle, side: Side): Promise<{ type: string; steered?: unknown }> {
  let linesLeft = side === 'first' ? 1 : LAST_LINES;
  for await (const line of linesFrom(file, side)) {
    const opening = line.toString('utf8', 0, 100);
    if (opening.trim() === '' && line.length < 100) continue;
    try {
      // A checkpoint can take tens of megabytes, so it is not parsed where its opening names it.
      const record = opening.startsWith('{"type":"checkpoint"') ? {} : JSON.parse(line.toString().trim());
      if (side === 'first' || TELLING_RECORDS.includes(record.type)) return record;
    } catch {
      // It is torn.
    }
    if (--linesLeft === 0) break;
  }
  throw new Error(`Its ${side} record cannot be read.`);
}
