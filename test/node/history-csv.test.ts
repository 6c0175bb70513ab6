import fc from 'fast-check';
import { expect, test } from 'vitest';
import { evaluationRows, frontRows } from '../../src/format/evaluations.js';
import * as lab from '../../src/index.js';
import { toCsv } from '../../src/node/export/csv.js';
import { historyFromCsv } from '../../src/node/history/from-csv.js';
import { checkProblem } from '../../src/problem/problem.js';
import { recordedEvaluations } from '../../src/records/evaluations.js';
import { applyEvent, initialState } from '../../src/records/state.js';
import { formatBits } from '../../src/space/bits.js';
import { valuesOfText } from '../../src/space/values.js';
import { runs } from '../support/fuzz.js';

const { choice, flag, integer, list, oneOf, partition, permutation, real, shares, subset } = lab;
const variables = { heat: real(0, 5000), flour: choice(['Rye', 'Épi']), steam: flag() };
const shape = checkProblem({ variables, goal: 'maximize', fitness: () => 0 });

function read(text: string | Buffer) {
  const { rows, leftOut } = historyFromCsv(Buffer.from(text), shape);
  const values = rows.map(({ bits, scores, violation }) => [
    ...Object.values(valuesOfText(shape.variables!, bits)),
    scores?.[0] ?? `violation ${violation}`,
  ]);
  return [...values, ...leftOut];
}

const PLAIN = 'heat,flour,steam,fitness\n1234.5,Rye,true,-2.25\n7,Épi,false,1000\n';
const GERMAN = 'heat;flour;steam;fitness\r\n1.234,5;Rye;1;-2,25\r\n7;Épi;0;1.000\r\n';

