// The exact volume that points dominate, for two or more objectives.
import type { Point } from '../space/objectives.js';

/** The volume between the costs and the reference. A point that is not below it in every objective adds nothing. */
export function hypervolume(costs: readonly Point[], reference: Point): number {
  const corners = costs
    .map((point) => point.map((cost, k) => reference[k] - cost))
    .filter((corner) => corner.every((side) => side > 0));
  return unionOf(corners, reference.length);
}

/** The volume of boxes that reach from the origin to `corners`, in their first `count` sides. It reorders them. */
function unionOf(corners: Point[], count: number): number {
  if (corners.length === 0) return 0;
  corners.sort((a, b) => b[count - 1] - a[count - 1]);
  if (count === 2) return areaOf(corners);
  if (count === 3) return volumeOf(corners);
  // Each box adds its height times the part of its base that no taller box covers.
  const sides = count - 1;
  const taller: Point[] = [];
  let total = 0;
  for (const corner of corners) {
    if (isCovered(corner, taller, sides)) continue;
    let base = 1;
    for (let k = 0; k < sides; k++) base *= corner[k];
    total += corner[sides] * (base - unionOf(overlapsOf(corner, taller, sides), sides));
    addUncovered(corner, taller, sides);
  }
  return total;
}

function areaOf(corners: readonly Point[]): number {
  let [total, widest] = [0, 0];
  for (const [width, height] of corners) {
    if (width <= widest) continue;
    total += (width - widest) * height;
    widest = width;
  }
  return total;
}

/** The bases so far form a staircase, whose widths rise as its depths fall. */
function volumeOf(corners: readonly Point[]): number {
  const widths = [0, Infinity];
  const depths = [Infinity, 0];
  let total = 0;
  for (const corner of corners) {
    const width = corner[0];
    const depth = corner[1];
    let end = 1;
    while (widths[end] < width) end++;
    if (depths[end] >= depth) continue;
    let start = end;
    let area = (width - widths[end - 1]) * (depth - depths[end]);
    while (depths[start - 1] <= depth) {
      start--;
      area += (widths[start] - widths[start - 1]) * (depth - depths[start]);
    }
    if (widths[end] === width) end++;
    widths.splice(start, end - start, width);
    depths.splice(start, end - start, depth);
    total += area * corner[2];
  }
  return total;
}

/** The parts of `others` that lie within `corner`, without those that another part covers. */
function overlapsOf(corner: Point, others: readonly Point[], sides: number): Point[] {
  const overlaps: Point[] = [];
  const overlap = corner.slice(0, sides);
  for (let i = others.length - 1; i >= 0; i--) {
    const other = others[i];
    for (let k = 0; k < sides; k++) overlap[k] = other[k] < corner[k] ? other[k] : corner[k];
    if (!isCovered(overlap, overlaps, sides)) addUncovered(overlap.slice(), overlaps, sides);
  }
  return overlaps;
}

function covers(outer: Point, inner: Point, sides: number): boolean {
  for (let k = 0; k < sides; k++) if (outer[k] < inner[k]) return false;
  return true;
}

function isCovered(corner: Point, others: readonly Point[], sides: number): boolean {
  for (let i = others.length - 1; i >= 0; i--) if (covers(others[i], corner, sides)) return true;
  return false;
}

/** Adds a corner, and drops those that it covers. */
function addUncovered(corner: Point, corners: Point[], sides: number): void {
  let kept = 0;
  for (const other of corners) if (!covers(corner, other, sides)) corners[kept++] = other;
  corners[kept++] = corner;
  corners.length = kept;
}
