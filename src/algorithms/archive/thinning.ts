import { type Point, rangesOf } from '../../space/objectives.js';

/**
 * Drops the most crowded members until `size` are left, with each objective measured in shares of its range. The best and the
 * worst in each objective stay. The members must be in order of their first cost.
 */
export function thinEvenly<T extends { costs: Point }>(members: T[], size: number): T[] {
  while (members.length > size) members = dropCrowded(members, members.length - size);
  return members;
}

/** Three in four of the points have no other within this distance, in shares of their ranges. */
export function spacingOf(points: Point[]): number {
  return Math.sqrt(neighboursAmong(points).gaps.sort()[points.length >> 2]);
}

/** Drops up to `surplus`, and never both of two neighbours, since that would leave a gap. */
function dropCrowded<T extends { costs: Point }>(members: T[], surplus: number): T[] {
  const points = members.map(({ costs }) => costs);
  const { gaps, crowding, nearest } = neighboursAmong(points);
  for (const end of endsOf(points)) gaps[end] = crowding[end] = Infinity;
  // Ties go before any point does.
  const ties = points.flatMap((_, i) => (gaps[i] === 0 ? [i] : []));
  const order =
    ties.length > 0 ? ties : [...points.keys()].sort((a, b) => crowding[a] - crowding[b] || a - b);
  const [isDropped, isNeeded] = [new Uint8Array(points.length), new Uint8Array(points.length)];
  let left = surplus;
  for (const i of order.slice(0, 2 * surplus)) {
    if (left === 0 || crowding[i] === Infinity) break;
    if (isNeeded[i] || isDropped[nearest[i]]) continue;
    isDropped[i] = isNeeded[nearest[i]] = 1;
    left--;
  }
  return members.filter((_, i) => !isDropped[i]);
}

function endsOf(points: Point[]): number[] {
  return points[0].flatMap((_, k) =>
    [1, -1].map((sign) =>
      points.reduce((end, point, i) => (sign * point[k] < sign * points[end][k] ? i : end), 0),
    ),
  );
}

/** For each point: its nearest, the square of the distance to it, and that times the square of the distance to the next. */
function neighboursAmong(points: Point[]): {
  gaps: Float64Array;
  crowding: Float64Array;
  nearest: Int32Array;
} {
  const { least, widths } = rangesOf(points);
  const [count, axes] = [points.length, least.length];
  const scaled = new Float64Array(count * axes);
  points.forEach((point, i) =>
    point.forEach((cost, k) => (scaled[i * axes + k] = (cost - least[k]) / widths[k] || 0)),
  );
  const [gaps, crowding, nearest] = [new Float64Array(count), new Float64Array(count), new Int32Array(count)];
  for (let i = 0; i < count; i++) {
    let first = Infinity;
    let second = Infinity;
    for (let step = -1; step <= 1; step += 2) {
      for (let j = i + step; j >= 0 && j < count; j += step) {
        const along = scaled[j * axes] - scaled[i * axes];
        let square = along * along;
        if (square >= second) break;
        for (let k = 1; k < axes; k++) {
          const across = scaled[j * axes + k] - scaled[i * axes + k];
          square += across * across;
        }
        if (square >= second) continue;
        if (square < first) nearest[i] = j;
        second = Math.min(second, Math.max(first, square));
        first = Math.min(first, square);
      }
    }
    gaps[i] = first;
    crowding[i] = first * second;
  }
  return { gaps, crowding, nearest };
}
