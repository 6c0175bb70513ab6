import { expect, test } from 'vitest';
import { runSource, workspace } from '../support/workspace.js';

const FILE = `
import { choice, integer, list } from 'pbil-lab';
export const variables = { depth: integer(1, 12), shift: list(6, choice(['early', 'late', 'off'])) };
export const goal = 'maximize';
export const options = { hold: { depth: 12 }, seed: 1 };
export const fitness = ({ depth, shift }) => shift.filter((each) => each === 'late').length - depth;
`;

test("flags add to the file's hold, with workers too, and the summary says what was held", async () => {
  const flags = ['--hold', 'shift[0]=off', '--hold', 'shift[1]=early', '--workers', '2'];
  const { stdout } = await workspace({ 'f.ts': FILE }).pbil('run', 'f.ts', ...flags);
  expect(stdout).toMatch(/Held +depth = 12, shift\[0\] = off, shift\[1\] = early\n/);
  expect(stdout).toMatch(/Best +-8,/);
  expect(stdout).toContain('held: proved optimal, all 81 settings tried');
  expect(stdout).not.toContain('bound');
});

test('an empty hold lets all go, and a wrong one is wrong usage', async () => {
  expect((await runSource(FILE, '--hold', '{}')).json.best.fitness).toBe(5);
  expect(await runSource(FILE, '--hold', 'shift[0]=of')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("hold: shift[0] must be one of ['early', 'late', 'off'], not 'of'."),
  });
});

test('a resumed run keeps the hold that it began with', async () => {
  const { pbil } = workspace({ 'f.ts': FILE });
  const hold = ['--hold', 'shift[0]=off'];
  await pbil('run', 'f.ts', ...hold, '--max-evaluations', '20', '--log', 'a.pbil.jsonl');
  const { json } = await pbil('resume', 'a.pbil.jsonl', '--max-evaluations', '1000', '--json');
  expect(json).toMatchObject({ solutions: 243, best: { fitness: -7 } });
});

test('a sweep can compare holds', async () => {
  const sweep = "export const sweep = { trials: 1, grid: { hold: [{}, { 'shift[0]': 'off' }] } };";
  const { json } = await workspace({ 'f.ts': FILE + sweep }).pbil(
    'sweep',
    'f.ts',
    '--max-evaluations',
    '500',
    '--json',
  );
  expect(json.cells.map(({ meanBest }) => meanBest)).toEqual([5, -7]);
});
