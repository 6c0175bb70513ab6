// Search over named values in place of bits.
import { choice, flag, integer, real, type Values } from 'pbil-lab';

export const variables = {
  depth: integer(1, 12),
  rate: real(1e-4, 1, { log: true }),
  kind: choice(['linear', 'tree', 'forest']),
  cache: flag(),
};
export const goal = 'minimize';
export const options = { maxEvaluations: 3000 };

/** Least at depth 7, rate 0.01, 'tree' and a cache. */
export function fitness(values: Values<typeof variables>): number {
  return (
    Math.abs(values.depth - 7) +
    Math.abs(Math.log10(values.rate) + 2) +
    (values.kind === 'tree' ? 0 : 1) +
    (values.cache ? 0 : 1)
  );
}
