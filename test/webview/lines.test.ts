import { extent, group } from 'd3-array';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { PROBABILITY_SCALE } from '../../src/records/events.js';
import { convergence } from '../../webview/charts/progress/convergence.js';
import { effects } from '../../webview/charts/bits/effects.js';
import { feasibility } from '../../webview/charts/progress/feasibility.js';
import { fitness } from '../../webview/charts/progress/fitness.js';
import { gatePaths } from '../../webview/charts/bits/gate-paths.js';
import { trajectories } from '../../webview/charts/bits/trajectories.js';
import { fitnessOverlay } from '../../webview/compare/overlay.js';
import { Arrangement } from '../../webview/plot/arrangement.js';
import { bitRows } from '../../webview/plot/rows.js';
import { PRINT_THEME } from '../../webview/shell/theme.js';
import { SEEDED } from './arbitraries.js';

const BITS = 100;
const THEME = { ...PRINT_THEME };
const share = fc.constantFrom(0, 0.25, 0.5, 0.75, 1);
const score = fc.oneof(fc.integer({ min: 0, max: 5 }), fc.constantFrom(null, null, -1e9, Infinity));
const anyFrames = fc
  .array(
    fc.record({
      step: fc.integer({ min: 1, max: 40 }),
      best: score,
      mean: score,
      entropy: share,
      feasible: fc.option(share, { nil: undefined }),
    }),
    {
      minLength: 1,
      maxLength: 600,
      size: 'max',
    },
  )
  .map((rows) => {
    let evaluations = 0;
    return rows.map(({ step, ...row }) => ({
      ...row,
      evaluations: (evaluations += step),
      drift: 0,
      atLower: 0,
      atUpper: 0,
      probabilities: new Uint16Array(BITS).fill(Math.round(row.entropy * PROBABILITY_SCALE)),
      paths: new Int8Array(BITS).fill(128 * (row.entropy - 0.5)),
    }));
  });
const FEW = { ...SEEDED, numRuns: 30 };

function sceneOf(frames, more = {}): any {
  return {
    start: { bits: BITS, goal: 'maximize', options: {} },
    frames,
    points: frames,
    current: frames.at(-1),
    evaluations: { min: 0, max: frames.at(-1).evaluations },
    rows: bitRows({ bits: BITS }),
    arrangement: new Arrangement(BITS),
    selected: [],
    steering: [],
    ...more,
  };
}

/** The height of a line at `x`; NaN where nothing is drawn. */
function heightAt(line, x) {
  const next = line.findIndex((vertex) => vertex.x >= x);
  if (line[next]?.x === x) return line[next].y;
  const [a, b] = [line[next - 1], line[next]];
  return a && b ? a.y + ((b.y - a.y) * (x - a.x)) / (b.x - a.x) : NaN;
}

test.each([
  ['Best so far', 'best', (scene) => fitness.picture(scene, THEME)],
  ['Mean', 'mean', (scene) => fitness.picture(scene, THEME)],
  ['Entropy', 'entropy', (scene) => convergence.picture(scene, THEME)],
  ['Feasible', 'feasible', (scene) => feasibility.picture(scene, THEME)],
  ['A: run', 'best', (scene) => fitnessOverlay.picture([{ ...scene, index: 0, name: 'run' }], THEME)],
])('the line "%s" has each logged value, and a gap where there is none', (label, key, pictureOf) => {
  fc.assert(
    fc.property(anyFrames, (frames) => {
      const { datasets, y } = pictureOf(sceneOf(frames)) as any;
      const { data } = datasets.find((dataset) => dataset.label === label);
      const seen = (value) =>
        !Number.isFinite(value) ? 'gap' : value < y.min ? 'below' : value > y.max ? 'above' : value;
      expect(frames.map(({ evaluations }) => seen(heightAt(data, evaluations)))).toEqual(
        frames.map((frame) => seen(frame[key])),
      );
    }),
    FEW,
  );
});

test('a mean between two gaps gets a dot', () => {
  const frames = [null, 3, null, 4, 5].map((mean, i) => ({ evaluations: i + 1, best: 5, mean }));
  const dots = fitness.picture(sceneOf(frames), THEME).datasets!.filter(({ showLine }) => showLine === false);
  expect(dots.flatMap(({ data }) => data)).toEqual([{ x: 2, y: 3 }]);
});

describe.each([
  ['Trajectories', trajectories, ({ probabilities }) => probabilities[0] / PROBABILITY_SCALE],
  ['Paths', gatePaths, ({ paths }) => paths[0] / 32],
])('%s', (_name, kind, valueOf) => {
  test('lie on the data, and keep each pixel column’s extremes', () => {
    fc.assert(
      fc.property(anyFrames, fc.integer({ min: 20, max: 900 }), (frames, width) => {
        const pixelOf = (evaluations) => (width * evaluations) / frames.at(-1)!.evaluations;
        let path: { x: number; y: number }[] = [];
        const pen = {
          beginPath: () => (path = []),
          lineTo: (x, y) => path.push({ x, y }),
          measureText: () => ({ width: 0 }),
        };
        // The last path is the last of the selected bits, which are too many to be named.
        kind.picture(sceneOf(frames, { selected: [0, 1, 2, 3, 4, 5, 6, 7, 8] }), THEME).paint!({
          ctx: new Proxy(pen, { get: (target, name) => target[name] ?? (() => undefined) }),
          scales: { x: { width, getPixelForValue: pixelOf }, y: { getPixelForValue: (value) => value } },
          chartArea: { left: 0, top: 0, width, height: 1 },
          currentDevicePixelRatio: 1,
        } as any);

        const data = frames.map((frame) => ({ x: pixelOf(frame.evaluations), y: valueOf(frame) }));
        expect(path.map(({ x }) => heightAt(data, x))).toEqual(path.map(({ y }) => y));
        const columns = [...group(data, ({ x }) => Math.floor(x)).values()];
        const outline = (heights) => [heights[0], ...extent(heights), heights.at(-1)];
        expect(columns.map((column) => outline(column.map(({ x }) => heightAt(path, x))))).toEqual(
          columns.map((column) => outline(column.map(({ y }) => y))),
        );
        expect(path.length).toBeLessThanOrEqual(4 * columns.length);
      }),
      FEW,
    );
  });
});

test('an unknown effect has no mark, and the caption counts it', () => {
  const findings = [
    { bit: 0, role: 'zero', verdict: 'wrongSide', effect: null },
    { bit: 1, role: 'one', effect: { value: 2, low: 1, high: 3 } },
  ];
  const picture = effects.picture(sceneOf([{ evaluations: 1 }], { findings, errorRate: 0.01 }), THEME);
  expect(picture.datasets!.flatMap(({ data }) => data)).toEqual([{ x: 1, y: 2 }]);
  expect(picture.caption(undefined as any)).toContain('no mark for 1 bit');
});
