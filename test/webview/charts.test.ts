import { expect, test } from 'vitest';
import { applyEvent, initialState } from '../../src/records/state';
import { SearchSpace } from '../../src/space/search-space';
import { bars } from '../../webview/charts/bits/bars';
import { convergence } from '../../webview/charts/progress/convergence';
import { drift } from '../../webview/charts/progress/drift';
import { fitness } from '../../webview/charts/progress/fitness';
import { gateMap } from '../../webview/charts/bits/gate-map';
import { heatMap } from '../../webview/charts/bits/heat-map';
import { interactions } from '../../webview/charts/bits/interactions';
import { trajectories } from '../../webview/charts/bits/trajectories';
import { variables } from '../../webview/charts/variables/variables';
import { Inspection } from '../../webview/run/inspection';
import { PRINT_THEME } from '../../webview/shell/theme';

function pictureOf(kind, start, settings = {}) {
  const state = initialState({ options: {}, ...start });
  for (const evaluations of [0, 10, 20, 30, 40])
    applyEvent(state, {
      type: 'frame',
      evaluations,
      best: 1,
      mean: 1,
      drift: 0.01,
      probabilities: new Uint16Array(start.bits),
      paths: new Int8Array(start.bits),
    } as never);
  return kind.picture(new Inspection(settings, () => undefined).sceneOf(state), PRINT_THEME);
}

const labels = Array.from({ length: 40 }, (_, i) => `item ${i}`);

test.each([heatMap, trajectories, gateMap, fitness, convergence, drift])(
  'the table of $title follows the zoom',
  (kind) => {
    const times = (time) =>
      pictureOf(kind, { bits: 4 }, { time })
        .table()
        .rows.map(([at]) => at);
    expect(times({ min: 5, max: 30 })).toEqual([10, 20, 30]);
    expect(times({ min: 12, max: 18 })).toEqual([10, 20]);
  },
);

test('tables hold the selected bits, or else the zoomed ones, and name their moment', () => {
  const settings = { at: 21, bits: { min: 0.5, max: 2.5 } };
  expect(pictureOf(bars, { bits: 40, labels }, settings).table()).toEqual({
    columns: ['Bit', 'Label', 'Probability of 1', 'Evaluations'],
    rows: [
      [1, 'item 1', 0, 20],
      [2, 'item 2', 0, 20],
    ],
  });
  expect(pictureOf(heatMap, { bits: 1000 }, { selected: [7, 900] }).table().columns).toEqual([
    'Evaluations',
    'Bit 7',
    'Bit 900',
  ]);
});

test('the axes name 40 bits, and the legend eleven selected ones', () => {
  expect(pictureOf(heatMap, { bits: 40, labels }).y.ticks.callback(39)).toBe('item 39');
  expect(pictureOf(bars, { bits: 40, labels }).x.ticks.callback(39)).toBe('item 39');
  const { legend } = pictureOf(trajectories, { bits: 40, labels }, { selected: [...Array(11).keys()] });
  expect(legend.map(({ name }) => name)).toEqual(labels.slice(0, 11));
});

test('a heat map gives each bit a row wherever there is a line of dots for it', () => {
  const picture = pictureOf(heatMap, { bits: 1000 });
  const captionAt = (height, currentDevicePixelRatio) =>
    picture.caption({ chartArea: { height }, currentDevicePixelRatio });
  expect(captionAt(picture.printHeight(640) - 100, 3)).toBe('One row for each bit');
  expect(captionAt(500, 2)).toBe('One row for each bit');
  expect(captionAt(500, 1)).toMatch(/^A row holds about 4 bits/);
});

test('a long label keeps the end that tells it from its neighbours', () => {
  const { y } = pictureOf(heatMap, { bits: 2, labels: ['sleeping bag 26', 'sleeping bag 27'] });
  expect([0, 1].map(y.ticks.callback)).toEqual(['sleepi… bag 26', 'sleepi… bag 27']);
});

test('a print of 24 variables is eight times as tall as one of three', () => {
  const heightOf = (count) => {
    const placed = Array.from({ length: count }, (_, i) => ({ name: `flag ${i}`, kind: 'flag' }));
    const { fields } = new SearchSpace(placed as never);
    return pictureOf(variables(fields), { bits: count, variables: placed }).printHeight(640);
  };
  expect([heightOf(3), heightOf(24)]).toEqual([110, 880]);
});

test('Interactions names variables in its table, and says when it is unfinished', () => {
  const linkage = { pairs: [[0, 2, 1.5]], pairCount: 1, groups: [[0, 2]], measured: true, isWhole: false };
  const units = { count: 3, noun: 'variable', labels: ['heat', 'yeast', 'flour'] };
  const picture = interactions.picture({ linkage, units } as never, PRINT_THEME);
  expect(picture.table().rows).toEqual([['heat', 'flour', 1, 1.5, 'measured']]);
  expect(picture.legend!.map(({ name }) => name)).toEqual(['Strength, measured', '1.5', 'Same group']);
  expect(picture.caption({} as never)).toContain('unfinished');
});
