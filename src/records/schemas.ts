// Every record of a run or a sweep, declared once. events.ts and sweep.ts derive their types from here and import
// nothing else of it, so that the pages carry no schema. The comments on fields reach the published declarations.
import * as z from 'zod/mini';
import type { ResolvedOptions } from '../algorithms/options.js';
import { areSound } from '../space/check-variables.js';
import { GOALS } from '../space/goal.js';
import { MAX_BITS, MAX_CELLS, MAX_OBJECTIVES, MAX_TRIALS } from '../space/limits.js';
import { lengthOf, type PlacedVariable } from '../space/variables.js';
import { STOP_REASONS } from './stop-reasons.js';

export type Infer<Schema> = z.infer<Schema>;

export type Vector = Uint8Array | Int8Array | Uint16Array | Float64Array;
export interface VectorType<T extends Vector = Vector> {
  new (source: ArrayBuffer | number[]): T;
  BYTES_PER_ELEMENT: number;
}

/** How a log stores a field at the top of a record. */
export interface Storage {
  /** `bits` is a string of zeros and ones, and `bytes` are compressed already. */
  as: VectorType | 'bits' | 'bytes';
  /** It has one entry for each bit of the problem. */
  perBit?: boolean;
  /** Up to this length it stays plain JSON. */
  plainUpTo?: number;
  /** It is unlike the one in the record before, so it is not stored as a difference. */
  alone?: boolean;
}
export const STORAGE = new WeakMap<object, Storage>();

function stored<Schema extends object>(schema: Schema, storage: Storage): Schema {
  STORAGE.set(schema, storage);
  return schema;
}

function vector<T extends Vector>(as: VectorType<T>, storage?: Omit<Storage, 'as'>): z.ZodMiniType<T> {
  return stored(
    z.custom<T>((value) => value instanceof as),
    { as, ...storage },
  );
}

const count = z.int().check(z.gte(0));
/** Reads what `toJson` writes. */
const extendedNumber = z.union([z.number(), z.pipe(z.enum(['Infinity', '-Infinity']), z.transform(Number))]);
const bitCount = z.int().check(z.gte(1), z.lte(MAX_BITS));
const bitString = z.string().check(z.regex(/^[01]+$/));
const byName = z.record(z.string(), z.unknown());
/** A digest of each file that the code read, by its path from the fitness file's folder, and of each variable, as `$NAME`. */
export const inputs = z.record(z.string(), z.string());

/** Algorithms bring options of their own, so all are kept, and only those that every run has are checked. */
const resolvedOptions = z.pipe(
  z.looseObject({
    algorithm: z.string(),
    params: z.optional(byName),
    hold: z.optional(byName),
    seed: count,
    maxEvaluations: count,
  }),
  z.transform((options) => options as ResolvedOptions),
);

export const best = z.object({
  /** Zeros and ones, bit 0 first. */
  bits: bitString,
  /** Null when the string is infeasible, since `fitness` was not called on it. With several objectives it is the first. */
  fitness: z.nullable(extendedNumber),
  /** With several objectives: each by its name. */
  objectives: z.optional(z.record(z.string(), z.number())),
  /** The evaluation that found it, counted from 1. It is 0 for a solution that was `given`. */
  evaluation: count,
  /** Its score comes from `history`, and the run has not measured it. */
  given: z.optional(z.literal(true)),
  /** The sum of the rules' amounts above 0, so 0 when feasible. */
  violation: extendedNumber,
  /** Each rule's amount, where the problem gives a list or `{ name: amount }`. The runners-up in `top` have none. */
  violations: z.optional(z.union([z.array(extendedNumber), z.record(z.string(), extendedNumber)])),
  /** Under `noisy`, `fitness` is the mean of this many fresh evaluations, and `evaluation` the last of them. */
  samples: z.optional(count),
  /** Absent with fewer than two samples. */
  standardError: z.optional(z.number()),
  /** With several objectives: that of each, by its name. */
  standardErrors: z.optional(z.record(z.string(), z.number())),
  /** What the file's `describe` made of it; present once the run has ended. */
  description: z.optional(z.string()),
});

export const sourceLocation = z.object({
  /** Relative to the fitness file's folder, with forward slashes. */
  file: z.string(),
  /** From 1. */
  line: count,
  /** From 1. */
  column: count,
});

