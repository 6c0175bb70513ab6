// Staff a day shift and a night shift for a week,
// at the least cost.
import { choice, list, type Values } from 'pbil-lab';

/** What each person earns for a shift. */
const wages = [90, 100, 120, 150];
const days = [0, 1, 2, 3, 4, 5, 6];

// A row for each person, and a column for each day.
export const variables = {
  roster: list(wages.length, list(days.length, choice(['day', 'night', 'off']))),
};
export const goal = 'minimize';
export const options = { maxEvaluations: 10_000 };
type Plan = Values<typeof variables>;

const worked = (row: string[]): number => row.filter((shift) => shift !== 'off').length;

export function fitness({ roster }: Plan): number {
  return roster.reduce((sum, row, person) => sum + wages[person] * worked(row), 0);
}

/** How far each rule is from holding. */
export function violation({ roster }: Plan) {
  const empty = (shift: string): number =>
    days.filter((day) => roster.every((row) => row[day] !== shift)).length;
  return {
    cover: empty('day') + empty('night'),
    overtime: roster.reduce((sum, row) => sum + Math.max(0, worked(row) - 5), 0),
    rest: roster.flatMap((row) => days.filter((day) => row[day] === 'night' && row[day + 1] === 'day'))
      .length,
  };
}
