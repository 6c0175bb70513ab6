import { expect, test } from 'vitest';
import { shortNames } from '../../webview/sweep/short-names.js';

const cell = (configuration, ...settings) => ({
  configuration,
  name: [configuration ?? [], settings].flat().join(', '),
});

test.each([
  [[cell('a', 'bits=5', 'margin=0'), cell('b', 'bits=5', 'margin=0')], ['a', 'b'], 'bits=5, margin=0'],
  [[cell('a', 'bits=5'), cell('a', 'bits=50')], ['bits=5', 'bits=50'], 'a'],
  [[cell('slow, safe'), cell('slow')], ['slow, safe', 'slow'], ''],
  [
    [cell(undefined, 'bits=5', 'margin=0'), cell(undefined, 'bits=6', 'margin=0')],
    ['bits=5', 'bits=6'],
    'margin=0',
  ],
  [[cell('a', 'bits=5')], ['a, bits=5'], ''],
  [[], [], ''],
])('cells are named by what differs (%#)', (cells, names, shared) => {
  expect(shortNames(cells)).toEqual({ names, shared });
});
