import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { optimize } from '../../src/index.js';
import { readLog } from '../../src/node/log/reader.js';
import { drawingAt } from '../../src/records/drawings.js';
import type { RunEvent } from '../../src/records/events.js';
import { workspace } from '../support/workspace.js';

const ONES = 'x.reduce((sum, bit) => sum + bit, 0)';
const file = (draw = '', fitness = ONES) => `
  export const bits = 60, goal = 'maximize';
  export const options = { algorithm: 'pbil', seed: 1, maxEvaluations: 600 };
  export const fitness = (x) => ${fitness};
  ${draw}`;
const DRAW = `export const draw = (x) => '<svg><text>' + ${ONES} + '</text></svg>';`;
const LOG = 'f.pbil.jsonl';

async function run(source: string, ...flags: string[]) {
  const place = workspace({ 'f.ts': source });
  const ran = await place.pbil('run', 'f.ts', '--log', LOG, ...flags);
  const save = () => place.pbil('export', LOG, '--chart', 'answer', '--out', 'a.svg');
  return { ...place, ...ran, save, state: await readLog(place.path(LOG)) };
}

test('each moment has the drawing of a best so far, and the answer’s is exported', async () => {
  const { state, save, path } = await run(file(DRAW));
  expect(state.drawings!.length).toBeGreaterThan(5);
  for (const { evaluations, best } of state.points.slice(1)) {
    const { svg, fitness } = drawingAt(state, evaluations)!;
    expect(svg).toContain(`<text>${fitness}</text>`);
    expect(fitness).toBeLessThanOrEqual(best!);
  }
  expect((await save()).status).toBe(0);
  expect(readFileSync(path('a.svg'), 'utf8')).toBe(
    `<svg xmlns="http://www.w3.org/2000/svg"><text>${state.best!.fitness}</text></svg>\n`,
  );
});

test('a resumed run has the drawings of an unbroken one', async () => {
  const whole = await run(file(DRAW));
  const { pbil, path } = await run(file(DRAW), '--max-evaluations', '95');
  await pbil('resume', LOG, '--max-evaluations', '600');
  const { drawings, end } = await readLog(path(LOG));
  expect([drawings, end!.drawing]).toEqual([whole.state.drawings, whole.state.end!.drawing]);
});

test.each([
  ['() => { throw new RangeError("no ink"); }', 'It threw RangeError: no ink'],
  ['() => 7', 'starts with <svg, not 7'],
  ['async () => { throw new Error("late"); }', 'It returned a promise'],
  ['() => "<svg>".padEnd(100_001, "x")', '100,001 characters, and the limit is 100,000'],
])('draw = %s gets a notice, and the run goes on', async (draw, reason) => {
  const { status, stdout, stderr, state, save } = await run(file(`export const draw = ${draw};`));
  expect([status, state.end!.evaluations]).toEqual([0, 600]);
  expect(stdout + stderr).toContain(reason);
  expect(await save()).toMatchObject({ status: 2, stderr: expect.stringContaining(reason) });
});

test.each([
  ['on the way', 'true'],
  ['on the answer', 'calls >= 600'],
])('a draw that hangs %s is named, and the fitness is not blamed', async (_, when) => {
  const draw = `let calls = 0; export const draw = () => { while (${when}); return '<svg/>'; };`;
  const { state, stderr } = await run(file(draw, '++calls'), '--max-seconds', '0.5');
  expect(state.end!.unreturned).toMatchObject({ member: 'draw', input: state.best!.bits });
  expect(state.end!.unreturned!.location?.line).not.toBe(4);
  expect(stderr).toContain('`draw` had not returned after');
  expect(stderr).not.toContain('evaluationTimeout');
});

test('a draw that takes random numbers and spoils its input changes nothing, not even a proof', async () => {
  const draw = 'export const draw = (x) => (x.fill(0), `<svg id="${Math.random()}"/>`);';
  const outcome = async (source: string, ...flags: string[]) => {
    const { best, evaluations, stopReason, probabilities } = (await run(source, ...flags)).state.end!;
    return { best, evaluations, stopReason, probabilities };
  };
  const noisy = `${ONES} + Math.random()`;
  expect(await outcome(file(draw, noisy))).toEqual(await outcome(file('', noisy)));
  expect((await outcome(file(draw).replace('60', '5'), '--algorithm', 'auto')).stopReason).toBe('exhausted');
});

test('an export that is spelt like draw is left alone, and a run without one says how to get a drawing', async () => {
  const { status, save } = await run(file('export const raw = 1, draws = 2;'));
  expect(status).toBe(0);
  expect((await save()).stderr).toContain('Export draw(x)');
});

test.each([100, 5000, 100_000])('drawings of %i characters take 50,000 for each doubling', async (size) => {
  const events: RunEvent[] = [];
  let calls = 0;
  const draw = () => '<svg xmlns="">'.padEnd(size, 'x');
  await optimize(
    { bits: 60, goal: 'maximize', noisy: false, fitness: () => calls++, draw },
    { algorithm: 'pbil', seed: 1, maxEvaluations: 2 ** 14 },
    { onEvent: (event) => events.push(event) },
  );
  const drawn = events.filter(({ type }) => type === 'drawing').length;
  expect(drawn).toBeGreaterThan(3);
  expect(drawn * size).toBeLessThanOrEqual(14 * 50_000);
});
