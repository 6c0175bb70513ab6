// The file beside a log that holds a live run's newest checkpoint.
import { renameSync, rmSync, writeFileSync } from 'node:fs';
import writeFileAtomic from 'write-file-atomic';
import type { CheckpointEvent, StartEvent } from '../../records/events.js';
import { isHeldOpen } from '../system/file-errors.js';
import { sidecarOf } from '../system/paths.js';
import { createDecoder, createEncoder } from './codec.js';
import { readJsonLines } from './json-lines.js';
import { draftsOf } from './leftovers.js';
import { isIntact } from './sealed-state.js';

/** The log matters more than its sidecar: with an older one, a resumed run only starts from an earlier point. */
function unlessHeldOpen(change: () => void): void {
  try {
    change();
  } catch (error) {
    if (!isHeldOpen(error)) throw error;
  }
}

export function writeSidecar(logPath: string, { startedAt }: StartEvent, checkpoint: CheckpointEvent): void {
  const text = `${JSON.stringify({ type: 'state', startedAt })}\n${createEncoder()(checkpoint)}`;
  // The library's own write ignores a short count, so a full disk would replace a good checkpoint by half of one.
  const tmpfileCreated = (draft: string): void => writeFileSync(draft, text);
  unlessHeldOpen(() => writeFileAtomic.sync(sidecarOf(logPath), '', { tmpfileCreated, fsync: false }));
}

export function removeSidecar(logPath: string): void {
  for (const path of [...draftsOf(logPath), sidecarOf(logPath)])
    unlessHeldOpen(() => rmSync(path, { force: true }));
}

/** Takes the sidecar along with a log that has moved. */
export function moveSidecar(from: string, to: string): void {
  try {
    renameSync(sidecarOf(from), sidecarOf(to));
  } catch {
    // There is none, or it moved with its folder.
  }
}

/** Undefined if it is missing, damaged or another run's; the run then goes on from an earlier point, to the same end. */
export async function readSidecar(logPath: string, start: StartEvent): Promise<CheckpointEvent | undefined> {
  try {
    const records: unknown[] = [];
    await readJsonLines(sidecarOf(logPath), (record) => records.push(record));
    const event = createDecoder(start)(records[1]);
    const isOfThisRun = Object(records[0]).startedAt === start.startedAt;
    return isOfThisRun && event?.type === 'checkpoint' && isIntact(event.state) ? event : undefined;
  } catch {
    return undefined;
  }
}
