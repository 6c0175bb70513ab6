import { checkList, checkNumber, checkWhole, MAX_BITS, wrongLength } from '../checks.js';
import type { Fitness, SizedProblem } from '../problem.js';
import { wireTo } from '../wires.js';

/** Literals as in DIMACS: 3 is the third variable, which is bit 2, and -3 is its negation. */
export type Clause = readonly number[];

export interface SoftClause {
  weight: number;
  literals: Clause;
}

export interface MaxSatData {
  variables: number;
  clauses: readonly Clause[];
  name?: string;
}

export interface WeightedMaxSatData {
  variables: number;
  soft: readonly SoftClause[];
  hard?: readonly Clause[];
  name?: string;
}

/** Maximises the number of satisfied clauses. The target is all of them. */
export function maxSat({ variables, clauses, name = 'MaxSAT' }: MaxSatData): SizedProblem {
  checkWhole('variables', variables, 1, MAX_BITS);
  const checked = unitClauses('clauses', clauses, variables);
  const falsified = falsifiedWeight(checked, variables);
  const target = checked.length;
  const fitness: Fitness = (x) => target - falsified(x);
  return { bits: variables, goal: 'maximize', fitness, target, describe, benchmark: { name } };
}

/** Minimises the weight of the falsified soft clauses. The violation is the number of falsified hard ones. */
export function weightedMaxSat({
  variables,
  soft,
  hard = [],
  name = 'WeightedMaxSAT',
}: WeightedMaxSatData): SizedProblem {
  checkWhole('variables', variables, 1, MAX_BITS);
  const checkedSoft = checkList('soft', soft).map((clause, i) => ({
    weight: checkNumber(`soft[${i}].weight`, clause?.weight),
    literals: checkClause(`soft[${i}].literals`, clause.literals, variables),
  }));
  const checkedHard = unitClauses('hard', hard, variables);
  return {
    bits: variables,
    goal: 'minimize',
    fitness: falsifiedWeight(checkedSoft, variables),
    ...(checkedHard.length > 0 && { violation: falsifiedWeight(checkedHard, variables) }),
    describe,
    benchmark: { name },
  };
}

function describe(x: Uint8Array): string {
  return Array.from(x, (bit, i) => (bit ? i + 1 : -i - 1)).join(' ');
}

function unitClauses(name: string, clauses: readonly Clause[], variables: number): SoftClause[] {
  return checkList(name, clauses).map((clause, i) => ({
    weight: 1,
    literals: checkClause(`${name}[${i}]`, clause, variables),
  }));
}

function checkClause(name: string, clause: Clause, variables: number): Clause {
  return checkList(name, clause).map((literal) => {
    if (literal === 0) throw new RangeError(`${name} has the literal 0, but variables count from 1.`);
    return checkWhole(`A literal of ${name}`, literal, -variables, variables);
  });
}

/** Clauses of up to three literals are padded to three and scored without a branch. */
function falsifiedWeight(clauses: SoftClause[], bits: number): Fitness {
  const isShort = ({ literals }: SoftClause): boolean => literals.length >= 1 && literals.length <= 3;
  const [short, long] = [clauses.filter(isShort), clauses.filter((clause) => !isShort(clause))];
  const isFalse = (literal: number): number => wireTo(Math.abs(literal) - 1, literal > 0);
  const triples = Int32Array.from(
    short.flatMap(({ literals: [a, b = a, c = a] }) => [a, b, c]),
    isFalse,
  );
  const wires = Int32Array.from(
    long.flatMap(({ literals }) => literals),
    isFalse,
  );
  const lengths = Int32Array.from(long, ({ literals }) => literals.length);
  const weights = Float64Array.from([...short, ...long], ({ weight }) => weight);

  return (x) => {
    if (x.length !== bits) throw wrongLength(x, bits);
    let sum = 0;
    let clause = 0;
    for (let i = 0; i < triples.length; i += 3) {
      const a = triples[i],
        b = triples[i + 1],
        c = triples[i + 2];
      sum += weights[clause++] * ((x[a >> 1] ^ a) & (x[b >> 1] ^ b) & (x[c >> 1] ^ c) & 1);
    }
    for (let k = 0, end = 0; k < lengths.length; k++, clause++) {
      let i = end;
      end += lengths[k];
      while (i < end && (x[wires[i] >> 1] ^ wires[i]) & 1) i++;
      if (i === end) sum += weights[clause];
    }
    return sum;
  };
}
