import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { optimize } from '../dist/index.mjs';
import { algorithms, fitness as leadingOnes } from '../examples/sig-cga.js';
import { workspace } from './support/workspace.js';

async function pbil(command, file, ...flags) {
  const { status, stderr, json } = await workspace().pbil(
    command,
    resolve(file),
    '--json',
    '--seed',
    '1',
    ...flags,
  );
  expect(status, stderr).toBe(0);
  return json;
}

const fitnessFiles = ['examples', 'media/templates'].flatMap((folder) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.ts') && !name.startsWith('ask-and-tell'))
    .map((name) => `${folder}/${name}`),
);

test.each(fitnessFiles)('%s starts', async (file) => {
  const problem = file.endsWith('pbo-suite.ts') ? ['--problem', 'F25'] : [];
  expect((await pbil('run', file, ...problem, '--max-evaluations', '10')).evaluations).toBeGreaterThan(0);
});

test('the sweep template solves every cell', async () => {
  const { cells } = await pbil('sweep', 'media/templates/sweep.ts');
  expect(cells.map(({ successes }) => successes > 5)).toEqual(Array(6).fill(true));
});

test('feature selection trades error against columns, and its best three are sensors that respond', async () => {
  const { front, best } = await pbil('run', 'examples/feature-selection/select-features.ts');
  const counts = front.map(({ objectives }) => objectives.features);
  expect(counts.slice(-4)).toEqual([3, 2, 1, 0]);
  const names = readFileSync('examples/feature-selection/data.csv', 'utf8').split('\n')[0].split(',');
  const kept = ({ bits }) => names.filter((_, i) => bits[i] === '1');
  expect(kept(front.at(-4))).toEqual(Array(3).fill(expect.stringMatching(/_(3|8|12|17)$/)));
  expect(best.description).toContain(`Keep ${kept(best).join(', ')}\n`);
});

test('the trade-off template runs from the cheapest plan to the quickest', async () => {
  const { front } = await pbil('run', 'media/templates/trade-off.ts');
  expect([front[0].objectives, front.at(-1).objectives]).toEqual([
    { cost: 0, days: 60 },
    { cost: 7250, days: 35 },
  ]);
});

test('the printed schedule keeps every rule, at a cost near the least', async () => {
  const { best } = await pbil('run', 'examples/shift-schedule/schedule.ts');
  const week = best.description
    .split('\n')
    .map((day) => day.split(',').map((team) => team.match(/\b[A-H]\b/g)));
  const away = ['A', 'E', 'C', 'D', 'D', 'B'];
  expect(week.map((teams) => new Set(teams.flat()).size)).toEqual([4, 4, 4, 4, 4, 4]);
  for (const [day, [early, late]] of week.entries()) {
    expect([...early, ...late]).not.toContain(away[day]);
    expect(early.filter((person) => week[day - 1]?.[1].includes(person))).toEqual([]);
  }
  const worked = week.flat(2);
  for (const person of worked) expect(worked.filter((each) => each === person).length).toBeLessThanOrEqual(5);
  // The cheapest staff on all the shifts that they may work cost 2,730; a random week costs 3,510.
  expect(best.fitness).toBeGreaterThanOrEqual(2730);
  expect(best.fitness).toBeLessThan(2730 * 1.05);
});

test('the printed rounds serve each shop once, overload no van, and are near the shortest', async () => {
  const { best } = await pbil('run', 'examples/routing.ts');
  const crates = {
    bakery: 4,
    butcher: 6,
    cafe: 3,
    canteen: 7,
    deli: 2,
    diner: 5,
    grocer: 6,
    hotel: 8,
    kiosk: 1,
    market: 5,
    pub: 4,
    school: 3,
  };
  const rounds = [...best.description.matchAll(/^Van \d:(.*)/gm)].map(
    ([, round]) => round.match(/\w+/g) ?? [],
  );
  expect(rounds).toEqual(best.values.rounds);
  expect(rounds.flat().sort()).toEqual(Object.keys(crates));
  for (const round of rounds)
    expect(round.reduce((load, shop) => load + crates[shop], 0)).toBeLessThanOrEqual(20);
  // The best rounds give 99.463, by trying every three loads that fit, each in its best order.
  expect(best.fitness).toBeGreaterThan(99.46);
  expect(best.fitness).toBeLessThan(99.46 * 1.05);
});

// The first two optima come from trying every order and every subset. A roster's 14 shifts go to the cheapest staff.
test.each([
  ['permutation', 14],
  ['subset', 910],
  ['list', 0],
  ['partition', 0],
  ['roster', 5 * 90 + 5 * 100 + 4 * 120],
])('the %s template ends near its optimum', async (name, optimum) => {
  const { best } = await pbil('run', `media/templates/${name}.ts`);
  expect(best.fitness).toBeGreaterThanOrEqual(optimum);
  expect(best.fitness).toBeLessThanOrEqual(optimum * 1.05);
});

// The optima come from Gauss–Newton steps on the same data.
test.each([
  [
    'examples/fit-curve.ts',
    { bottom: 4.05382737, top: 95.9449421, halfDose: 0.349979993, slope: 1.39646813 },
  ],
  ['media/templates/curve.ts', { room: 21.0178138, excess: 68.9928433, rate: 0.0800188207 }],
])('%s finds the least squares to six digits', async (file, optimum) => {
  const { best } = await pbil('run', file);
  for (const [name, value] of Object.entries(optimum)) expect(best.values[name] / value).toBeCloseTo(1, 6);
});

test('tuning a timed program finds settings that meet its limit on size', async () => {
  const { best } = await pbil('run', 'examples/tune-program/tune.ts', '--max-evaluations', '30');
  const [tuned, untuned] = /(\d+) bytes; with no flags: (\d+)/.exec(best.description)!.slice(1).map(Number);
  expect(best.violations).toEqual({ size: tuned - 160_000 });
  expect([tuned <= 160_000, untuned > 160_000, best.fitness! > 0]).toEqual([true, true, true]);
}, 60_000);

const sigCga = (bits, fitness, options) =>
  optimize({
    algorithms,
    bits,
    goal: 'maximize',
    target: bits,
    fitness,
    options: { algorithm: 'sig-cga', seed: 1, ...options },
  });
const oneMax = (x) => x.reduce((ones, bit) => ones + bit, 0);

test.each([
  ['OneMax', oneMax],
  ['LeadingOnes', leadingOnes],
])(
  'with the paper’s ε, the sig-cGA solves %s and lowers no frequency',
  async (name, fitness) => {
    const bits = 26;
    const { stopReason, probabilities } = await sigCga(bits, fitness, {});
    expect(stopReason).toBe('target');
    const pattern = Array.from(probabilities, (p) => ({ [1 / 2]: 'h', [1 - 1 / bits]: 'U' })[p] ?? '?').join(
      '',
    );
    // On LeadingOnes the frequencies rise from left to right.
    expect(pattern).toMatch(name === 'OneMax' ? /^(h*U){5}[hU]*$/ : /^U{5,}h*$/);
  },
  60_000,
);

test('the sig-cGA turns a frequency down where zeros are better', async () => {
  const { stopReason, probabilities } = await sigCga(40, (x) => 40 - oneMax(x), { params: { epsilon: 2 } });
  expect([stopReason, Math.min(...probabilities)]).toEqual(['target', 1 / 40]);
  expect(Math.max(...probabilities)).toBeLessThanOrEqual(1 / 2);
});
