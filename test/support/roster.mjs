// A roster has a row of shifts for each person: 0 is off, then early, late and night.

const COVER = [0, 3, 3, 2];
const SHIFTS = { least: 8, most: 10, nights: 4, running: 5 };

export const turned = (table) => table[0].map((_, column) => table.map((row) => row[column]));

/** For 12 people and 14 days. */
export function brokenRules(roster) {
  const broken = { cover: 0, rest: 0, running: 0, load: 0, nights: 0 };
  for (let day = 0; day < roster[0].length; day++) {
    const lacking = COVER.slice();
    for (const row of roster) lacking[row[day]]--;
    for (const people of lacking) broken.cover += Math.max(0, people);
  }
  for (const row of roster) {
    let [worked, nights, running, before] = [0, 0, 0, 0];
    for (const shift of row) {
      running = shift > 0 ? running + 1 : 0;
      if (shift > 0) worked++;
      if (shift === 3) nights++;
      if (shift > 0 && shift < before) broken.rest++;
      if (running > SHIFTS.running) broken.running++;
      before = shift;
    }
    broken.load += Math.max(0, SHIFTS.least - worked, worked - SHIFTS.most);
    broken.nights += Math.max(0, nights - SHIFTS.nights);
  }
  return broken;
}
