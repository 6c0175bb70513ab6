// The cheapest week of shifts that breaks no rule.
// Each place on a shift is a variable: who fills it.
// So every shift is staffed. The data is synthetic.
import { integer } from 'pbil-lab';

const DAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];
const SHIFTS = ['early', 'late'];
/** The people needed on each shift, by day. */
const NEEDED = [2, 2, 2, 2, 2, 1, 1];
const MAX_SHIFTS = 5;
/** Staff 1 comes first. Pay is for one shift. */
const staff = [
  { pay: 100, away: ['Mon'] },
  { pay: 100, away: ['Sat', 'Sun'] },
  { pay: 110, away: ['Wed'] },
  { pay: 120, away: ['Thu', 'Fri'] },
  { pay: 140, away: ['Tue'] },
  { pay: 150, away: ['Sun'] },
  { pay: 200, away: [] },
  { pay: 250, away: [] },
];

const places = DAYS.flatMap((dayName, day) =>
  SHIFTS.flatMap((shift) =>
    Array.from({ length: NEEDED[day] }, (_, i) => ({ name: `${dayName} ${shift} ${i + 1}`, day, shift })),
  ),
);
type Schedule = Record<string, number>;

export const variables = Object.fromEntries(places.map(({ name }) => [name, integer(1, staff.length)]));
export const goal = 'minimize';
export const options = { maxEvaluations: 100_000 };

/** The week's pay. It is asked only of schedules that break no rule. */
export function fitness(schedule: Schedule): number {
  return places.reduce((pay, { name }) => pay + staff[schedule[name] - 1].pay, 0);
}

/** Counts the broken rules, so that the search can tell nearly right from hopeless. */
export function violation(schedule: Schedule): number {
  const worked = staff.map((): typeof places => []);
  let broken = 0;
  for (const place of places) {
    const person = schedule[place.name] - 1;
    const last = worked[person].at(-1);
    if (staff[person].away.includes(DAYS[place.day])) broken++;
    // One shift a day, and no early shift after a late one.
    if (last?.day === place.day) broken++;
    if (last?.day === place.day - 1 && last.shift === 'late' && place.shift === 'early') broken++;
    if (worked[person].push(place) > MAX_SHIFTS) broken++;
  }
  return broken;
}

export function describe(schedule: Schedule): string {
  const team = (day: number, shift: string) =>
    places
      .filter((place) => place.day === day && place.shift === shift)
      .map(({ name }) => schedule[name])
      .join(' and ');
  return DAYS.map(
    (name, day) => `${name}: early staff ${team(day, 'early')}, late staff ${team(day, 'late')}`,
  ).join('\n');
}