const call = {
  location: z.optional(sourceLocation),
  /** The string being evaluated, as zeros and ones. */
  input: z.optional(z.string()),
  /** That string's named values. */
  values: z.optional(byName),
  /** Where a choice or an item is an object: the same with its name in its place. */
  names: z.optional(byName),
};

export const failure = z.object({
  /** `usage` is a wrong option or export (exit status 2); `code` is the user's code or data failing (1). */
  kind: z.enum(['usage', 'code']),
  message: z.string(),
  ...call,
  /** Why a run cannot be resumed: it scores differently, it was edited but scores the same, it has ended, or an older version wrote it. */
  obstacle: z.optional(z.enum(['changed', 'edited', 'finished', 'old'])),
  /** The run could be resumed with `onFailure: 'skip'`. */
  skippable: z.optional(z.literal(true)),
  /** Exports that the file lacks, which an editor can offer to add: by asking for a value, or from the declaration `local`. */
  missing: z.optional(
    z.array(z.union([z.enum(['goal', 'bits']), z.object({ member: z.string(), local: z.string() })])),
  ),
});

export const unreturnedCall = z.object({
  ...call,
  seconds: z.number(),
  /** The function that was called, unless it was an evaluation. */
  member: z.optional(z.enum(['draw', 'describe'])),
});

export const skippedCall = z.object({ evaluation: count, message: z.string(), ...call });

export const savedCode = z.object({
  /** The fitness file, relative to the folder of the log or sweep, with forward slashes. */
  file: z.string(),
  source: z.string(),
  /** The code files that it imported, by their path from its folder. */
  imports: z.record(z.string(), z.string()),
  /** The SHA-256 of each imported file that git ignores, whose text is not kept. */
  withheld: z.optional(z.record(z.string(), z.string())),
  /** A digest of everything that was compiled, imported data included. */
  fingerprint: z.string(),
});

export const twoScores = z.tuple([extendedNumber, z.nullable(extendedNumber)]);

export const improvements = z
  .object({ evaluations: z.array(count), values: z.array(extendedNumber) })
  .check(z.refine(({ evaluations, values }) => evaluations.length === values.length, { path: ['values'] }));

const benchmark = z.object({ name: z.string(), id: z.optional(count), instance: z.optional(count) });

const objectives = z
  .array(z.object({ name: z.string(), goal: z.enum(GOALS) }))
  .check(z.minLength(2), z.maxLength(MAX_OBJECTIVES));

const variables = z.custom<PlacedVariable[]>((given) => Array.isArray(given) && areSound(given));

// The records of a run.

export const startEvent = z
  .object({
    type: z.literal('start'),
    format: count,
    version: z.string(),
    /** ISO 8601. */
    startedAt: z.string(),
    ...savedCode.shape,
    /** The name in `sweep.problems` of the problem that ran, if it is not the file's own. */
    problem: z.optional(z.string()),
    bits: bitCount,
    /** With `objectives`, that of the first. */
    goal: z.enum(GOALS),
    /** Only where there are several. */
    objectives: z.optional(objectives),
    target: z.optional(extendedNumber),
    labels: z.optional(z.array(z.string())),
    /** A choice or an item is data here: its JSON, or its name where that would not serve. */
    variables: z.optional(variables),
    noisy: z.optional(z.boolean()),
    /** Set by the built-in problems. */
    benchmark: z.optional(benchmark),
    /** What the code read while it loaded. */
    inputs: z.optional(inputs),
    options: resolvedOptions,
    /** What the file itself set of the options that a resumed run can change, as text. */
    fileOptions: z.optional(z.record(z.string(), z.string())),
    seed: count,
    /** The known solutions that were evaluated first, as zeros and ones. */
    start: z.optional(z.array(bitString)),
    /** They were given to the run, and are not the file's own. */
    continued: z.optional(z.literal(true)),
    /** Why the user's algorithm cannot be resumed, if it cannot. */
    whyNotResumable: z.optional(z.string()),
    /** The user's algorithm has no probabilities, so the frames hold the shares of the strings lately asked for. */
    shares: z.optional(z.literal(true)),
    /** The scores come from outside, so the log holds only `asked`, `told` and frames. The rest follows from those. */
    outside: z.optional(z.literal(true)),
  })
  .check(z.refine(({ labels, bits }) => !labels || labels.length === bits, { path: ['labels'] }))
  .check(
    z.refine(({ variables, bits }) => !variables || lengthOf(variables) === bits, {
      path: ['variables'],
    }),
  );

