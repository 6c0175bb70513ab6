// Asks and tells are killed at random moments, come in crowds, and fill a log to its limits.
import { existsSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { readLog } from '../../dist/node.cjs';
import { MAX_ASKED, MAX_ASKED_AT_ONCE, MAX_ASKED_BITS, MAX_BITS } from '../../src/space/limits.js';
import { capped } from '../support/oversized.js';
import { workspace } from '../support/workspace.js';

const ROUNDS = 6 * Number(process.env.ROUNDS ?? 2);
const fileOf = (members: string) => `import { partition, real } from 'pbil-lab';
  export const options = { seed: 1 }, ${members};`;
const VARIABLES = 'variables = { x: real(0, 1), teams: partition(9, 3) }';
const scoreOf = (id: number) => (id * 37) % 101;
const wordsFor = (ids: number[], score: (id: number) => unknown = scoreOf) =>
  ids.map((id) => `${id}=${JSON.stringify(score(id))}`);

async function solutionsIn(log: string) {
  const solutions = existsSync(log) ? ((await readLog(log)).outside?.solutions ?? []) : [];
  return solutions.map(({ id, bits, score }) => ({ id, bits, score }));
}

test.each([
  ['one objective', "goal = 'min'", scoreOf],
  ['a front', "goal = { a: 'min', b: 'min' }", (id: number) => ({ a: scoreOf(id), b: id % 7 })],
])('a killed ask or tell does all or nothing, with %s', async (_, goal, score) => {
  const { start, pbil, path } = workspace({ 'f.ts': fileOf(`${VARIABLES}, ${goal}`) });
  let kills = 0;
  /** Runs the command whole on one log. On the other it is killed, and repeated if it had no effect. */
  async function onBoth(argsFor: (log: string) => string[]) {
    const [before, began] = [await solutionsIn(path('broken')), performance.now()];
    expect(await pbil(...argsFor('whole'))).toMatchObject({ status: 0 });
    const milliseconds = performance.now() - began;
    const { child, ended } = start(argsFor('broken'));
    // It writes near its end.
    await setTimeout(milliseconds * (0.5 + 0.6 * Math.random()));
    child.kill('SIGKILL');
    if ((await ended).status === null) kills++;
    const [left, whole] = [await solutionsIn(path('broken')), await solutionsIn(path('whole'))];
    expect([before, whole]).toContainEqual(left);
    if (JSON.stringify(left) === JSON.stringify(before))
      expect(await pbil(...argsFor('broken'))).toMatchObject({ status: 0 });
    expect(await solutionsIn(path('broken'))).toEqual(whole);
    return whole;
  }
  for (let round = 0; round < ROUNDS; round++) {
    const asked = await onBoth((log) => ['ask', 'f.ts', '--log', log, '--count', '5']);
    // The newest waits for the next round.
    const ids = asked.slice(0, -1).flatMap(({ id, score: told }) => (told === undefined ? id : []));
    await onBoth((log) => ['tell', log, ...wordsFor(ids, score)]);
  }
  expect(kills).toBeGreaterThan(0);
});

test('ten asks and ten tells at once lose nothing', async () => {
  const { pbil, path } = workspace({ 'f.ts': fileOf(`${VARIABLES}, goal = 'min'`) });
  const ask = (count: number) => pbil('ask', 'f.ts', '--log', 'log', '--count', `${count}`, '--json');
  const ids: number[] = (await ask(10)).json.solutions.map(({ id }) => id);
  const ended = await Promise.all(ids.flatMap((id) => [ask(2), pbil('tell', 'log', ...wordsFor([id]))]));
  expect(ended.map(({ status }) => status)).toEqual(Array(20).fill(0));
  const solutions = await solutionsIn(path('log'));
  expect(solutions.map(({ score }) => score)).toEqual([...ids.map(scoreOf), ...Array(20).fill(undefined)]);
  expect(new Set(solutions.map(({ bits }) => bits)).size).toBe(30);
});

test.each([
  [40, MAX_ASKED],
  [MAX_BITS, Math.floor(MAX_ASKED_BITS / MAX_BITS)],
])('a log of %i bits takes %i solutions and their scores, and no more', async (bits, total) => {
  const { start } = workspace({ 'f.ts': fileOf(`bits = ${bits}, goal = 'min'`) });
  const pbil = (args: string[], input = '') => {
    const { child, ended } = start(args, {}, capped(4096, 120));
    child.stdin.end(input);
    return ended;
  };
  const ask = (count: number) => pbil(['ask', 'f.ts', '--log', 'log', '--count', `${count}`]);
  for (let asked = 0; asked < total; asked += MAX_ASKED_AT_ONCE) {
    const count = Math.min(MAX_ASKED_AT_ONCE, total - asked);
    const words = wordsFor(Array.from({ length: count }, (_, j) => asked + j + 1));
    for (const { status, stderr } of [await ask(count), await pbil(['tell', 'log', '-'], words.join('\n'))])
      expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  }
  expect(await ask(1)).toMatchObject({ status: 2, stderr: expect.stringContaining('above the limit') });
  expect((await pbil(['show', 'log', '--json'])).json.evaluations).toBe(total);
});
