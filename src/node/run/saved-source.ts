import { dirname, resolve } from 'node:path';
import type { RunRecipe } from '../../records/events.js';
import { compile } from '../compile/compile.js';
import { fitnessFileOf } from '../log/writer.js';
import type { FitnessSource } from '../messages/run.js';
import { unmaskSecrets } from '../system/secrets.js';

/** A logged run's file, with the goal, size, options and known solutions that it ran with. Its text comes from `buffers` or the disk. */
export function currentSourceOf(
  start: RunRecipe,
  logPath: string,
  buffers?: Record<string, string>,
): FitnessSource {
  const { problem, goal, objectives, bits, options } = start;
  const known = start.start && { start: start.start };
  return {
    file: fitnessFileOf(start, logPath),
    buffers,
    problem,
    goal: objectives ? undefined : goal,
    bits,
    options,
    ownOptions: false,
    ...known,
    loggedHistory: start.history ?? null,
  };
}

/** The same, with the code as the log saved it. Imported data and files that git ignores still come from the disk. */
export function savedSourceOf(start: RunRecipe, logPath: string): FitnessSource {
  const file = fitnessFileOf(start, logPath);
  const texts = Object.entries({ ...start.imports, [file]: start.source });
  const buffers = texts.map(([name, text]) => [resolve(dirname(file), name), unmaskSecrets(text)]);
  return currentSourceOf(start, logPath, Object.fromEntries(buffers));
}

/** Whether `source` compiles to the code and data that the logged run had. It runs nothing. */
export function isUnchanged(source: FitnessSource, start: RunRecipe): Promise<boolean> {
  return compile(source).then(
    ({ fingerprint }) => fingerprint === start.fingerprint,
    () => false,
  );
}
