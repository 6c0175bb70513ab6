import type { VariableEffect } from './reports.js';

export type Importance = 'matters' | 'masked' | 'none' | 'unknown';

/** Whether the variable was seen to change the fitness or the violation. Noise leaves the others unknown, and so does a fitness that was never measured. */
export function importanceOf({ fitness, violation, masked }: VariableEffect): Importance {
  if (masked) return 'masked';
  const kinds = [fitness.kind, violation?.kind ?? 'none'];
  if (kinds.every((kind) => ['none', 'fixed'].includes(kind))) return 'none';
  return kinds.every((kind) => ['undecided', 'unexamined', 'absent', 'blocked', 'none'].includes(kind))
    ? 'unknown'
    : 'matters';
}

/** Whether every change of it tied, among feasible solutions or infeasible ones. */
export function isIdle({ fitness, violation = fitness, masked }: VariableEffect): boolean {
  return !masked && [fitness, violation].every(({ kind }) => ['none', 'blocked', 'fixed'].includes(kind));
}

/** What is known of an idle variable once it has been tried in other solutions too. */
export function retried(variable: VariableEffect, again: VariableEffect): VariableEffect {
  if (!isIdle(variable)) return variable;
  if (importanceOf(again) === 'matters') return { ...variable, masked: true };
  return importanceOf(again) === 'none' ? again : variable;
}
