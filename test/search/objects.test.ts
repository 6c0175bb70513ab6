import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { answerAs } from '../../src/format/answer.js';
import { choice, encoding, list, permutation, subset } from '../../src/index.js';
import { loggable } from '../../src/problem/check-variables.js';
import { checkDeclarations } from '../../src/space/check-variables.js';
import { SearchSpace } from '../../src/space/search-space.js';
import { cellLabels, withNames } from '../../src/space/value-names.js';
import { valuesOfText } from '../../src/space/values.js';
import { workspace } from '../support/workspace.js';

const logged = (variables) => JSON.parse(JSON.stringify(loggable(checkDeclarations(variables))));
const loop: any = { label: 'loop' };
loop.next = loop;

test('an item is named by its name, label or id, and else by its index', () => {
  const items = [{ id: 1, name: 'a' }, { id: 2, label: 'b' }, { id: 0 }, { size: 1 }, { id: 'c' }, 'c'];
  const [field] = new SearchSpace(logged({ x: choice([...items, [64, 32], Math.tanh, loop]) })).fields;
  expect(cellLabels(field).join('; ').replaceAll('x = ', '')).toBe(
    'a; b; 0; #3; c #4; c; [64, 32]; tanh; loop',
  );
});

test('any JSON value is logged as it is', () => {
  fc.assert(
    fc.property(fc.array(fc.jsonValue({ maxDepth: 4 }), { minLength: 1 }), (items) => {
      expect(JSON.stringify(logged({ x: choice(items) })[0].choices)).toBe(JSON.stringify(items));
    }),
  );
});

test('every answer, as JSON or by its names, is taken back as the same solution', () => {
  const odd = [
    undefined,
    NaN,
    'NaN',
    1n,
    '1',
    Infinity,
    loop,
    Math.tanh,
    () => 1,
    new Date(0),
    new Date(0).toJSON(),
  ];
  const objects = [
    { run: () => 1 },
    { run: () => 2 },
    {},
    new Map([[1, 2]]),
    [[1, 2]],
    new Set([3]),
    /a/,
    '#0',
  ];
  const named = [{ name: 'a', size: 1 }, { name: 'a', size: Infinity }, { name: 'a', size: 'Infinity' }, 'a'];
  const items = fc.shuffledSubarray<unknown>([...odd, ...objects, ...named], { minLength: 2 });
  fc.assert(
    fc.property(items, fc.infiniteStream(fc.nat(1)), (given, coin) => {
      const variables = { a: list(3, choice(given)), b: permutation(given), c: subset(given) };
      const { bits, decode, encode } = encoding(variables);
      const string = encode(decode([...coin.take(bits)]));
      const [stored, text] = [logged(variables), string.join('')];
      expect(encode(JSON.parse(answerAs('json', { variables: stored }, text)))).toEqual(string);
      expect(encode(valuesOfText(withNames(stored), text) as any)).toEqual(string);
    }),
    { numRuns: 200 },
  );
});

test('a copy is found whatever the order of its keys, and a wrong one is refused with the names', () => {
  const { encode } = encoding({
    x: choice([
      { id: 'p', a: 1 },
      { id: 'q', a: 2 },
    ]),
  });
  expect([...encode({ x: { a: 2, id: 'q' } })]).toEqual([1]);
  expect([...encoding({ x: choice([{ id: 7 }, { id: 5 }]) }).encode({ x: 5 } as any)]).toEqual([1]);
  expect(() => encode({ x: { a: 3, id: 'q' } } as any)).toThrow(
    "x must be one of ['p', 'q'], not an object.",
  );
});

test('results and exports give the object or its name, and a run starts from the answer', async () => {
  const source = `import { choice, integer } from 'pbil-lab';
    const engines = [1, 2, 3].map((power) => ({ manual: 'Turn the "key". '.repeat(20), power }));
    export const variables = { engine: choice(engines), gear: integer(1, 4) }, goal = 'max';
    export const options = { onFailure: 'skip', seed: 1 };
    export function fitness({ engine, gear }) {
      if (!engines.includes(engine) || (engine.power === 2 && gear === 1)) throw new Error('stalled');
      return engine.power * gear;
    }`;
  const { pbil, path, write } = workspace({ 'f.ts': source });
  const answer = { engine: { manual: 'Turn the "key". '.repeat(20), power: 3 }, gear: 4 };
  expect((await pbil('run', 'f.ts', '--log', 'log', '--json')).json.best.values).toEqual(answer);
  const [shown] = await Promise.all([
    pbil('show', 'log'),
    ...['json', 'names', 'evaluations'].map((format) =>
      pbil('export', 'log', '--format', format, '--out', format),
    ),
  ]);
  expect(shown.stdout).toMatch(/engine +#2 \{"manual":"Turn/);
  expect(shown.stdout + shown.stderr).toContain('engine = "#1", gear = 1: stalled');
  const read = (name) => readFileSync(path(name), 'utf8');
  expect([JSON.parse(read('json')), read('names')]).toEqual([answer, 'engine = #2\ngear = 4\n']);
  expect(read('evaluations')).toContain(',ok,12,0,#2,4,');

  write('f.ts', `${source}\nexport const start = ${read('json')};`);
  const { best } = (await pbil('run', 'f.ts', '--max-evaluations', '1', '--no-log', '--json')).json;
  expect(best.values).toEqual(answer);
});

test('a run starts from a log of format 2, which has objects as strings', async () => {
  const { pbil, path, write } = workspace({
    'f.ts': `import { choice } from 'pbil-lab';
      export const variables = { size: choice([{ width: 1 }, { width: 2 }]) }, goal = 'max';
      export const fitness = ({ size }) => size.width;`,
  });
  await pbil('run', 'f.ts', '--log', 'log');
  const text = readFileSync(path('log'), 'utf8').replace('"format":3', '"format":2');
  write(
    'old',
    text.replace(/\{"width":\d\}/g, (json) => JSON.stringify(json)),
  );
  const { json } = await pbil('run', 'f.ts', '--start', 'old', '--no-log', '--json');
  expect(json.best).toMatchObject({ evaluation: 1, values: { size: { width: 2 } } });
});
