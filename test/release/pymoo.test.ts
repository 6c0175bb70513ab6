// Holds the front and its hypervolume to pymoo's. PBIL_PYTHON names a Python that has pymoo.
import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { Front } from '../../src/algorithms/archive/front.js';
import { Population } from '../../src/space/population.js';
import { Random } from '../../src/space/random.js';
import { hypervolume } from '../../src/statistics/hypervolume.js';

const PYTHON = process.env.PBIL_PYTHON ?? '';
const REFERENCE = 1.1;
const BITS = 16;
const SCRIPT = `
import json, sys
import numpy as np
from pymoo.indicators.hv import HV
from pymoo.util.nds.non_dominated_sorting import NonDominatedSorting
for points in map(np.array, json.load(sys.stdin)):
    front = NonDominatedSorting().do(points.astype(float), only_non_dominated_front=True)
    # At five objectives, pymoo 0.6.1 loses volume where a point is repeated.
    volume = HV(ref_point=np.full(points.shape[1], ${REFERENCE}))(np.unique(points.astype(float), axis=0))
    print(json.dumps({"front": sorted(front.tolist()), "volume": float(volume)}))`;

/** A cloud, a shell near a sphere, or a coarse grid with many ties. Some points lie beyond the reference. */
function randomSet(count: number, number: number): number[][] {
  const random = new Random(count, number);
  return Array.from({ length: 1 + Math.floor(random.uniform() * (count < 5 ? 900 : 200)) }, () => {
    const point = Array.from({ length: count }, () => 1.2 * random.uniform());
    const shell = point.map((cost) => (cost / Math.hypot(...point)) * (1 + 0.01 * point[0]));
    return [point, shell, shell.map((cost) => Math.round(8 * cost) / 8)][number % 3];
  });
}

test.skipIf(!PYTHON).each([2, 3, 4, 5])('fronts of %d objectives and their volumes are pymoo’s', (count) => {
  const sets = Array.from({ length: 12 }, (_, number) => randomSet(count, number));
  const lines = execFileSync(PYTHON, ['-c', SCRIPT], { input: JSON.stringify(sets), encoding: 'utf8' });
  const theirs = lines.match(/^\{.*/gm)?.map((line) => JSON.parse(line));
  const ours = sets.map((points) => {
    const front = new Front(count);
    points.forEach((costs, index) => {
      const string = Uint8Array.from({ length: BITS }, (_, bit) => (index >> bit) & 1);
      front.offer(new Population(string, BITS), 0, costs, index);
    });
    return {
      front: front.members.map(({ evaluation }) => evaluation).sort((a, b) => a - b),
      volume: expect.closeTo(hypervolume(points, Array(count).fill(REFERENCE)), 11),
    };
  });
  expect(theirs).toEqual(ours);
});