const counts = {
  evaluations: count,
  generations: count,
  /** Spent searching; pauses and waits for the speed limit are left out. */
  seconds: z.number(),
};

export const point = z.object({
  ...counts,
  /** The best feasible fitness so far; under `noisy`, the latest re-measured answer, which can also get worse. */
  best: z.nullable(extendedNumber),
  /** The mean of the finite fitness values since the previous logged frame. */
  mean: z.nullable(extendedNumber),
  /** Only with constraints: the share of feasible strings since the previous logged frame. */
  feasible: z.optional(z.number()),
  /** Two values that one string was seen to score, in a file that does not declare `noisy`. It is noisy from then on. */
  twoScores: z.optional(twoScores),
  /** The largest difference between two scores of one string, while that is slight or the file says `noisy = false`. */
  jitter: z.optional(z.number()),
  /** With several objectives: the index of the one that `twoScores` or `jitter` is of. */
  noisyObjective: z.optional(count),
  /** With several objectives: the evaluation at which the front last gained a point. A tie with a member is none. */
  gainedAt: z.optional(count),
  /** How many generations in a row have ended with every sample tied. */
  tiedGenerations: count,
  /** A `steer` record came before, which a reader of the log's last record alone could not tell. */
  steered: z.optional(z.literal(true)),
  /** 1 − Π(1 − v): a neutral bit that started at p has variance p(1 − p) times this, without margin or gate. */
  drift: z.number(),
  /** What the algorithm is doing, if it works in phases. */
  phase: z.optional(z.string()),
  /** How often the algorithm has started afresh. */
  restarts: z.optional(count),
  /** How many of its independent starts have reached the best score. */
  reached: z.optional(count),
  /** Set where the probabilities are the shares of each value among this many of the best distinct solutions. */
  among: z.optional(count),
  /** Set where a frame's `bands` are those of the Gaussian of CMA-ES. */
  gaussian: z.optional(z.literal(true)),
  /** How many calls have failed and been skipped; absent while none has. */
  failedEvaluations: z.optional(count),
  /** The mean entropy of a bit, from 0 to 1. */
  entropy: z.number(),
  /** The share of bits at the lower margin. */
  atLower: z.number(),
  /** The share of bits at the upper margin. */
  atUpper: z.number(),
});

export const frame = z.object({
  ...point.shape,
  /** Each bit's probability times 65,534. Beyond 256 bits they are rounded, by at most 0.004. Beside `chances`, the bits of a continuous real after its first 12 are left at ½. */
  probabilities: vector<Uint16Array>(Uint16Array, { perBit: true }),
  /** With variables: the chance of each value, cell by cell, times 65,534. Absent where it follows from the bits. */
  chances: z.optional(vector<Uint16Array>(Uint16Array)),
  /** The mean and the spread of each number with over 32 values, among the best solutions or in the Gaussian. */
  bands: z.optional(vector<Uint16Array>(Uint16Array)),
  /** Only with cumulation: one for each cell of `chances`, or without those, for each bit. */
  paths: z.optional(vector<Int8Array>(Int8Array)),
});

const frameEvent = z.object({ type: z.literal('frame'), ...frame.shape });

const bestEvent = z.object({
  type: z.literal('best'),
  ...best.shape,
  /** Zeros and ones, bit 0 first. */
  bits: stored(bitString.clone(), { as: 'bits', perBit: true, plainUpTo: 256 }),
});

const improvementsEvent = z.safeExtend(improvements, {
  type: z.literal('improvements'),
  /** The earlier ones are void, because the function turned out to be noisy. */
  afresh: z.optional(z.literal(true)),
});

const evaluationsEvent = z.object({
  type: z.literal('evaluations'),
  /** The number of the first, from 1. */
  first: count,
  /** Why each failed call failed, in order. */
  causes: z.optional(z.array(z.string())),
  /** For each: 0 if its value is a fitness, 1 if it is a violation, and 2 if the call failed. */
  kinds: vector<Uint8Array>(Uint8Array, { alone: true }),
  values: vector<Float64Array>(Float64Array, { alone: true }),
  /** With several objectives, `values` has the first. These are the others, of each feasible evaluation in turn. */
  others: z.optional(vector<Float64Array>(Float64Array, { alone: true })),
  /** Each as its difference from the one before. */
  strings: vector<Uint8Array>(Uint8Array, { alone: true }),
});

