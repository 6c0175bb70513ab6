import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { startRun } from '../../dist/node.cjs';
import { readLog } from '../../src/node/log/reader.js';
import { PATIENTLY, workspace } from '../support/workspace.js';

/** With HANG set, `statement` runs on line 6 for a size of 13. */
const hangingFile = (statement: string) => `import { integer } from 'pbil-lab';
import { execFileSync } from 'node:child_process';
export const variables = { size: integer(1, 16) }, goal = 'max', options = { algorithm: 'random', seed: 1, maxEvaluations: 90 };
export async function fitness({ size }) {
  if (size === 13 && (({ ...process.env }).HANG ?? 'yes'))
    ${statement}
  return size;
}`;

test.each([
  ['for (;;);', 6],
  ['await new Promise((done) => setTimeout(done, 1e6));', 4],
  ["execFileSync(process.execPath, ['-e', 'setTimeout(() => 0, 1e6)']);", 4],
])('%s ends at maxSeconds with its input and line, and the run can go on', async (statement, line) => {
  const { pbil, start } = workspace({ 'f.ts': hangingFile(statement) });
  const cut = await pbil('run', 'f.ts', '--max-seconds', '0.3', '--log', 'run.jsonl', '--json');
  expect(cut).toMatchObject({
    status: 0,
    json: { stopReason: 'maxSeconds', unreturned: { values: { size: 13 }, location: { line } } },
    stderr: expect.stringMatching(
      `One call had not returned after .* at f.ts:${line}, with size = 13.*evaluationTimeout`,
    ),
  });
  const { json } = await start(['resume', 'run.jsonl', '--max-seconds', '99', '--json'], { HANG: '' }).ended;
  expect(json).toMatchObject({ evaluations: 90, best: { fitness: 16 } });
});

test('accepted changes bring the options that were edited, and keep those that were given', async () => {
  const text = hangingFile('for (;;);');
  const { pbil, path } = workspace({ 'f.ts': text.replace('seed: 1', 'seed: 1, concurrency: 2') });
  await pbil('run', 'f.ts', '--max-seconds', '0.3', '--max-evaluations', '40', '--log', 'run.jsonl');
  writeFileSync(
    path('f.ts'),
    text.replace('seed: 1', "seed: 1, evaluationTimeout: 0.2, onFailure: 'skip', maxSeconds: 0.1"),
  );
  const { json } = await pbil('resume', 'run.jsonl', '--accept-changes', '--max-seconds', '99', '--json');
  expect(json).toMatchObject({ stopReason: 'maxEvaluations', evaluations: 40 });
  expect(json.failures[0].message).toContain('evaluationTimeout of 0.2 s');
  const { options } = (await readLog(path('run.jsonl'))).start;
  expect(options).toMatchObject({
    evaluationTimeout: 0.2,
    onFailure: 'skip',
    maxSeconds: 99,
    concurrency: 1,
  });
});

test('top-level code that does not end is reported with its line, until it is stopped', async () => {
  const loads: any[] = [];
  const file = workspace({ 'f.ts': `${hangingFile('')}\nfor (;;);` }).path('f.ts');
  const run = startRun({ file, onSlowLoad: (load) => loads.push(load) }, () => undefined);
  await expect.poll(() => loads.find((load) => load?.location)?.location.line, PATIENTLY).toBe(9);
  run.stop();
  await run.done;
  expect(loads.at(-1)).toBeUndefined();
});

test('a describe that hangs is named with its line, and is left to Stop', async () => {
  const seen: any[] = [];
  const text = `${hangingFile(';').replace('seed: 1', 'seed: 1, maxSeconds: 0.2')}\nexport function describe() { for (;;); }`;
  const run = startRun({ file: workspace({ 'f.ts': text }).path('f.ts') }, (each) => seen.push(each));
  const call = { member: 'describe', location: { line: 9 } };
  await expect.poll(() => seen.at(-1), PATIENTLY).toMatchObject({ type: 'waiting', ...call });
  run.stop();
  await run.done;
  expect(seen.at(-1)).toMatchObject({ best: { fitness: 16 }, unreturned: call });
});

test('an endless loop is reported while it lasts, and named when it is stopped', async () => {
  const seen: any[] = [];
  const run = startRun({ file: workspace({ 'f.ts': hangingFile('for (;;);') }).path('f.ts') }, (each) =>
    seen.push(each),
  );
  await expect
    .poll(() => seen.at(-1), PATIENTLY)
    .toMatchObject({ type: 'waiting', location: { line: 6 }, values: { size: 13 } });
  const { evaluations, bestSoFar } = seen.findLast(({ type }) => type === 'progress');
  run.stop();
  await run.done;
  expect(seen.at(-1)).toMatchObject({ evaluations, best: bestSoFar });
  expect(seen.at(-1)).toMatchObject({ stopReason: 'stopped', unreturned: { values: { size: 13 } } });
});
