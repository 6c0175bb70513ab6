import { LOG_FORMAT, type StartEvent } from '../../records/events.js';
import type { RunState } from '../../records/state.js';
import type { LogPlace } from '../messages/run.js';
import { portablePath, realPath } from '../system/paths.js';
import { toDisk } from '../system/secrets.js';
import { readLogEvents } from './reader.js';
import { fitnessFileOf, logFolderAt, LogWriter } from './writer.js';

/** Copies a log to a new place, keeping its `file` reference right; resolves to the new path. Never overwrites. */
export function copyLog(from: string, place: LogPlace): Promise<string> {
  return rewrite(from, place, (begin) => {
    let writer: LogWriter | undefined;
    // Records are copied as they are stored, so that the format and what this version does not know are kept.
    const visitRecord = (record: unknown): void => {
      if (writer) writer.writeLine(`${JSON.stringify(toDisk(record))}\n`);
      else writer = begin(record as StartEvent);
    };
    return readLogEvents(from, () => undefined, { visitRecord });
  });
}

/** Writes a log from memory, for a run whose own log (at `from`) failed; resolves to the new path. Never overwrites. */
export function saveState(
  {
    start,
    history,
    frames,
    improvements,
    evaluations,
    interactions,
    earlierInteractions = [],
    drawings = [],
    fronts = [],
    steering = [],
    best,
    end,
  }: RunState,
  from: string,
  place: LogPlace,
): Promise<string> {
  return rewrite(from, place, async (begin) => {
    const writer = begin({ ...start, format: LOG_FORMAT });
    if (history) writer.write(history);
    // They come first, since each voids what was logged before it.
    for (const change of steering) writer.write(change);
    for (const frame of frames) writer.write({ ...frame, type: 'frame' });
    writer.write({ type: 'improvements', ...improvements });
    for (const record of evaluations) writer.write(record);
    for (const earlier of earlierInteractions) writer.write(earlier);
    if (interactions) writer.write(interactions);
    for (const drawing of drawings) writer.write({ type: 'drawing', ...drawing });
    for (const front of fronts) writer.write(front);
    if (end) writer.write(end);
    else if (best) writer.write({ type: 'best', ...best });
  });
}

async function rewrite(
  from: string,
  place: LogPlace,
  replay: (begin: (start: StartEvent) => LogWriter) => Promise<unknown>,
): Promise<string> {
  let writer!: LogWriter;
  try {
    await replay((start) => {
      const file = portablePath(realPath(logFolderAt(place)), realPath(fitnessFileOf(start, from)));
      return (writer = LogWriter.create(place, { ...start, file }));
    });
  } catch (error) {
    // Half a copy would pass for a run that was interrupted.
    writer?.discard();
    throw error;
  }
  writer.close();
  return writer.path;
}