/** The scores that the run was given, in order. It comes before the first frame. */
const historyEvent = z.object({
  type: z.literal('history'),
  /** The name of the file that they were read from. */
  from: z.optional(z.string()),
  /** They were given to the run, and are not the file's own. */
  requested: z.optional(z.literal(true)),
  /** How many more rows that file had, and why the first of them was left out. */
  leftOut: z.optional(z.object({ count, first: z.string() })),
  /** How many had the values that were held at the start. The run learnt from those. */
  taken: count,
  /** For each: 0 if it is feasible, and infinite if its call failed. */
  violations: vector<Float64Array>(Float64Array, { alone: true }),
  /** The fitness, or all the objectives, of each feasible one in turn. */
  scores: vector<Float64Array>(Float64Array, { alone: true }),
  /** Each string in whole bytes, eight bits a byte, lowest first. */
  strings: vector<Uint8Array>(Uint8Array, { alone: true }),
});

/** With variables, each index here counts variables, members of lists and items of subsets, in place of bits. */
export const linkage = z.object({
  /** Two bits, the lower first, and how strongly they act together; the strongest first, up to 5,000. */
  pairs: z.array(z.tuple([count, count, z.number().check(z.gte(-1))])),
  /** How many pairs are known, kept or not. */
  pairCount: count,
  /** The bits that all the known pairs connect, the largest group first. */
  groups: z.array(z.array(count).check(z.minLength(2))),
  /** True where a strength is a measured change of fitness, and false where it is inferred from good solutions, from 0 to 1. */
  measured: z.boolean(),
  /** Whether the pairs explain every value checked, so that no other pair has shown an effect. */
  isWhole: z.boolean(),
  /** Only then: the bits that have shown no effect at all. */
  idle: z.optional(z.array(count)),
  /** Set where each strength is a correlation of two numbers, from −1 to 1: by the quadratic model's curvature, or in the Gaussian. */
  correlated: z.optional(z.enum(['curvature', 'gaussian'])),
});

const interactionsEvent = z.object({ type: z.literal('interactions'), evaluations: count, ...linkage.shape });

/** What the file's `draw` made of a best solution. */
export const drawing = z.object({
  /** As in that solution's `best`. */
  evaluation: count,
  fitness: extendedNumber,
  svg: z.optional(z.string()),
  /** Why there is no `svg`. */
  failure: z.optional(z.string()),
});

const drawingEvent = z.object({ type: z.literal('drawing'), ...drawing.shape });

/** The solutions that nothing has beaten, from the best in the first objective to the worst. */
export const front = z.object({
  evaluations: count,
  /** Some that belong to it are missing, since there are more than a front holds. */
  thinned: z.optional(z.literal(true)),
  /** The evaluation that found each member, or under noise its last sample. It is 0 for one that was given. */
  found: vector<Float64Array>(Float64Array, { alone: true }),
  /** The objectives of the first member, then of the second, and so on. */
  values: vector<Float64Array>(Float64Array, { alone: true }),
  /** Each member's string in whole bytes, eight bits a byte, lowest first. */
  strings: vector<Uint8Array>(Uint8Array, { alone: true }),
  /** Under noise: how many calls each member's `values` are the means of. */
  samples: z.optional(vector<Float64Array>(Float64Array, { alone: true })),
  /** Under noise: the standard error of each of `values`, or NaN while that is unknown. */
  errors: z.optional(vector<Float64Array>(Float64Array, { alone: true })),
});

const frontEvent = z.object({
  type: z.literal('front'),
  ...front.shape,
  /** It was logged only because the run ended, so a resumed run drops it. */
  closing: z.optional(z.literal(true)),
});

const chance = z.number().check(z.gte(0), z.lte(1));

