import {
  isBuiltIn,
  mergeOptions,
  type Options,
  parseOptions,
  type ResolvedOptions,
} from '../../algorithms/options.js';
import { resolveRunOptions } from '../../algorithms/resolve-options.js';
import { paramOf, unreadSettings } from '../../algorithms/unread-settings.js';
import { valueSpaceOf } from '../../algorithms/values/value-kernel.js';
import { toJson } from '../../records/json.js';
import { type Cell, cellNameOf, type SweepDesign, type SweptProblem } from '../../records/sweep.js';
import { without } from '../../records/without.js';
import { ENDS_UP_TO_BITS } from '../../search/drift-watch.js';
import {
  checkLimit,
  checkNames,
  MAX_CELLS,
  MAX_SWEEP_LIST_ENTRIES,
  MAX_TEXT,
  MAX_TRIALS,
  parseBitCount,
} from '../../space/limits.js';
import { didYouMean } from '../../space/suggestions.js';
import { formatSetting, quote, UsageError } from '../../space/usage-error.js';
import { loggable } from '../../problem/check-variables.js';
import { type Overrides, withOverrides } from '../../problem/overrides.js';
import {
  type CheckedProblem,
  checkProblem,
  MissingMembersError,
  type UncheckedProblem,
} from '../../problem/problem.js';
import { suiteOf } from '../../problem/suite.js';

const SWEEP_KEYS = ['trials', 'problems', 'configurations', 'grid'];
/** The bits of each problem at each of its sizes, added up: a plan holds a few strings of each. */
export const MAX_SWEEP_BITS = 20_000_000;
/** Bits × trials, over the cells that record where each bit fixed: a sweep's tables hold a byte for each. */
export const MAX_DRIFT_BITS = 1_000_000_000;

type Point = Cell['point'];
type SweepOverrides = Overrides & { trials?: number };

/** Checks a file's `sweep`, and resolves every cell before any trial runs. `overrides` win over the sweep. */
export class SweepDesigner {
  private readonly sweep: ReturnType<typeof checkSweep>;
  private readonly seed: number;
  private readonly cells = new Map<string, Cell>();
  private readonly problems: SweptProblem[] = [];
  private readonly totals = { listEntries: 0, paramsText: 0, driftBits: 0, bits: 0, variablesText: 0 };

  constructor(
    file: UncheckedProblem,
    sweep: unknown,
    private readonly overrides: SweepOverrides = {},
  ) {
    this.sweep = checkSweep(sweep, overrides);
    const overridden = Object.keys(this.sweep.grid).find(
      (key) =>
        key in (overrides.options ?? {}) ||
        paramOf(key) in (overrides.options?.params ?? {}) ||
        (key === 'bits' && overrides.bits),
    );
    if (overridden)
      throw new UsageError(`The sweep's grid varies ${overridden}, so it cannot also be set.`, overridden);
    this.seed = overrides.options?.seed ?? parseOptions(file.options).seed ?? 0;
  }

  get design(): SweepDesign {
    const [{ name, ...first }] = this.problems;
    const { trials, fileTrials } = this.sweep;
    const common = {
      seed: this.seed,
      trials,
      ...(fileTrials && { fileTrials }),
      cells: [...this.cells.values()],
    };
    if (name === undefined) return { ...first, ...common };
    return { goal: first.goal, ...common, problems: this.problems as SweepDesign['problems'] };
  }

