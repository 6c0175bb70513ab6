/** What is known along one axis: positions in their order, and the cost at each, which is Infinity where there is none. */
export interface Line {
  positions: number[];
  costs: number[];
}

/** Two positions closer than this are not worth telling apart. */
const RESOLUTION = 1e-7;
/** A dip is worth refining if its parabola comes this share of the line's usual height near the best. */
const RIVALRY = 0.05;
/** And if it promises this share of that height. */
const LEAST_PROMISE = 1e-6;

export function addToLine({ positions, costs }: Line, position: number, cost: number): void {
  let place = 0;
  while (positions[place] < position) place++;
  if (positions[place] === position) return;
  positions.splice(place, 0, position);
  costs.splice(place, 0, cost);
}

export function bestOfLine({ positions, costs }: Line): { position: number; cost: number } {
  const cost = Math.min(...costs);
  return { position: positions[costs.indexOf(cost)], cost };
}

/** How many positions cost less than both their neighbours. */
export function dipsOfLine({ costs }: Line): number {
  return costs.filter((cost, i) => cost < (costs[i - 1] ?? Infinity) && cost < (costs[i + 1] ?? Infinity))
    .length;
}

/** The bottom of the most promising parabola through a dip and its two neighbours, if any is promising. */
export function bottomOfLine({ positions: x, costs: y }: Line): number | undefined {
  const least = Math.min(...y);
  const finite = y.filter(Number.isFinite);
  const height = finite.reduce((sum, cost) => sum + cost - least, 0) / finite.length;
  let bottom: number | undefined;
  let lowest = least + RIVALRY * height;
  for (let i = 1; i < x.length - 1; i++) {
    const isEdge = (i === 1 && y[0] === least) || (i === x.length - 2 && y[i + 1] === least);
    if (!isEdge && (y[i] > y[i - 1] || y[i] > y[i + 1])) continue;
    const before = (y[i] - y[i - 1]) / (x[i] - x[i - 1]);
    const bend = ((y[i + 1] - y[i]) / (x[i + 1] - x[i]) - before) / (x[i + 1] - x[i - 1]);
    const at = (x[i - 1] + x[i]) / 2 - before / (2 * bend);
    const promise = bend * (at - x[i]) * (at - x[i]);
    const isInside =
      at > x[i - 1] + RESOLUTION && at < x[i + 1] - RESOLUTION && Math.abs(at - x[i]) > RESOLUTION;
    // A parabola through far points underrates a narrow dip, so its promise counts twice.
    if (isInside && promise > LEAST_PROMISE * height && y[i] - 2 * promise < lowest)
      [bottom, lowest] = [at, y[i] - 2 * promise];
  }
  return bottom;
}

/** The point `share` of the way through the gap where the gentlest curve could hide a new best, as in the STEP method. */
export function gapOfLine({ positions: x, costs: y }: Line, share: number): number {
  const finite = y.filter(Number.isFinite);
  const [least, most] = [Math.min(...finite), Math.max(...finite)];
  const margin = RIVALRY * (finite.reduce((sum, cost) => sum + cost - least, 0) / finite.length) || 1;
  const rootOf = (cost: number): number => Math.sqrt(Math.min(cost, most) - least + margin);
  let [gap, greatest] = [1, 0];
  for (let i = 1; i < x.length; i++) {
    const ease = (x[i] - x[i - 1]) / (rootOf(y[i - 1]) + rootOf(y[i]));
    if (ease > greatest) [gap, greatest] = [i, ease];
  }
  return x[gap - 1] + share * (x[gap] - x[gap - 1]);
}