const steerEvent = z.object({
  type: z.literal('steer'),
  evaluations: count,
  generations: count,
  /** As `steer` takes them. */
  changes: z.object({
    hold: z.optional(byName),
    learningRate: z.optional(chance),
    populationSize: z.optional(count),
    selectionSize: z.optional(count),
    margin: z.optional(chance),
    cumulation: z.optional(z.boolean()),
    cumulationThreshold: z.optional(z.number()),
    cumulationRate: z.optional(chance),
    probabilities: z.optional(
      z.union([chance, z.record(z.string(), chance).check(z.refine((all) => Object.keys(all).length > 0))]),
    ),
  }),
  /** As in a frame, just before the change. Setting any probability makes that of later frames count from 0 again. */
  drift: z.number(),
  /** With a change of `hold`: the answer's fitness just before. The next answer may be worse. */
  bestBefore: z.optional(z.nullable(extendedNumber)),
});

const amounts = [extendedNumber, z.array(extendedNumber), z.record(z.string(), extendedNumber)] as const;

export const told = z.union([extendedNumber, z.literal('failed'), z.record(z.string(), z.union(amounts))]);

export const portrait = z.extend(z.pick(drawing, { svg: true, failure: true }), {
  description: best.shape.description,
});

const askedEvent = z.object({
  type: z.literal('asked'),
  /** The id of the first solution. The others follow. */
  first: count,
  /** How many the search was to give. */
  wanted: count,
  /** A new algorithm took over here, and learnt from the scores so far. */
  afresh: z.optional(z.literal(true)),
  /** The budget from here on, where it has changed. */
  maxEvaluations: z.optional(count),
  /** Why there are no more: all `solutions` have been asked for, or the search finds no new one. */
  ending: z.optional(z.object({ reason: z.enum(['exhausted', 'converged']), solutions: z.optional(count) })),
  /** One for each solution. */
  portraits: z.optional(z.array(portrait)),
  /** As in a front. */
  strings: vector<Uint8Array>(Uint8Array, { alone: true }),
  /** The saved search, which spares the next `ask` from playing the earlier rounds again. */
  state: z.optional(
    stored(
      z.custom<Uint8Array>((value) => value instanceof Uint8Array),
      { as: 'bytes' },
    ),
  ),
});

const toldEvent = z.object({
  type: z.literal('told'),
  scores: z.array(z.object({ id: count, score: told })),
  /** They replace earlier ones. */
  corrected: z.optional(z.literal(true)),
});

const findings = {
  /** Up to ten best distinct feasible solutions, best first. Logs of 0.1.0 have none. */
  top: z.optional(z.array(best)),
  /** How many calls failed and were skipped; absent if none did. */
  failedEvaluations: z.optional(count),
  /** The first of those calls. */
  failures: z.optional(z.array(skippedCall)),
  gainedAt: point.shape.gainedAt,
};

const position = {
  evaluations: count,
  /** The evaluations of the last scheduled frame before the checkpoint. */
  lastFrame: z.int(),
  /** How many `steer` records came before the checkpoint; absent if none did. */
  steered: z.optional(count),
  best: z.nullable(best),
};

const checkpointEvent = z.object({
  type: z.literal('checkpoint'),
  // With several objectives it has the fields of its front.
  ...z.partial(front).shape,
  ...position,
  ...findings,
  seconds: z.number(),
  /** Scores by which a resumed run tells that it still has the same problem. */
  witnesses: z.optional(
    z.array(z.pick(best, { bits: true, fitness: true, objectives: true, violation: true })),
  ),
  /** As in a frame. Those scores may be off by about as much. */
  jitter: point.shape.jitter,
  /** All that the code has read so far. */
  inputs: z.optional(inputs),
  /** The saved search. */
  state: stored(
    z.custom<Uint8Array>((value) => value instanceof Uint8Array),
    { as: 'bytes' },
  ),
});

const resumeEvent = z.object({
  type: z.literal('resume'),
  resumedAt: z.string(),
  ...position,
  options: resolvedOptions,
  /** The code that the run goes on with, where changes were accepted. */
  changes: z.optional(
    z.extend(z.omit(savedCode, { file: true }), {
      inputs: startEvent.shape.inputs,
      target: startEvent.shape.target,
      fileOptions: startEvent.shape.fileOptions,
    }),
  ),
});

