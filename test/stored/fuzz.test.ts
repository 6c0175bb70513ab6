// Damaged logs, sweeps and options give a result or a clear error, never a fault of our own.
import { readdirSync, readFileSync } from 'node:fs';
import { deflateSync, inflateSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { askLog, runFile, tellLog } from '../../dist/node.cjs';
import { OPTION_NAMES } from '../../src/algorithms/options.js';
import { describeAlongFront } from '../../src/format/along-front.js';
import { ANSWER_FORMS, answerAs } from '../../src/format/answer.js';
import { evaluationRows, frontRows } from '../../src/format/evaluations.js';
import { describeHoldingCost, listHold } from '../../src/format/hold.js';
import { describeRunLinkage } from '../../src/format/interactions.js';
import { noticesOf } from '../../src/format/notices.js';
import { describeProgress, solutionAsJson } from '../../src/format/outside.js';
import { resultOf } from '../../src/format/result.js';
import { standingOf } from '../../src/format/standing.js';
import { describeStep, optionsOverTime } from '../../src/format/steering.js';
import { curvesOf, optimize, rankTests, summarizeCells, UsageError } from '../../src/index.js';
import { toLatex } from '../../src/node/export/latex.js';
import { printedTables } from '../../src/node/export/printed-table.js';
import { tableCsv, trialsCsv } from '../../src/node/export/sweep-csv.js';
import { readHistory } from '../../src/node/history/read-history.js';
import { DataError } from '../../src/node/log/json-lines.js';
import { readLog } from '../../src/node/log/reader.js';
import { isPacked } from '../../src/node/log/vectors.js';
import { reporterOf } from '../../src/node/sweep/report.js';
import { readSweep } from '../../src/node/sweep/store.js';
import { drawingOfAnswer } from '../../src/records/drawings.js';
import { frontAt } from '../../src/records/fronts.js';
import { waitingOf } from '../../src/records/outside.js';
import { jointCurvesOf } from '../../src/statistics/joint-curves.js';
import { figuresOfRun, figuresOfSweep } from '../../webview/svg/main.js';
import { runs } from '../support/fuzz.js';
import { oneMax } from '../support/problems.js';
import { workspace } from '../support/workspace.js';

const ODD = [null, -1, 0, 0.5, 7, 999_999, 1e15, 1e308, '', 'Infinity', 'x', true, [], [1e9], {}, undefined];
const anyPlace = fc.noBias(fc.nat());

/** Still a sound stream, with a byte changed or its end cut off. */
function repacked([link, text], place, cut) {
  const bytes = inflateSync(Buffer.from(text, 'base64'));
  bytes[(place >> 8) % bytes.length] = place;
  return [link, deflateSync(cut ? bytes.subarray(0, -8) : bytes).toString('base64')];
}

/** Replaces one value anywhere in one record, or drops or repeats a line. Each type of record is as likely. */
const damage = fc
  .tuple(anyPlace, anyPlace, fc.constantFrom(...ODD), fc.noBias(fc.nat(9)))
  .map(([line, place, value, kind]) => (text: string) => {
    const lines = text.trim().split('\n');
    const typeOf = (each) => each.slice(0, each.indexOf(','));
    const types = [...new Set(lines.map(typeOf))];
    const alike = [...lines.keys()].filter((index) => typeOf(lines[index]) === types[line % types.length]);
    const at = kind < 2 ? 0 : alike[(line >> 8) % alike.length];
    if (kind === 8) return lines.toSpliced(at, 1).join('\n');
    if (kind === 9) return lines.toSpliced(place % lines.length, 0, lines[at]).join('\n');
    let values = 0;
    JSON.parse(lines[at], (_key, each) => (values++, each));
    let seen = 0;
    const changed = JSON.parse(lines[at], (_key, each) => {
      if (kind === 7)
        return isPacked(each) && Number.isInteger(each[0]) && (place >> seen++) & 1
          ? repacked(each, place, line & 16)
          : each;
      return seen++ === place % values ? value : each;
    });
    return lines.with(at, JSON.stringify(changed) ?? '').join('\n');
  });

const allow = (kind) => (error) => expect(error).toBeInstanceOf(kind);
/** Figures and printed tables take most of the time, so only some of the inputs get them. */
const isPrinted = (place) => (place >> 8) % 16 === 0;
const drawOne = (figures, place) => figures[place % figures.length]?.svg() ?? '';
/** A picture in base 64 may spell these by chance. */
const NOT_A_NUMBER = /="(?!data:)[^"]*(NaN|Infinity)/;

