// The cheapest week of shifts that breaks no rule.
// Each shift is a team of two. The data is synthetic.
import { list, subset, type Values } from 'pbil-lab';

const DAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat'];
const MAX_SHIFTS = 5;
/** Pay is for one shift. */
const staff: Record<string, { pay: number; away: string[] }> = {
  A: { pay: 100, away: ['Mon'] },
  B: { pay: 100, away: ['Sat'] },
  C: { pay: 110, away: ['Wed'] },
  D: { pay: 120, away: ['Thu', 'Fri'] },
  E: { pay: 140, away: ['Tue'] },
  F: { pay: 150, away: [] },
  G: { pay: 200, away: [] },
  H: { pay: 250, away: [] },
};

const teamEachDay = list(DAYS.length, subset(Object.keys(staff), 2));
export const variables = { early: teamEachDay, late: teamEachDay };
export const goal = 'minimize';
export const options = { maxEvaluations: 100_000 };

type Week = Values<typeof variables>;

/** The week's pay. It is asked only of weeks that break no rule. */
export function fitness({ early, late }: Week): number {
  return [...early, ...late].flat().reduce((pay, person) => pay + staff[person].pay, 0);
}

/** Counts the broken rules, so that the search can tell nearly right from hopeless. */
export function violation({ early, late }: Week): number {
  let broken = 0;
  for (const [person, { away }] of Object.entries(staff)) {
    let shifts = 0;
    for (const [day, name] of DAYS.entries()) {
      const isEarly = early[day].includes(person);
      const isLate = late[day].includes(person);
      if (isEarly || isLate) shifts++;
      if ((isEarly || isLate) && away.includes(name)) broken++;
      // One shift a day, and no early shift after a late one.
      if (isEarly && isLate) broken++;
      if (isEarly && day > 0 && late[day - 1].includes(person)) broken++;
    }
    broken += Math.max(0, shifts - MAX_SHIFTS);
  }
  return broken;
}

export function describe({ early, late }: Week): string {
  return DAYS.map(
    (name, day) => `${name}: early ${early[day].join(' and ')}, late ${late[day].join(' and ')}`,
  ).join('\n');
}

/** The roster: a row for each person, with early shifts in gold and late ones in blue. */
export function draw({ early, late }: Week): string {
  const people = Object.keys(staff);
  const text = (column: number, row: number, words: string): string =>
    `<text x="${30 * column + 14}" y="${14 * row + 10}">${words}</text>`;
  const shifts = (teams: string[][], name: string, colour: string): string[] =>
    teams.flatMap((team, day) =>
      team.map((person) => {
        const row = people.indexOf(person) + 1;
        return `<rect x="${30 * (day + 1)}" y="${14 * row}" width="28" height="13" fill="${colour}"/>${text(day + 1, row, name)}`;
      }),
    );
  const parts = [
    ...DAYS.map((name, day) => text(day + 1, 0, name)),
    ...people.map((person, row) => text(0, row + 1, person)),
    ...shifts(early, 'early', 'gold'),
    ...shifts(late, 'late', 'lightskyblue'),
  ];
  return `<svg viewBox="6 0 204 126" font-family="sans-serif" font-size="10" text-anchor="middle">${parts.join('')}</svg>`;
}
