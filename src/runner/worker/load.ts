import { type CheckedProblem, checkProblem, type UncheckedProblem } from '../../experiment/problem.js';
import { type Overrides, withOverrides } from '../../experiment/overrides.js';
import type { Program } from '../program.js';
import { membersOf } from './exports.js';
import { mapStackTraces } from './stack-traces.js';

const BUNDLE_URL = 'pbil-lab-bundle.mjs';

/** Each call runs the user's modules afresh, so that no module state is shared between two of them. */
export type Instantiate = () => Promise<UncheckedProblem>;

export async function loadProgram({ code, map }: Program): Promise<Instantiate> {
  mapStackTraces(BUNDLE_URL, map);
  // From memory, so that no temporary file can be left behind or fail on a full disk.
  const named = `${code}\n//# sourceURL=${BUNDLE_URL}\n`;
  const module = await import(`data:text/javascript;base64,${Buffer.from(named).toString('base64')}`);
  return async () => membersOf(await module.default());
}

export async function loadProblem(program: Program, overrides: Overrides): Promise<CheckedProblem> {
  const instantiate = await loadProgram(program);
  return checkProblem(withOverrides(await instantiate(), overrides));
}
