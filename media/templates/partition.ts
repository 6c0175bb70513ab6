// Split players into teams of even strength.
import { partition, type Values } from 'pbil-lab';

const skill: Record<string, number> = {
  A: 93,
  B: 88,
  C: 81,
  D: 77,
  E: 70,
  F: 64,
  G: 62,
  H: 55,
  I: 49,
  J: 41,
  K: 36,
  L: 28,
};

// Leave size out to allow any. If the order inside
// a group counts, add ordered: true.
export const variables = {
  teams: partition(Object.keys(skill), 3, { size: 4 }),
};
export const goal = 'minimize';
export const options = { maxEvaluations: 3000 };

/** `teams` holds three lists of four names. */
export function fitness({ teams }: Values<typeof variables>): number {
  const totals = teams.map((team) => team.reduce((sum, name) => sum + skill[name], 0));
  return Math.max(...totals) - Math.min(...totals);
}
