// The exact fronts of generated problems, and the measure of what a run misses of them. All points are costs.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import { range } from './optima.mjs';
import { scratch } from './tools.mjs';

const outfile = join(scratch, 'hypervolume.mjs');
buildSync({ entryPoints: ['src/statistics/hypervolume.ts'], bundle: true, format: 'esm', outfile });
const { hypervolume } = await import(pathToFileURL(outfile));

/** Where the known front spans 0 to 1 in each objective, the reference point is at this. */
export const REFERENCE = 1.1;
/** Less than this is rounding. */
const NOTHING = 1e-9;

export const added = (a, b) => a.map((cost, k) => cost + b[k]);

export function unbeaten(points) {
  const kept = [];
  const covers = (a, b) => a.every((cost, k) => cost <= b[k]);
  for (const point of points.toSorted((a, b) => a[0] - b[0] || a[1] - b[1] || a[2] - b[2])) {
    const rivals = point.length === 2 ? kept.slice(-1) : kept;
    if (!rivals.some((rival) => covers(rival, point))) kept.push(point);
  }
  return kept;
}

/** The front of a sum of independent parts, each of which is a list of its possible costs. */
export const frontOfSum = (parts) =>
  parts.map(unbeaten).reduce((sums, part) => unbeaten(sums.flatMap((a) => part.map((b) => added(a, b)))));

/** The front over all orders, where an item's costs follow from the items before it. Dynamic programming over sets. */
export function frontOfOrders(size, costsOf) {
  const fronts = [[[0, 0]]];
  for (let set = 1; set < 2 ** size; set++) {
    const items = range(size).filter((item) => (set >> item) & 1);
    const lastly = (item) => {
      const costs = costsOf(item, items);
      return fronts[set ^ (1 << item)].map((before) => added(before, costs));
    };
    fronts.push(unbeaten(items.flatMap(lastly)));
  }
  return fronts.at(-1);
}

/** The front of the items' summed costs, for whole weights within a capacity. */
export function frontWithin(capacity, items) {
  const fronts = range(capacity + 1).map(() => [[0, 0]]);
  for (const { weight, costs } of items) {
    for (let room = capacity; room >= weight; room--)
      fronts[room] = unbeaten([...fronts[room], ...fronts[room - weight].map((sum) => added(sum, costs))]);
  }
  return fronts[capacity];
}

function volumeOf(points, { ideal, nadir }) {
  return hypervolume(
    points.map((point) => point.map((cost, k) => (cost - ideal[k]) / (nadir[k] - ideal[k]))),
    ideal.map(() => REFERENCE),
  );
}

/** The box of a known front, and its hypervolume. */
export function knownOf(front) {
  const corner = (pick) => front.reduce((a, b) => a.map((cost, k) => pick(cost, b[k])));
  const box = { ideal: corner(Math.min), nadir: corner(Math.max) };
  return { ...box, volume: volumeOf(front, box) };
}

/** The share of the known hypervolume that the points miss. */
export function missedBy(points, known) {
  const missed = 1 - volumeOf(points, known) / known.volume;
  if (missed < -NOTHING) throw new Error('A run beat the known front, which is therefore wrong.');
  return missed < NOTHING ? 0 : missed;
}
