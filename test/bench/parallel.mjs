// Slow functions, evaluated in parallel against one at a time.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { reportAskingAhead } from './ahead.mjs';
import { pbil, writeScratch } from './tools.mjs';

const HEAD = "export const bits = 40, goal = 'maximize';\nconst ones = (x) => x.reduce((a, b) => a + b, 0);";

const PYTHON = [
  'python3',
  ['-u', '-c', 'import json, sys\nfor line in sys.stdin: print(sum(json.loads(line)))'],
];
const CALLS = 20_000;

/** Calls a second, with nothing between the two processes but the pipes. */
async function barePipeRate() {
  const started = performance.now();
  const child = spawn(...PYTHON);
  const line = `${JSON.stringify(Array(40).fill(1))}\n`;
  let [calls, answer] = [0, ''];
  child.stdout.setEncoding('utf8').on('data', (text) => {
    if (!(answer += text).endsWith('\n')) return;
    answer = '';
    if (++calls < CALLS) child.stdin.write(line);
    else child.stdin.end();
  });
  child.stdin.write(line);
  await once(child, 'exit');
  return (1000 * CALLS) / (performance.now() - started);
}

export default async function (report, flags) {
  await reportAskingAhead(report, flags);
  const served = writeScratch(
    'served.js',
    `import { program } from 'pbil-lab/node';\n${HEAD}\nexport const fitness = program(...${JSON.stringify(PYTHON)});`,
  );
  const { evaluations, seconds } = pbil('run', served, '--max-evaluations', CALLS, '--seed', 1);
  const rate = evaluations / seconds;
  report({ name: 'Calls a second of a trivial Python program', value: rate, atLeast: 5000 });
  report({ name: 'The same against a bare pipe', value: rate / (await barePipeRate()), unit: '×' });

  const speedUp = (file, evaluations, ...flags) => {
    const seconds = (...more) =>
      pbil('run', file, '--max-evaluations', evaluations, '--seed', 1, ...more).seconds;
    return seconds() / seconds(...flags);
  };
  const busy = writeScratch(
    'busy.js',
    `${HEAD}\nexport function fitness(x) { for (const end = performance.now() + 5; performance.now() < end; ); return ones(x); }`,
  );
  const waiting = writeScratch(
    'waiting.js',
    `${HEAD}\nexport const fitness = (x) => new Promise((done) => setTimeout(done, 50, ones(x)));`,
  );
  report({
    name: 'A 5 ms function on two workers',
    value: speedUp(busy, 1000, '--workers', 2),
    unit: '×',
    atLeast: 1.8,
  });
  report({
    name: 'A 50 ms async function at concurrency 10',
    value: speedUp(waiting, 200, '--concurrency', 10),
    unit: '×',
    atLeast: 8,
  });
}
