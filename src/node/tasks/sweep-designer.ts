import { withReadySweep } from '../../problem/ready-sweeps.js';
import { suiteOf } from '../../problem/suite.js';
import type { SweepDesign } from '../../records/sweep.js';
import { quote } from '../../space/usage-error.js';
import type { LoadedProgram } from '../load/load.js';
import type { DesignRequest } from '../messages/sweep-task.js';
import { SweepDesigner } from '../sweep/design.js';
import type { TaskContext } from '../worker/context.js';

/** Builds each problem as a trial would, and resolves its cells. Undefined if there is no sweep. */
export async function designFile(
  { overrides }: TaskContext<'sweep'>,
  loaded: LoadedProgram,
  { fallback, trials }: DesignRequest,
): Promise<SweepDesign | undefined> {
  let instance = await loaded.load();
  let file = instance.members;
  const ready = file.sweep === undefined && typeof fallback === 'string' ? fallback : undefined;
  if (ready) file = withReadySweep(file, ready, overrides);
  const sweep = file.sweep ?? fallback;
  if (sweep === undefined) return undefined;

  const designer = new SweepDesigner(file, sweep, { ...overrides, trials });
  const suite = suiteOf(sweep);
  const names = overrides.problem === undefined ? Object.keys(suite ?? {}) : [overrides.problem];
  let isTouched = false;
  for (const name of names) {
    if (isTouched) instance = await loaded.load();
    isTouched = typeof suite?.[name] === 'function';
    await instance
      .build(name)
      .then((problem) => designer.add(problem, name))
      .catch((error: unknown) => {
        if (error instanceof Error && !error.message.includes(quote(name)))
          error.message = `In the problem ${quote(name)}: ${error.message}`;
        throw error;
      });
  }
  if (!suite) designer.add(file);
  return { ...designer.design, ...(ready && { ready }) };
}
