// Fit a curve to data: here, a cup of tea that cools. Put in your own points and formula.
import { real, type Values } from 'pbil-lab';

/** Minutes and degrees, from 21 + 69 exp(−0.08 t) rounded to a tenth. */
const points = [
  [0, 90.0],
  [2, 79.8],
  [5, 67.3],
  [10, 52.0],
  [15, 41.8],
  [20, 34.9],
  [30, 27.3],
  [45, 22.9],
];

export const variables = {
  room: real(-50, 50),
  excess: real(0, 200),
  rate: real(1e-4, 10, { log: true }),
};
export const goal = 'minimize';
export const options = { maxEvaluations: 2000 };

/** The sum of squared errors. */
export function fitness({ room, excess, rate }: Values<typeof variables>): number {
  const predict = (minutes: number): number => room + excess * Math.exp(-rate * minutes);
  return points.reduce((sum, [minutes, degrees]) => sum + (predict(minutes) - degrees) ** 2, 0);
}
