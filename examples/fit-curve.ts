// Fit a dose–response curve by least squares. The data is synthetic: a curve with bottom 4, top 96, half-way dose 0.35
// and slope 1.4, plus errors of up to 2.
import { real, type Values } from 'pbil-lab';

const measurements = [
  { dose: 0.003, response: 5.1 },
  { dose: 0.01, response: 3.2 },
  { dose: 0.03, response: 7.9 },
  { dose: 0.06, response: 10.1 },
  { dose: 0.1, response: 19.0 },
  { dose: 0.2, response: 31.6 },
  { dose: 0.3, response: 46.3 },
  { dose: 0.6, response: 65.1 },
  { dose: 1, response: 80.2 },
  { dose: 3, response: 90.4 },
  { dose: 10, response: 96.5 },
  { dose: 30, response: 95.0 },
];

// Wide ranges cost little. A number whose size is unknown goes on a log scale.
export const variables = {
  bottom: real(-100, 100),
  top: real(0, 1000),
  halfDose: real(1e-4, 100, { log: true }),
  slope: real(0.1, 10),
};
export const goal = 'minimize';
export const options = { maxEvaluations: 3000 };

type Curve = Values<typeof variables>;

function predict({ bottom, top, halfDose, slope }: Curve, dose: number): number {
  return bottom + (top - bottom) / (1 + (halfDose / dose) ** slope);
}

/** The sum of squared errors. */
export function fitness(curve: Curve): number {
  return measurements.reduce((sum, { dose, response }) => sum + (predict(curve, dose) - response) ** 2, 0);
}

export function describe(curve: Curve): string {
  const error = Math.sqrt(fitness(curve) / measurements.length);
  return `Half the effect at a dose of ${curve.halfDose.toPrecision(3)}; the root mean square error is ${error.toPrecision(3)}.`;
}

/** The curve through the measurements, with the dose on a log scale. */
export function draw(curve: Curve): string {
  const x = (dose: number): string => (90 + 33 * Math.log10(dose)).toFixed(1);
  const doses = Array.from({ length: 41 }, (_, i) => 0.003 * 10 ** (i / 10));
  const line = doses.map((dose) => `${x(dose)},${(105 - predict(curve, dose)).toFixed(1)}`);
  const dots = measurements.map(
    ({ dose, response }) => `<circle cx="${x(dose)}" cy="${105 - response}" r="2"/>`,
  );
  return `<svg viewBox="0 0 145 110">
    <polyline points="${line.join(' ')}" fill="none" stroke="cornflowerblue" stroke-width="1.5"/>${dots.join('')}
  </svg>`;
}
