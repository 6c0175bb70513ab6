import { open, type FileHandle } from 'node:fs/promises';
import type { StartEvent } from '../runlog/events.js';
import { applyEvent, initialState, type RunState } from '../runlog/state.js';
import { createDecoder, decodeStart } from './log-codec.js';

const FIRST_READ = 2 ** 14;
/** Holds the end record of the largest run. */
const LONGEST_READ = 2 ** 26;
const TELLING_TYPES = ['start', 'frame', 'resume', 'end'];

/** A log's state from its first and its last whole record alone, so the cost does not grow with the run. */
export async function readLogEnds(path: string): Promise<RunState> {
  const file = await open(path);
  try {
    const { size } = await file.stat();
    const state = initialState(decodeStart(await outermostRecord(file, size, 'first')));
    const last = await outermostRecord(file, size, 'last');
    if ((last as StartEvent).type !== 'start') applyEvent(state, createDecoder(state.start.bits)(last));
    return state;
  } finally {
    await file.close();
  }
}

async function outermostRecord(file: FileHandle, size: number, side: 'first' | 'last'): Promise<unknown> {
  for (let reach = FIRST_READ; reach <= LONGEST_READ; reach *= 4) {
    const length = Math.min(reach, size);
    const { buffer } = await file.read(Buffer.alloc(length), 0, length, side === 'first' ? 0 : size - length);
    const lines = buffer.toString().split('\n');
    if (side === 'last') lines.reverse();
    // The innermost line may go on beyond what was read.
    if (length < size) lines.pop();
    const candidates = lines.map((line) => line.trim()).filter(Boolean);
    // After the last frame may come a best, improvements, a checkpoint and a torn line.
    const allowed = side === 'first' ? 1 : 5;
    for (const line of candidates.slice(0, allowed)) {
      try {
        const record = JSON.parse(line);
        if (side === 'first' || TELLING_TYPES.includes(record.type)) return record;
      } catch {
        continue;
      }
    }
    if (length === size || candidates.length >= allowed) break;
  }
  throw new Error(`Its ${side} record cannot be read.`);
}