  /** Returns the problem's cells. The file's own problem has no name. */
  add(problem: UncheckedProblem, name?: string): Cell[] {
    const { sweep, totals } = this;
    const count = this.problems.length;
    const keys = Object.keys(sweep.grid);
    const cells = sweep.configurations.flatMap(([configuration, options]) =>
      pointsOf(sweep.grid).flatMap((whole) =>
        inCell(nameOf(configuration, whole), () => {
          // The default algorithm would refuse params, so they are added once the algorithm is known.
          let [checked, resolved] = this.resolve(problem, options, without(whole, keys.filter(paramOf)));
          if (!isBuiltIn(resolved.algorithm)) [checked, resolved] = this.resolve(problem, options, whole);
          // Values of a setting that the algorithm does not read make one cell, which leaves it out.
          const unread = unreadSettings(keys, checked, resolved);
          if (unread.some((key) => whole[key] !== sweep.grid[key][0])) return [];
          const point = without(whole, unread);
          if (unread.length > 0) [checked, resolved] = this.resolve(problem, options, point);
          this.count(checked, resolved);
          const { goal, objectives, benchmark, variables, bits, target } = checked;
          this.problems[count] ??= {
            name,
            goal,
            objectives,
            benchmark,
            variables: variables && loggable(variables),
          };
          const cellName = cellNameOf(name, nameOf(configuration, point) || resolved.algorithm);
          return { name: cellName, problem: name, configuration, point, bits, target, options: resolved };
        }),
      ),
    );
    for (const cell of cells) {
      if (this.cells.has(cell.name))
        throw new UsageError(`The sweep has the cell ${quote(cell.name)} twice.`, 'grid');
      this.cells.set(cell.name, cell);
    }
    const idle = keys.find((key) => !cells.some(({ point }) => key in point));
    if (idle) {
      const advice = paramOf(idle)
        ? 'Only an algorithm of your own has params: check the spelling, and read it when the algorithm starts.'
        : 'Remove it from the grid, or switch on what uses it.';
      throw new UsageError(
        `The grid varies ${idle}, but no algorithm of the sweep reads it. ${advice}`,
        idle,
      );
    }
    for (const bits of new Set(cells.map((cell) => cell.bits))) totals.bits += bits;
    checkLimit('The sum of the sizes of all problems so far', totals.bits, MAX_SWEEP_BITS, 'sweep');
    if (name !== undefined) totals.variablesText += toJson(this.problems[count].variables ?? []).length;
    checkLimit(
      "The length of the problems' variables as JSON so far",
      totals.variablesText,
      MAX_TEXT,
      'problems',
    );
    return cells;
  }

  private resolve(
    problem: UncheckedProblem,
    options: Options,
    point: Point,
  ): [CheckedProblem, ResolvedOptions] {
    const { overrides, seed } = this;
    const { bits = overrides.bits, ...varied } = point;
    const checked = checkProblem(
      withOverrides(problem, {
        ...overrides,
        bits: bits as number | undefined,
        options: mergeOptions(options, ...Object.entries(varied).map(optionsAt), overrides.options, { seed }),
      }),
    );
    return [checked, resolveRunOptions(checked.options, checked)];
  }

  private count(checked: CheckedProblem, resolved: ResolvedOptions): void {
    const { totals } = this;
    for (const value of Object.values(resolved)) if (Array.isArray(value)) totals.listEntries += value.length;
    checkLimit("The length of the cells' lists so far", totals.listEntries, MAX_SWEEP_LIST_ENTRIES, 'sweep');
    totals.paramsText += toJson(resolved.params ?? {}).length;
    checkLimit("The length of the cells' params as JSON so far", totals.paramsText, MAX_TEXT, 'sweep');
    if (mayRecordEnds(checked, resolved)) totals.driftBits += checked.bits * this.sweep.trials;
    checkLimit('Bits × trials with a record of drift so far', totals.driftBits, MAX_DRIFT_BITS, 'sweep');
  }
}

function mayRecordEnds({ bits, variables }: CheckedProblem, options: ResolvedOptions): boolean {
  const mayHaveModel = options.learningRate !== undefined || !isBuiltIn(options.algorithm);
  return mayHaveModel && bits <= ENDS_UP_TO_BITS && !valueSpaceOf(variables);
}

function isCount(value: unknown): value is number {
  return Number.isInteger(value) && Number(value) >= 1;
}

