import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { SweepPlan, SweepResults } from '../../src/node/messages/sweep.js';
import type { Cell, Trial } from '../../src/records/sweep.js';

export function cell(configuration: string, changes: Partial<Cell> = {}): Cell {
  const options = { algorithm: 'pbil', initial: 0.5, seed: 0, maxEvaluations: 200 } as const;
  return { name: configuration, configuration, point: {}, bits: 4, target: 4, options, ...changes };
}

/** A trial from its improvements by evaluation. It succeeds if it gets to 4. */
export function trial(found: Record<number, number>, changes: Partial<Trial> = {}): Trial {
  const improvements = { evaluations: Object.keys(found).map(Number), values: Object.values(found) };
  const [evaluation, fitness] = [improvements.evaluations.at(-1)!, improvements.values.at(-1)];
  return {
    cell: 0,
    trial: 0,
    seed: 7,
    seconds: 0.5,
    improvements,
    best: fitness === undefined ? null : { bits: '0111', fitness, evaluation, violation: 0 },
    ...(fitness === 4
      ? { stopReason: 'target', evaluations: evaluation, last: 4 }
      : { stopReason: 'maxEvaluations', evaluations: 200, last: 1 }),
    ...changes,
  };
}

/** Takes each cell's trials; the first cell's number of them is the plan's. */
export function sweep(cells: Cell[], trials: Trial[][], changes: Partial<SweepPlan> = {}): SweepResults {
  const code = { file: '../f.ts', source: '', imports: {}, fingerprint: '', digest: '' };
  const design = { goal: 'maximize', seed: 0, trials: trials[0].length, cells } as const;
  return {
    planPath: '',
    plan: { type: 'sweep', format: 1, version: '0.1.0', ...code, ...design, ...changes },
    trials: trials.flatMap((list, cell) => list.map((one, trial) => ({ ...one, cell, trial }))),
    mismatches: [],
  };
}

export function filesIn(folder: string) {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
}

/** Each description in an IOHprofiler folder, with the text of its scenarios' data. */
export function readIoh(folder: string) {
  return filesIn(folder)
    .filter((name) => name.endsWith('.json'))
    .map((name) => {
      const json = JSON.parse(readFileSync(join(folder, name), 'utf8'));
      const data = json.scenarios.map(({ path }) => readFileSync(join(folder, dirname(name), path), 'utf8'));
      return { name, json, data: data as string[] };
    });
}

/** Successes after `from`, `from` + 1, … evaluations. */
export function times(count: number, from: number): Trial[] {
  return Array.from({ length: count }, (_, k) => trial({ [from + k]: 4 }));
}

/** The configurations a, b and c on the problems P0, P1, …. */
export function suite(
  count: number,
  trialsOf: (problem: number, entry: number) => Trial[],
  {
    goal = () => 'maximize',
    target = () => 4,
    benchmark = () => undefined,
  }: Record<string, (problem: number) => any> = {},
): SweepResults {
  const problems = Array.from({ length: count }, (_, k) => ({
    name: `P${k}`,
    goal: goal(k),
    benchmark: benchmark(k),
  }));
  const cells = problems.flatMap(({ name: problem }, k) =>
    ['a', 'b', 'c'].map((name) => cell(name, { name: `${problem}: ${name}`, problem, target: target(k) })),
  );
  const trials = cells.map((_, index) => trialsOf(Math.floor(index / 3), index % 3));
  return sweep(cells, trials, { problems, goal: problems[0].goal });
}
