// The cheapest week of shifts that breaks no rule.
// One bit for each person, day and shift says
// whether it is worked. The staff are synthetic.

const DAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];
const SHIFTS = ['early', 'late'];
/** The people needed on each shift, by day. */
const NEEDED = [2, 2, 2, 2, 2, 1, 1];
const MAX_SHIFTS = 5;
const staff = [
  { pay: 100, away: ['Mon'] },
  { pay: 100, away: ['Sat', 'Sun'] },
  { pay: 110, away: ['Wed'] },
  { pay: 120, away: ['Thu', 'Fri'] },
  { pay: 140, away: ['Tue'] },
  { pay: 180, away: ['Sun'] },
];

export const labels = staff.flatMap((_, person) =>
  DAYS.flatMap((day) => SHIFTS.map((shift) => `Staff ${person + 1} ${day} ${shift}`)),
);
export const bits = labels.length;
export const goal = 'minimize';
export const options = { maxEvaluations: 100_000 };

const [EARLY, LATE] = SHIFTS.keys();
const works = (x: Uint8Array, person: number, day: number, shift: number) =>
  x[(person * DAYS.length + day) * SHIFTS.length + shift];
const sum = <T>(items: T[], term: (item: T, index: number) => number) =>
  items.reduce((total, item, index) => total + term(item, index), 0);
const shiftsOf = (x: Uint8Array, person: number) =>
  sum(DAYS, (_, day) => works(x, person, day, EARLY) + works(x, person, day, LATE));

/** The week's pay. It is asked only of schedules that break no rule. */
export function fitness(x: Uint8Array): number {
  return sum(staff, ({ pay }, person) => pay * shiftsOf(x, person));
}

/** Counts the broken rules, so that the search can tell nearly right from hopeless. */
export function violation(x: Uint8Array): number {
  let broken = sum(staff, (_, person) => Math.max(0, shiftsOf(x, person) - MAX_SHIFTS));
  for (const [day, name] of DAYS.entries()) {
    for (const shift of [EARLY, LATE])
      broken += Math.abs(NEEDED[day] - sum(staff, (_, person) => works(x, person, day, shift)));
    for (const [person, { away }] of staff.entries()) {
      const early = works(x, person, day, EARLY);
      const allowed = away.includes(name) ? 0 : 1;
      broken += Math.max(0, early + works(x, person, day, LATE) - allowed);
      // No early shift after a late one.
      if (day > 0) broken += early * works(x, person, day - 1, LATE);
    }
  }
  return broken;
}

export function describe(x: Uint8Array): string {
  const onShift = (day: number, shift: number) =>
    staff.flatMap((_, person) => (works(x, person, day, shift) ? [person + 1] : [])).join(' and ');
  return DAYS.map(
    (name, day) => `${name}: early staff ${onShift(day, EARLY)}, late staff ${onShift(day, LATE)}`,
  ).join('\n');
}
