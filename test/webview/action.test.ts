import { expect, test } from 'vitest';
import { applyEvent, initialState } from '../../src/records/state';
import { real } from '../../src/index';
import { gap, hasLateGains } from '../../webview/charts/progress/gap';
import { actionOf, describeAction } from '../../webview/plot/action';
import { Inspection } from '../../webview/run/inspection';
import { PRINT_THEME } from '../../webview/shell/theme';

/** A run of 1,000 evaluations whose best took each value at that evaluation. */
function runOf(bests: Record<number, number>, start = {}) {
  const state = initialState({ options: {}, bits: 50, ...start } as never);
  const [evaluations, values] = [Object.keys(bests).map(Number), Object.values(bests)];
  for (let at = 0; at <= 1000; at += 10) {
    const best = values[evaluations.findLastIndex((each) => each <= at)] ?? null;
    applyEvent(state, { type: 'frame', evaluations: at, best, probabilities: new Uint16Array(50) } as never);
  }
  applyEvent(state, { type: 'improvements', evaluations, values });
  applyEvent(state, { type: 'end', evaluations: 1000, best: null } as never);
  return state;
}

const CONTINUOUS = { variables: [{ name: 'x', ...real(0, 1) }] };
const LATE_ROUNDING = { 1: 5, 100: 1.001, 200: 1 + 1e-12, 900: 1 };

test('the action ends a little after the last improvement, if most of the run came later', () => {
  const action = actionOf(runOf({ 1: 5, 200: 9 }));
  expect(action).toMatchObject({ min: 0, max: 250 });
  expect(describeAction(action!)).toBe('Zoomed in: the best came at evaluation 200.');
  expect(actionOf(runOf({ 1: 5, 2: Infinity }))).toMatchObject({ max: 80, laterGain: 0 });
  expect(actionOf(runOf({ 1: 5, 500: 9 }))).toBeUndefined();
  expect(actionOf(runOf({ 1: 5 }))).toBeUndefined();
  expect(actionOf(runOf({}))).toBeUndefined();
  expect(actionOf(runOf({ 1: 5, 200: 9 }, { noisy: true }))).toBeUndefined();
  expect(actionOf({ ...runOf({ 1: 5, 200: 9 }), end: undefined })).toBeUndefined();
});

test('rounding is no improvement, but only on continuous numbers', () => {
  expect(describeAction(actionOf(runOf(LATE_ROUNDING, CONTINUOUS))!)).toMatch(
    /after 200 evaluations it gained only 1(\.0)?e-12/,
  );
  expect(actionOf(runOf(LATE_ROUNDING))).toBeUndefined();
  expect(actionOf(runOf({ 1: 1e12, 200: 2, 900: 1 }, CONTINUOUS))).toBeUndefined();
});

test('a view opens on the action until the user leaves it, and its zoom follows a moment outside it', () => {
  const state = runOf({ 1: 5, 200: 9 });
  const inspection = new Inspection({}, () => undefined);
  const scene = () => inspection.sceneOf(state, actionOf(state))!;
  scene().actions!.goTo(100);
  expect(scene().evaluations).toEqual({ min: 0, max: 250 });
  scene().actions!.goTo(625);
  expect(scene().evaluations).toEqual({ min: 500, max: 750 });
  scene().actions!.goTo(0);
  expect(scene().evaluations).toEqual({ min: 0, max: 250 });
  scene().actions!.zoomTime(undefined);
  expect(scene().evaluations).toEqual({ min: 0, max: 1000 });
});

test('gains too small for the Fitness chart get a log scale', () => {
  const sceneOf = (bests) => new Inspection({}, () => undefined).sceneOf(runOf(bests))!;
  expect(hasLateGains(sceneOf({ 1: 5, 200: 9, 300: 10 }))).toBe(false);
  const scene = sceneOf({ 1: 100, 100: 1e-3, 200: 1e-8, 900: 0 });
  expect(hasLateGains(scene)).toBe(true);
  const { y, datasets, table } = gap.picture(scene, PRINT_THEME);
  expect([y.min, y.max]).toEqual([-9, 3]);
  expect(new Set(datasets![0].data.map((vertex) => vertex.y))).toEqual(new Set([NaN, 2, -3, -8]));
  expect(table().rows[20]).toEqual([200, 1e-8]);
});
