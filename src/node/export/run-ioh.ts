import { posix } from 'node:path';
import type { ResolvedOptions } from '../../algorithms/options.js';
import { describeStep, optionsOverTime } from '../../format/steering.js';
import { describeOptions } from '../../format/wording.js';
import { wasReheld } from '../../records/steering.js';
import { UsageError } from '../../space/usage-error.js';
import { DataError } from '../log/json-lines.js';
import { readLog } from '../log/reader.js';
import { withoutSecrets } from '../system/secrets.js';
import type { ExportOptions } from './destination.js';
import { addToIohFolder } from './ioh-folder.js';
import { iohFiles, iohProblemOf, type IohRun } from './ioh.js';

/** Adds a log to an IOHprofiler folder, as a data set of one run. A log with no end stops at its last improvement. */
export async function exportRunIoh(
  logPath: string,
  outFolder: string,
  exportOptions?: ExportOptions,
): Promise<void> {
  const {
    start,
    end,
    improvements,
    best: loggedBest,
    steering,
    history,
  } = withoutSecrets(await readLog(logPath));
  if (start.objectives)
    throw new UsageError(`${logPath} has several objectives, and this format holds one. Export its front.`);
  if (history)
    throw new UsageError(
      `${logPath} began with given scores, which this format cannot tell from those that a run pays for.`,
    );
  if (wasReheld({ steering }))
    throw new DataError(
      `${logPath} changed its hold on the way, and this format needs one problem throughout.`,
    );

  const found = improvements.evaluations.at(-1);
  const fitness = improvements.values.at(-1) ?? null;
  if (found === undefined && (!end || typeof end.best?.fitness === 'number'))
    throw new DataError(`${logPath} records no improvements, which this format needs. Run the file again.`);
  // A log that was cut short may lack the string of its last improvement.
  const bits = loggedBest && loggedBest.evaluation === found ? loggedBest.bits : '';
  const run: IohRun = {
    seed: start.seed,
    improvements,
    evaluations: end?.evaluations ?? found ?? 0,
    best: end ? end.best : { bits, fitness, evaluation: found ?? 0, violation: 0 },
    last: end?.last ?? null,
    stopReason: end?.stopReason,
  };
  const stages = optionsOverTime({ start, steering });
  // An attribute speaks of the whole run, so an option that changed is none.
  const options = Object.fromEntries(
    Object.entries(start.options).filter(([name, value]) =>
      stages.every((stage) => stage[name as keyof ResolvedOptions] === value),
    ),
  ) as ResolvedOptions;
  const steps = (steering ?? []).map((step) => describeStep(step, {}));
  const settings = [describeOptions(start.options).join(', '), ...steps].join('; then ');
  const cutShort = !end || end.stopReason === 'stopped' || end.stopReason === 'interrupted';
  const info = `${cutShort ? 'Incomplete run. ' : ''}PBIL Lab ${start.version}: ${settings}`;
  const problem = iohProblemOf(start.goal, start.benchmark, start.problem ?? posix.parse(start.file).name);
  const algorithm = {
    name: steering ? `${options.algorithm}-steered` : options.algorithm,
    info,
    scenarios: [{ problem, bits: start.bits, options, runs: [run] }],
  };
  const source = `${start.fingerprint} ${start.startedAt} ${start.seed}`;
  await addToIohFolder(outFolder, source, iohFiles([algorithm]), exportOptions);
}
