// Which steps of a project are worth rushing?
// The run finds the quickest plan at every price.
import { subset, type Values } from 'pbil-lab';

/** The days that rushing a step saves, and its price. */
const steps: Record<string, { saves: number; price: number }> = {
  survey: { saves: 1, price: 150 },
  permit: { saves: 5, price: 400 },
  digging: { saves: 3, price: 900 },
  frame: { saves: 6, price: 2200 },
  roof: { saves: 2, price: 1300 },
  wiring: { saves: 4, price: 700 },
  plaster: { saves: 3, price: 1100 },
  paint: { saves: 1, price: 500 },
};

export const variables = { rushed: subset(Object.keys(steps)) };
// Name from two to five objectives.
export const goal = { cost: 'minimize', days: 'minimize' };
export const options = { maxEvaluations: 1000 };

/** Returns each objective by its name. */
export function fitness({ rushed }: Values<typeof variables>) {
  let cost = 0;
  let days = 60;
  for (const name of rushed) {
    cost += steps[name].price;
    days -= steps[name].saves;
  }
  return { cost, days };
}
