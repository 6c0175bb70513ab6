// What the stored log and sweep beside this file were made from. Never regenerate them: add new ones for a new format.
import { choice, integer, type Values } from 'pbil-lab';

export const variables = { size: integer(1, 200), kind: choice(['a', 'b', 'é']) };
export const goal = 'maximize';
export const target = 150;
export const options = { seed: 1, maxEvaluations: 45, cumulation: true, cumulationThreshold: 2 };
export const sweep = { trials: 3, grid: { learningRate: [0.1, 0.5] } };

export const violation = ({ size }: Values<typeof variables>) => size - 150;
export const fitness = ({ size, kind }: Values<typeof variables>) => (kind === 'b' ? -Infinity : size);
