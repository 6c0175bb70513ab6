import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { workspace } from './workspace.js';

/** A fitness file with these `members` in place of its own. `list(n, make)`, `keyed(n, make)` and `nested(n, wrap)` build large ones, and `own(members)` an algorithm. */
export const fileWith = (
  members: string,
  library = 'pbil-lab',
) => `import { choice, flag, list as listOf, oneOf, partition, permutation, real, shares, subset } from '${library}';
const list = (length, make) => Array.from({ length }, (_, i) => make(i));
const keyed = (length, make) => Object.fromEntries(list(length, (i) => ['v' + i, make(i)]));
const nested = (depth, wrap) => list(depth, () => 0).reduce(wrap, 1);
const own = (members) => ({ bits, random }) => ({ ask: () => [list(bits, () => +(random() < 0.5))], tell() {}, save() {}, restore() {}, ...members });
const problem = { goal: 'max', fitness: () => 1, ${members} };
export default problem;
`;

/** From Node 24, Linux counts the main thread's room for compiled code as allocated, before any of it is used. */
const RESERVED_MB = parseInt(process.versions.node) >= 24 ? 512 : 0;

/** Starts a program whose every process may allocate this much, and may compute for this long. */
export const capped = (megabytes: number, seconds: number) =>
  process.platform === 'linux'
    ? ['sh', '-c', `ulimit -d ${1024 * (RESERVED_MB + megabytes)}; ulimit -t ${seconds}; exec "$@"`, 'sh']
    : [];

/** Gives the members to `optimize` in a process of its own, which prints the result's evaluations or the error. */
export async function optimizeWith(members: string, launcher: string[]) {
  const library = pathToFileURL(resolve('dist/index.mjs')).href;
  const { path } = workspace({
    'main.mjs': `${fileWith(members, library)}import { optimize } from '${library}';
      const run = optimize(problem, { maxEvaluations: 4 });
      console.log(await run.then(({ evaluations }) => evaluations, String));`,
  });
  const [command, ...rest] = [...launcher, process.execPath, path('main.mjs')];
  const child = spawn(command, rest, { stdio: ['ignore', 'pipe', 'inherit'] });
  let printed = '';
  child.stdout.on('data', (text) => (printed += text));
  await once(child, 'close');
  return printed.trim();
}
