/** A OneMax file. `body` opens its fitness function, on line 6; `extra` follows the function. */
export function oneMax({ bits = 40, options = { maxEvaluations: 2000 }, body = '', extra = '' } = {}) {
  return `export const bits = ${bits};
export const goal = 'maximize';
export const options = ${JSON.stringify({ algorithm: 'pbil', seed: 1, ...options })};

export function fitness(x: Uint8Array): number {
  ${body}
  let ones = 0;
  for (let i = 0; i < x.length; i++) ones += x[i];
  return ones;
}
${extra}`;
}

/** Options under which a run goes on until it is stopped. */
export const ENDLESS = { maxEvaluations: 1e12 };

/** A file that runs a built-in problem, such as `leadingOnes(100)`. */
export function builtIn(problem, options, extra = '') {
  return `import * as problems from 'pbil-lab/problems';
export default problems.${problem};
export const options = ${JSON.stringify({ seed: 1, ...options })};
${extra}`;
}

/** A file of two variables. `fitness` opens its fitness function, on line 6. */
export const named = (fitness) => `import { choice, integer } from 'pbil-lab';
export const goal = 'maximize';
export const variables = { depth: integer(1, 8), kind: choice(['wide', 'narrow']) };
export const options = { algorithm: 'pbil', seed: 1, maxEvaluations: 2000 };
export function fitness({ depth, kind }) {
  ${fitness}
  return depth;
}
`;

/** A short run of PBIL on `variables`, whose fitness is in `rest`. */
export const overVariables = (
  variables,
  rest,
) => `import { choice, integer, list, permutation, real, subset } from 'pbil-lab';
export const variables = { ${variables} };
export const goal = 'minimize';
export const options = { algorithm: 'pbil', seed: 1, maxEvaluations: 3000 };
${rest}`;

/** Four kinds of variable. */
export const MIXED = overVariables(
  "kind: choice(['a', 'b', 'c']), depth: integer(1, 8), sensors: subset(12, 3), order: permutation(['cut', 'drill', 'paint', 'pack'])",
  "export const fitness = ({ kind, depth, sensors, order }) => Number(kind !== 'b') + Math.abs(depth - 5) - sensors[0] + order.indexOf('pack');",
);

/** A linear function of several kinds of variable, one of which it ignores. */
export const LINEAR = `import { choice, flag, integer, permutation } from 'pbil-lab';
export const variables = { a: integer(0, 15), c: integer(0, 9), kind: choice(['x', 'y', 'z']), idle: flag(), order: permutation(3) };
export const goal = 'maximize', options = { maxEvaluations: 400, seed: 1 };
export const fitness = ({ a, c, kind, order }) => 3 * a - c + (kind === 'y' ? 4 : 0) + order[0] - order[2];`;