function checkSweep(
  sweep: unknown,
  overrides: SweepOverrides,
): {
  trials: number;
  fileTrials?: number;
  configurations: [string | undefined, Options][];
  grid: Record<string, Point[string][]>;
} {
  const {
    trials: ownTrials,
    configurations = {},
    grid = {},
  } = recordOf('sweep', sweep, '{ trials: 10, grid: { learningRate: [0.01, 0.1] } }');
  const unknown = Object.keys(sweep as object).find((key) => !SWEEP_KEYS.includes(key));
  if (unknown)
    throw new UsageError(
      `A sweep has no ${quote(unknown)}.${didYouMean(unknown, SWEEP_KEYS) || ` It has ${SWEEP_KEYS.join(', ')}.`}`,
      unknown,
    );
  const { trials = ownTrials } = overrides;
  if (!isCount(trials)) {
    throw new UsageError(
      `The sweep's trials must be a whole number of at least 1, not ${quote(trials)}.`,
      trials === undefined ? 'sweep' : 'trials',
    );
  }

  const byName = recordOf('configurations', configurations, "{ compact: { algorithm: 'cga' } }");
  const names = Object.keys(byName);
  const axes = Object.entries(recordOf('grid', grid, '{ learningRate: [0.01, 0.1] }'));
  // Before any value is read, since there may be millions.
  const cellCount = axes.reduce(
    (count, [, values]) => count * ((Array.isArray(values) && values.length) || 1),
    (names.length || 1) * (Object.keys(suiteOf(sweep) ?? {}).length || 1),
  );
  checkLimit("The number of the sweep's cells", cellCount, MAX_CELLS, 'sweep');
  checkLimit('The number of trials over all cells', cellCount * trials, MAX_TRIALS, 'sweep');
  checkNames(names, 'configurations');
  return {
    trials,
    ...(isCount(ownTrials) && ownTrials < trials && { fileTrials: ownTrials }),
    configurations:
      names.length > 0
        ? names.map((name) => [name, inCell(name, () => withoutSeed(byName[name]))])
        : [[undefined, {}]],
    grid: Object.fromEntries(axes.map(([key, values]) => [key, checkAxis(key, values)])),
  };
}

function recordOf(name: string, value: unknown, example: string): Record<string, unknown> {
  if (typeof value === 'object' && value !== null && !Array.isArray(value))
    return value as Record<string, unknown>;
  throw new UsageError(`${name} must be an object such as ${example}, not ${quote(value)}.`, name);
}

function checkAxis(key: string, values: unknown): Point[string][] {
  if (!Array.isArray(values) || values.length === 0 || values.includes(undefined)) {
    throw new UsageError(`The grid's ${key} must be a list of values to try, not ${quote(values)}.`, key);
  }
  return values.map((value) => {
    if (key === 'bits') return parseBitCount(value);
    const options = withoutSeed(optionsAt([key, value]));
    return paramOf(key) ? value : Object.values(options)[0];
  });
}

function optionsAt([key, value]: [string, unknown]): Options {
  return paramOf(key) ? { params: { [paramOf(key)]: value } } : { [key]: value };
}

function withoutSeed(input: unknown): Options {
  const options = parseOptions(input);
  if (options.seed === undefined) return options;
  throw new UsageError(
    "Each trial gets its seed from the sweep's. Set that in options or with --seed, and use trials for repeats.",
    'seed',
  );
}

function pointsOf(grid: Record<string, Point[string][]>): Point[] {
  return Object.entries(grid).reduce<Point[]>(
    (points, [key, values]) => points.flatMap((point) => values.map((value) => ({ ...point, [key]: value }))),
    [{}],
  );
}

function nameOf(configuration: string | undefined, point: Point): string {
  const settings = Object.entries(point).map(([key, value]) => `${key}=${formatSetting(value)}`);
  return [...(configuration ? [configuration] : []), ...settings].join(', ');
}

function inCell<T>(name: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!name || !(error instanceof UsageError) || error instanceof MissingMembersError) throw error;
    throw new UsageError(`In ${quote(name)}: ${error.message}`, error.subject);
  }
}