/** Goes through what the front ends make of a log. */
function show(state, figure) {
  expect([resultOf(state).stopReason, noticesOf(state)]).toEqual([expect.any(String), expect.any(Array)]);
  standingOf(state);
  describeRunLinkage(state);
  describeHoldingCost(state);
  listHold(resultOf(state).hold);
  optionsOverTime(state);
  state.steering?.forEach((step) => describeStep(step, state.start));
  drawingOfAnswer(state);
  if (state.outside) describeProgress(state);
  for (const solution of waitingOf(state)) solutionAsJson(state.start, solution);
  Array.from(evaluationRows(state).rows);
  const front = frontAt(state);
  if (front) frontRows(state);
  if (front && front.found.length > 1) describeAlongFront(state.start, front);
  if (state.best) for (const form of ANSWER_FORMS) answerAs(form, state.start, state.best.bits);
  if (isPrinted(figure)) expect(drawOne(figuresOfRun(state), figure)).not.toMatch(NOT_A_NUMBER);
}

async function fuzzLog(log: string, count: number) {
  const { write, path } = workspace();
  const text = readFileSync(log, 'utf8');
  await fc.assert(
    fc.asyncProperty(damage, anyPlace, async (change, figure) => {
      write('log', change(text));
      await readLog(path('log')).then((state) => show(state, figure), allow(DataError));
    }),
    runs(count),
  );
}

test.each([
  ['format-1', 600],
  ['0.2.0/variables', 150],
  ['0.2.0/own', 60],
  ['0.2.0/noisy', 30],
  ['0.2.0/exhausted', 30],
  ['0.2.0/linked', 15],
])('the log %s', (name, count) => fuzzLog(`test/stored/${name}.pbil.jsonl`, count));

const IMPORTS =
  "import { flag, integer, list, oneOf, partition, permutation, real, shares, subset } from 'pbil-lab';";
const DRAW = `draw = () => '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"/>'`;
const TWO_GOALS = "goal = { a: 'max', b: 'min' }";

test.each([
  [
    'a front that is held and drawn',
    `variables = { n: integer(1, 9), x: real(0, 1), on: subset(4) }, ${TWO_GOALS}, ${DRAW},
    fitness = ({ n, x, on }) => ({ a: n * x + on.length, b: n + x, violation: { size: on.length - 3 } })`,
    [{ hold: { n: 3 } }],
    160,
  ],
  [
    'a noisy front',
    `bits = 6, noisy = true, ${TWO_GOALS}, fitness = (x) => ({ a: x[0] + x[1] + Math.random(), b: x[0] + x[2] })`,
    [],
    80,
  ],
  [
    'a steered rule',
    `bits = 6, goal = 'max', options = { algorithm: 'pbil' }, ${DRAW}, fitness = (x) => x[0] + 2 * x[1] - x[2]`,
    [{ cumulation: true, populationSize: 6 }, { hold: { 1: 0 } }, { probabilities: { 4: 0.9 } }],
    160,
  ],
  [
    'groups, branches and shares',
    `goal = 'max', fitness = (values) => JSON.stringify(values).length, variables = {
      teams: partition(4, 2), vans: partition(3, 2, { ordered: true }), line: permutation([1, 1, 2], 2), mix: shares(2),
      model: oneOf({ some: { on: flag() }, none: {} }), layers: list({ min: 0, max: 2 }, integer(1, 3)) }`,
    [],
    80,
  ],
  ['a large subset', "variables = { a: subset(10_001, 2) }, goal = 'max', fitness = ({ a }) => a[0]", [], 20],
])('a new log of %s', async (_, members, changes, count) => {
  const { path } = workspace({ 'f.ts': `${IMPORTS}\nexport const ${members};` });
  const { log, failure } = await runFile({
    file: path('f.ts'),
    log: { path: path('log') },
    options: { seed: 1, maxEvaluations: 80 },
    steering: changes.map((each, i) => ({ evaluations: 20 * (i + 1), changes: each })),
  });
  expect(failure).toBeUndefined();
  await fuzzLog(log, count);
});