const endEvent = z.object({
  type: z.literal('end'),
  stopReason: z.enum(STOP_REASONS),
  ...counts,
  best: z.nullable(best),
  ...findings,
  /** How many different solutions there are, once all have been tried. */
  solutions: z.optional(count),
  /** Why that proves nothing: the calls draw random numbers, one string's scores differ, the problem was edited, a real has no step, the budget had no call left to confirm the best, some scores were given, or all came from outside. */
  unproved: z.optional(
    z.enum(['random', 'jitter', 'edited', 'continuous', 'unconfirmed', 'given', 'outside']),
  ),
  /** As in a frame, but of these `probabilities` and `chances`. */
  among: point.shape.among,
  restarts: point.shape.restarts,
  reached: point.shape.reached,
  steered: point.shape.steered,
  /** At full precision. */
  probabilities: vector<Float64Array>(Float64Array, { perBit: true, plainUpTo: 10_000 }),
  /** As in a frame, but from 0 to 1 and at full precision. */
  chances: z.optional(vector<Float64Array>(Float64Array, { plainUpTo: 10_000 })),
  /** The last evaluation's own fitness; null if it was infeasible, failed or is unknown. */
  last: z.nullable(extendedNumber),
  /** Calls that `workers` or `concurrency` made ahead of the evaluation at which the run stopped. */
  unusedCalls: z.optional(count),
  /** How `workers` or `concurrency` were used. */
  parallel: z.optional(
    z.object({
      largestGeneration: count,
      synchronous: z.boolean(),
      callSeconds: z.number(),
      waitSeconds: z.number(),
      slotSeconds: z.optional(z.number()),
      batched: z.optional(z.literal(true)),
    }),
  ),
  /** That of `best`. */
  drawing: z.optional(drawing),
  unreturned: z.optional(unreturnedCall),
  failure: z.optional(failure),
});

/** What can follow `start` in a log. A schema that is listed here is written, read and part of `LoggedEvent`. */
export const LATER_EVENTS = [
  frameEvent,
  bestEvent,
  improvementsEvent,
  evaluationsEvent,
  historyEvent,
  interactionsEvent,
  drawingEvent,
  frontEvent,
  steerEvent,
  askedEvent,
  toldEvent,
  checkpointEvent,
  resumeEvent,
  endEvent,
];

// The records of a sweep.

export const cell = z.object({
  /** Unique in its sweep, such as "cga, learningRate=0.1". */
  name: z.string(),
  /** Its name in `sweep.problems`; absent in a sweep of the file's own problem. */
  problem: z.optional(z.string()),
  /** Absent when the sweep names no configurations. */
  configuration: z.optional(z.string()),
  /** This cell's value for each key of the grid, in the grid's order. */
  point: byName,
  bits: bitCount,
  target: z.optional(extendedNumber),
  /** Their `seed` is the sweep's; each trial derives its own. */
  options: resolvedOptions,
});

export const sweptProblem = z.object({
  /** Absent for the file's own problem. */
  name: z.optional(z.string()),
  /** With `objectives`, that of the first. */
  goal: z.enum(GOALS),
  /** Only where there are several. */
  objectives: z.optional(objectives),
  /** As in a log. Sweeps of 0.1.0 have none. */
  variables: z.optional(variables),
  /** The number and instance of a problem from the PBO suite, and any built-in problem's name. */
  benchmark: z.optional(benchmark),
});

export const sweepDesign = z.object({
  // With `problems`, the goal is the first one's, and there are no variables and no benchmark: use `problemOf`.
  ...z.omit(sweptProblem, { name: true }).shape,
  seed: count,
  trials: z.int().check(z.gte(1), z.lte(MAX_TRIALS)),
  /** What the file asks for, where more were asked for in its place. */
  fileTrials: z.optional(count),
  cells: z.array(cell).check(z.minLength(1), z.maxLength(MAX_CELLS)),
  /** Those of `sweep.problems`, in order. */
  problems: z.optional(z.array(z.required(sweptProblem, { name: true }))),
  /** The ready comparison that stands in for the file's `sweep`. */
  ready: z.optional(z.enum(['algorithms', 'cumulation'])),
});

export const witness = z.object({
  problem: cell.shape.problem,
  bits: z.string(),
  /** One for each call that was feasible. */
  fitness: z.array(extendedNumber),
  /** With several objectives: the same for each, by its name. */
  objectives: z.optional(z.record(z.string(), z.array(z.number()))),
  /** One for each call: what `violation` gave, or else 0. */
  violation: z.array(extendedNumber),
});

export const cellIdentity = z.object({
  /** A digest of the cell's name, goal, size, target and options. */
  key: z.string(),
  /** Only in format 2: digests of the code and data that count as this cell's. */
  origins: z.optional(z.array(z.string())),
});

