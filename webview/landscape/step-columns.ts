import type { StepReport } from '../../src/analysis/reports.js';
import { stepOf } from './wording.js';

export interface StepColumn {
  lowest: number;
  highest: number;
}

/** For each of `count` runs of neighbouring bits, those with the extreme steps, so that no lone bit is hidden. */
export function stepColumns(step: StepReport, count: number): StepColumn[] {
  const columns: StepColumn[] = [];
  step.at.forEach((_, bit) => {
    const column = (columns[Math.floor((bit * count) / step.at.length)] ??= { lowest: bit, highest: bit });
    if (stepOf(step, bit) < stepOf(step, column.lowest)) column.lowest = bit;
    if (stepOf(step, bit) > stepOf(step, column.highest)) column.highest = bit;
  });
  return columns;
}