test.each([
  ['one objective', "goal = 'max'", (id) => ({ fitness: id % 4, violation: { size: id - 6 } })],
  ['two objectives', TWO_GOALS, (id) => ({ a: id % 4, b: id % 3 })],
])('a log of asks and tells with %s', async (_, goal, scoreOf) => {
  const { path } = workspace({
    'f.ts': `${IMPORTS}
      export const variables = { n: integer(1, 9), x: real(0, 1) }, options = { seed: 1 }, ${goal}, ${DRAW};`,
  });
  const log = path('log');
  for (const ids of [
    [3, 1, 2],
    [7, 5, 6],
  ]) {
    await askLog({ file: path('f.ts'), log, count: 4 });
    await tellLog({ log, scores: ids.map((id) => [id, id === 2 ? 'failed' : scoreOf(id)]) });
  }
  await tellLog({ log, scores: [[1, scoreOf(5)]], correct: true });
  await fuzzLog(log, 160);
});

test.each([
  ['format-1', 400],
  ['0.2.0/plain', 50],
  ['0.2.0/grown', 80],
])('the sweep %s', async (name, count) => {
  const { write, folder } = workspace();
  const stored = `test/stored/${name}.sweep`;
  const files = readdirSync(stored).map((file) => [file, readFileSync(`${stored}/${file}`, 'utf8')]);
  await fc.assert(
    fc.asyncProperty(damage, anyPlace, anyPlace, async (change, victim, figure) => {
      files.forEach(([file, text], index) =>
        write(file, index === victim % files.length ? change(text) : text),
      );
      await readSweep(folder).then((results) => {
        const { plan, trials } = results;
        rankTests(plan, trials);
        expect([summarizeCells(plan, trials).length, curvesOf(plan, trials).length]).toEqual([
          plan.cells.length,
          plan.cells.length,
        ]);
        if (!isPrinted(figure)) return;
        toLatex(printedTables(results, jointCurvesOf(plan, trials)));
        tableCsv(results);
        Array.from(trialsCsv(results));
        const report = reporterOf(results)({ problem: plan.problems?.[victim % 5]?.name });
        expect(drawOne(figuresOfSweep(report), figure)).not.toMatch(NOT_A_NUMBER);
      }, allow(DataError));
    }),
    runs(count),
  );
});

test('a log with a history, which is then given as one', async () => {
  const source =
    "export default { bits: 5, goal: 'maximize', fitness: (x) => x[0], options: { seed: 1, maxEvaluations: 4 } };";
  const { write, path } = workspace({ 'f.ts': source });
  const history = [
    { bits: '10000', fitness: 1 },
    { bits: '01000', violation: 2 },
    { bits: '00100', fitness: null },
  ];
  await runFile({ file: path('f.ts'), history, log: { path: path('sound') } });
  const text = readFileSync(path('sound'), 'utf8');
  await fc.assert(
    fc.asyncProperty(damage, async (change) => {
      write('log', change(text));
      await readLog(path('log')).then(
        (state) => void [resultOf(state), ...evaluationRows(state).rows],
        allow(DataError),
      );
      await readHistory(path('log'), { bits: 5 }).then(
        (read) => read.history.forEach(({ bits }) => expect(bits).toMatch(/^[01]{5}$/)),
        allow(UsageError),
      );
    }),
    runs(400),
  );
});

test('options', async () => {
  const values = fc.constantFrom(
    ...ODD,
    NaN,
    Infinity,
    1,
    2,
    1e-300,
    'signed',
    'exponential',
    'cga',
    'rls',
    [1, -1],
    [1e-200, 0],
  );
  await fc.assert(
    fc.asyncProperty(
      fc.dictionary(fc.constantFrom(...OPTION_NAMES), values, { maxKeys: 3 }),
      async (options) => {
        await optimize({ bits: 3, goal: 'maximize', fitness: oneMax }, {
          cumulation: options.weights && true,
          ...options,
          maxEvaluations: 60,
        } as any).then(
          ({ probabilities }) => expect(probabilities.filter((p) => !(p >= 0 && p <= 1))).toEqual([]),
          allow(UsageError),
        );
      },
    ),
    runs(3000),
  );
});
