// What a search holds whose scores come from outside: the solutions that it has handed out, and what it was told.
import { formatBits } from '../space/bits.js';
import { unpackBits } from '../space/population.js';
import type { AskedEvent, Best, Portrait, Told, ToldEvent } from './events.js';

export interface AskedSolution extends Portrait {
  /** From 1, in the order asked. */
  id: number;
  /** Zeros and ones, bit 0 first. */
  bits: string;
  /** An index into `rounds`. */
  round: number;
  score?: Told;
  /** The place of its score among all, from 1. */
  evaluation?: number;
}

/** One `ask`. */
export interface Round extends Pick<AskedEvent, 'wanted' | 'afresh'> {
  /** How many solutions had been asked for before it, and how many scored. */
  asked: number;
  told: number;
}

export interface Outside {
  /** That of an id is at the index id − 1. */
  solutions: AskedSolution[];
  /** Ids, in the order told. */
  scored: number[];
  rounds: Round[];
  /** The earliest evaluation whose score was corrected since the last round. */
  corrected?: number;
  /** Why the last round found no more solutions. */
  ending?: AskedEvent['ending'];
  /** The newest saved search, from after that many rounds. */
  saved?: { rounds: number; state: Uint8Array };
}

export function createOutside(): Outside {
  return { solutions: [], scored: [], rounds: [] };
}

/** The solutions that have no score yet. */
export function waitingOf({ outside }: { outside?: Outside }): AskedSolution[] {
  return outside?.solutions.filter(({ score }) => score === undefined) ?? [];
}

/** The id of a best solution, unless its score was given. */
export function idOf(
  outside: Outside | undefined,
  { evaluation }: Pick<Best, 'evaluation'>,
): number | undefined {
  return outside?.scored[evaluation - 1];
}

export function addRound(
  outside: Outside,
  strings: readonly string[],
  { wanted, afresh, ending, portraits, state }: Omit<AskedEvent, 'type' | 'first' | 'strings'>,
): AskedSolution[] {
  const { solutions, scored, rounds } = outside;
  const asked = solutions.length;
  const round = rounds.push({ asked, told: scored.length, wanted, ...(afresh && { afresh }) }) - 1;
  strings.forEach((bits, j) => solutions.push({ id: asked + j + 1, bits, round, ...portraits?.[j] }));
  outside.corrected = undefined;
  outside.ending = ending;
  if (state || afresh) outside.saved = state && { rounds: rounds.length, state };
  return solutions.slice(asked);
}

export function applyAsked(outside: Outside, event: AskedEvent, bits: number): void {
  const size = Math.ceil(bits / 8);
  const string = new Uint8Array(bits);
  const strings = Array.from({ length: event.strings.length / size }, (_, j) =>
    formatBits(unpackBits(event.strings.subarray(j * size, (j + 1) * size), string)),
  );
  addRound(outside, strings, event);
}

export function applyTold(outside: Outside, { scores }: Pick<ToldEvent, 'scores'>): void {
  for (const { id, score } of scores) {
    const solution = outside.solutions[id - 1];
    solution.score = score;
    if (solution.evaluation === undefined) solution.evaluation = outside.scored.push(id);
    else outside.corrected = Math.min(solution.evaluation, outside.corrected ?? Infinity);
  }
}
