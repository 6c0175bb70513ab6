export const STOP_REASONS = [
  'target',
  'maxEvaluations',
  'maxSeconds',
  'maxStall',
  'converged',
  'exhausted',
  'stopped',
  'interrupted',
  'error',
  'waiting',
] as const;
