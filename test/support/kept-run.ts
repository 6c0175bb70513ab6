import { expect } from 'vitest';
import { ONE_MAX_FILE } from './problems.js';
import { runSource, workspace } from './workspace.js';

/** Unlike auto, pbil asks for the same strings whatever the budget. */
const OPTIONS = ['--seed', '1', '--algorithm', 'pbil'];

/** The run that ends just before a `failingFile` fails. */
let sound;

/** Expects a `failingFile` to keep its log and its best so far, and resolves to its failure. */
export async function expectKeptRun(source: string, env = {}) {
  const { start, pbil } = workspace({ 'f.ts': source });
  const { json, status, stderr } = await start(['run', 'f.ts', '--json', ...OPTIONS], env).ended;
  expect([status, json.stopReason, json.evaluations]).toEqual([1, 'error', 26]);
  sound ??= await runSource(ONE_MAX_FILE, ...OPTIONS, '--max-evaluations', '25');
  expect(json.best).toEqual(sound.json.best);
  expect(await pbil('show', json.log, '--json')).toMatchObject({ status: 0, json });
  return { ...json.failure, stderr };
}
