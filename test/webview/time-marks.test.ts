import { expect, test } from 'vitest';
import { marksOf } from '../../webview/charts/toolkit/time-marks';

test('the changes of one moment share a mark, which names their outcome', () => {
  const steering = [
    { evaluations: 10, changes: { cumulation: true, learningRate: 0.5, cumulationRate: 0.1 } },
    { evaluations: 10, changes: { probabilities: { 1: 0.9 } } },
    { evaluations: 10, changes: { cumulation: false, probabilities: { 0: 0.5, 2: 0.5 } } },
    { evaluations: 40, changes: { populationSize: 20, selectionSize: 4 } },
  ];
  expect(marksOf({ steering, start: { labels: ['a', 'b', 'c'] } } as never)).toEqual([
    { at: 10, label: 'cumulation off, rate 0.5; b to 0.9; 2 bits to ½' },
    { at: 40, label: 'λ 20, μ 4' },
  ]);
});
