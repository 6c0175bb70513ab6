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