const identity = {
  /** Of the sweep as it began. In format 1, only trials made under the same digest belong together. */
  digest: z.string(),
  /** One for each cell, in order. In a plan, those of cells that are no longer asked for follow. Format 1 has none. */
  identities: z.optional(z.array(cellIdentity)),
  /** How the problem scored when the file was made. Sweeps of 0.1.0 have none. */
  witnesses: z.optional(z.array(witness)),
  /** A digest of the code, less its sweep's `trials`, `grid` and `configurations`. */
  code: z.optional(z.string()),
  inputs: z.optional(inputs),
};

export const sweepPlan = z
  .object({
    type: z.literal('sweep'),
    format: count,
    version: z.string(),
    ...identity,
    ...sweepDesign.shape,
    ...savedCode.shape,
    /** The versions that the sweep has left behind, oldest first, each with the `changes` that were accepted. */
    earlier: z.optional(
      z.array(
        z.object({
          code: z.string(),
          inputs: z.optional(inputs),
          changes: z.optional(z.array(z.string())),
          ...savedCode.shape,
        }),
      ),
    ),
  })
  .check(z.refine(({ cells, trials }) => cells.length * trials <= MAX_TRIALS, { path: ['trials'] }))
  .check(
    z.refine(({ cells, identities }) => !identities || identities.length >= cells.length, {
      path: ['identities'],
    }),
  )
  .check(
    z.refine(
      ({ cells, problems = [{ name: undefined }] }) =>
        cells.every(({ problem }) => problems.some(({ name }) => name === problem)),
      { path: ['problems'] },
    ),
  );

export const trialsHeader = z.object({
  type: z.literal('trials'),
  ...identity,
  /** How often changes had been accepted when the file was made. */
  revision: z.optional(count),
  /** Of two failures of one trial, the later counts. */
  startedAt: z.optional(z.string()),
});

/** What the trials after it read besides. */
export const moreInputs = z.object({ type: z.literal('inputs'), inputs });

/** A trial's front after that many evaluations: each distinct point's objectives, in the user's units. */
const trialFront = z.object({ evaluations: count, points: z.array(z.array(z.number())) });

export const trialOutcome = z.object({
  /** An index into `cells`; on disk, into the `identities` of its file. */
  cell: count,
  /** From 0. */
  trial: count,
  seed: count,
  // A trial that is cut off is not recorded.
  stopReason: z.enum(
    STOP_REASONS.filter((reason) => reason !== 'stopped' && reason !== 'interrupted' && reason !== 'waiting'),
  ),
  evaluations: count,
  seconds: z.number(),
  best: z.nullable(z.pick(best, { fitness: true, violation: true, samples: true, evaluation: true })),
  /** With several objectives: the last front, from when it was complete. */
  front: z.optional(trialFront),
  drift: z.optional(
    z.object({
      /** How many bits ended fixed: within 0.1 of a margin. */
      fixed: count,
      /** The evaluations from which the first, the median and the last of those stayed fixed; absent if none did. */
      fixedAt: z.optional(z.object({ first: count, median: z.number(), last: count })),
      /** A digit in base 16 for each bit: see src/statistics/drift.ts. Absent beyond 10,000 bits. */
      ends: z.optional(z.string().check(z.regex(/^[0-9a-f]+$/))),
    }),
  ),
  /** Two values that one string scored, in a file that does not declare `noisy`. */
  twoScores: z.optional(twoScores),
  jitter: point.shape.jitter,
  failure: z.optional(z.object({ message: z.string(), ...call })),
});

export const trial = z.object({
  ...trialOutcome.shape,
  best: z.nullable(best),
  improvements,
  /** With several objectives, these take the place of `improvements`. They are thinned. */
  earlierFronts: z.optional(z.array(trialFront)),
  /** The last evaluation's own fitness; null if it was infeasible or failed. */
  last: z.nullable(extendedNumber),
});

/** The error names the first field of `record` that does not fit. */
export function decode<T>(schema: z.ZodMiniType<T>, record: unknown): T {
  const { data, error } = schema.safeParse(record);
  if (error) throw wrongField(error.issues[0].path.join('.') || 'form');
  return data;
}

export function wrongField(name: string): Error {
  return new Error(`its ${name} is missing or wrong`);
}
