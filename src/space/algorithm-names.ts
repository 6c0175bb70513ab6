// The built-in algorithms by name, for what may not load them.
export const ALGORITHMS = [
  'auto',
  'pbil',
  'cga',
  'umda',
  'cma',
  'gomea',
  'rls',
  'one-plus-one',
  'annealing',
  'random',
] as const;