test.each([
  ['plain', PLAIN],
  ['semicolons and decimal commas', GERMAN],
  ['quoted decimal commas', 'heat,flour,steam,fitness\n"1234,5",Rye,true,"−2,25"\n7,Épi,false,1 000'],
  [
    'a title, empty rows and other columns',
    'Bakes,,\n\n,Fitness , HEAT,note,Flour,Steam\n,,,,,\n,-2.25,"1,234.5","a\nb",rye,TRUE\n\n,"1,000",7,5" tin,ÉPI,No',
  ],
  ['a BOM and a hint at the separator', `\ufeffsep=;\r\n${GERMAN}`],
  ['UTF-16 with tabs', Buffer.from(`\ufeff${PLAIN.replaceAll(',', '\t')}`, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\ufeff${PLAIN}`, 'utf16le').swap16()],
  ['the Western code page of Windows', Buffer.from(GERMAN, 'latin1')],
  ['the line ends of an old Mac', PLAIN.replaceAll('\n', '\r')],
])('a table is read with %s', (_, text) => {
  expect(read(text)).toEqual([
    [1234.5, 'Rye', true, -2.25],
    [7, 'Épi', false, 1000],
  ]);
});

test('rows may have failed, be infeasible, or wait for a score', () => {
  expect(
    read('heat,flour,steam,fitness,violation\n1,Rye,1,#DIV/0!,\n2,Rye,1,,3\n3,Rye,1,,\n4,Rye,1,5,-1'),
  ).toEqual([
    [1, 'Rye', true, 'violation Infinity'],
    [2, 'Rye', true, 'violation 3'],
    [4, 'Rye', true, 5],
    'Line 4 has no score.',
  ]);
});

test.each([
  ['heat;flour;steam;fitness\n1.234;Rye;1;2', "Line 2, column 1 ('heat'): '1.234' could be 1.234 or 1234"],
  ['heat,flour,steam,fitness\n1,Rye,1,50%', 'could be a share or a number of percent'],
  ['heat,flour,steam,fitness\n1,Rye,1,2,5', 'Line 2 has 5 cells, but there are 4 headings'],
  ['heat,flour,steam,fitness,Heat ,HEAT\n1,Oat,1,2', "column 2 ('flour'): flour must be one of"],
  ['Heat,flour,steam,fitness,HEAT\n1,Rye,1,2,3', "Two columns could be 'heat'"],
  [
    '"A\r\ntitle"\r\n\r\nheat,flour,steam,fitness\r\n9999,Rye,1,2',
    "Line 5, column 1 ('heat'): heat must be a number from 0 to 5000",
  ],
  [
    'heat;flour;steam;score\n1;Rye;1;2',
    "no column for 'fitness'. The likeliest row of headings, on line 1, has 'heat'",
  ],
  ['heat,flour,steam,fitness\n1,Rye,1,good', "column 4 ('fitness'): It must be a number"],
  ['heat,flour,steam,fitness\n1,"Rye,1,2', 'Line 2 opens a quotation mark'],
  [`heat,flour,steam,fitness\n${'1,Rye,1,2\n'.repeat(100_001)}`, 'limit of 100,000'],
])('a table that does not fit is refused by its cause: %#', (text, message) => {
  expect(() => read(text)).toThrow(message);
});

const EVERY_KIND = {
  fitness: integer(-5, 5),
  status: real(1e-6, 1, { log: true }),
  Status: real(0, 2, { step: 0.001 }),
  cost: choice(['=1', '-', '', ' a', 'A', '1,5', 2.125, null, { name: 'x' }, [1, 2], Math.sin]),
  on: flag(),
  team: subset(['a', 'b"', { id: 7 }]),
  order: permutation(['a', 'a', 'b']),
  mix: shares(['u', 'v']),
  vans: partition(4, 2, { ordered: true }),
  model: oneOf({ svm: { c: real(1, 9) }, none: {} }),
  layers: list({ min: 0, max: 2 }, integer(1, 9)),
};

test.each([
  ['every kind of variable', { variables: EVERY_KIND }, false],
  ['every kind, with two objectives', { variables: EVERY_KIND }, true],
  ['bits', { bits: 9 }, false],
  ['bits with labels that clash', { bits: 6, labels: ['a', 'a', '', 'status', '-b', 'cost'] }, true],
])('the exports of %s read back', async (_, members, hasTwo) => {
  const fitness = () => {
    const [cost, chance] = [Math.round(1e4 * Math.random()) / 1000, Math.random()];
    if (chance < 0.1) throw new Error('no, "never"');
    return { ...(hasTwo ? { cost, status: Math.random() } : { fitness: cost }), violation: chance - 0.8 };
  };
  const goal = hasTwo ? { cost: 'minimize', status: 'maximize' } : 'minimize';
  const problem = { ...members, goal, fitness, noisy: false };
  const checked = checkProblem(problem);
  const state = initialState(checked as never);
  const options = { algorithm: 'random', maxEvaluations: 80, onFailure: 'skip', seed: 1 } as const;
  const result = await lab.optimize(problem as never, options, {
    onEvent: (event) => applyEvent(state, event),
  });
  // Several strings stand for the same shares.
  const solution = (bits: string) =>
    JSON.stringify(checked.variables ? valuesOfText(checked.variables, bits) : bits, (_key, value) =>
      typeof value === 'number' ? value.toPrecision(10) : value,
    );
  const back = ({ columns, rows }) =>
    historyFromCsv(Buffer.from(toCsv([columns, ...rows])), checked).rows.map((row) => [
      solution(row.bits),
      row.scores,
      row.violation,
    ]);
  expect(back(evaluationRows(state))).toEqual(
    Array.from(recordedEvaluations(state), ({ bits, fitness, objectives, violation }) => [
      solution(formatBits(bits)),
      fitness === null ? undefined : (objectives ?? [fitness]),
      violation,
    ]),
  );
  if (result.front)
    expect(back(frontRows(state))).toEqual(
      result.front.map(({ bits, objectives }) => [solution(bits), Object.values(objectives!), 0]),
    );
});

test('a damaged table gives rows or a message of our own', () => {
  const piece = fc.constantFrom(
    ...'",;\t\r\n.-%e019 \0\ufeff',
    'heat',
    'fitness',
    '1e999',
    '[',
    '__proto__',
    '',
  );
  const edits = fc.array(fc.tuple(fc.nat(70), fc.nat(6), piece), { minLength: 1, maxLength: 5 });
  fc.assert(
    fc.property(fc.constantFrom(PLAIN, GERMAN), edits, (sound, changes) => {
      const text = changes.reduce(
        (all, [at, cut, put]) => all.slice(0, at) + put + all.slice(at + cut),
        sound,
      );
      let rows;
      try {
        ({ rows } = historyFromCsv(Buffer.from(text), shape));
      } catch (error) {
        return void expect((error as Error).message).toMatch(
          /^(Line \d+|It (has no column|is empty))(?!.*(undefined|not a function))/,
        );
      }
      for (const { bits, scores, violation } of rows)
        expect([bits.length, violation > 0 || !Number.isNaN(scores[0])]).toEqual([shape.bits, true]);
    }),
    runs(4000),
  );
});
