import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { describeAlongFront } from '../../src/format/along-front';
import { choice, flag, integer, oneOf, permutation, real, subset } from '../../src/index';
import { SearchSpace } from '../../src/space/search-space';
import { placeVariables } from '../../src/space/variables';
import { courseOf, priceOf } from '../../src/statistics/along-front';

const objectives = [
  { name: 'gain', goal: 'maximize' },
  { name: 'cost', goal: 'minimize' },
] as const;

/** The gain falls as the members go on, as in a run. */
function sentenceOf(start, strings: ArrayLike<number>[], { costs, by, thinned }: any = {}) {
  const size = Math.ceil(start.bits / 8);
  const packed = new Uint8Array(size * strings.length);
  const members = strings.map((string, i) => ({ string, cost: costs?.[i] ?? i + 1, gain: 10 * i })).reverse();
  members.forEach(({ string }, i) =>
    Array.from(string).forEach((bit, at) => (packed[i * size + (at >> 3)] |= bit << (at & 7))),
  );
  const front = {
    evaluations: 100,
    thinned,
    found: Float64Array.from(members, (_, i) => i + 1),
    values: new Float64Array(members.flatMap(({ gain, cost }) => [gain, cost])),
    strings: packed,
  };
  return describeAlongFront({ objectives, ...start }, front, by).join(' ');
}

/** The members are given from the cheapest on. */
const ofBits = (strings: string[], more = {}, labels?: string[]) =>
  sentenceOf(
    { bits: strings[0]?.length ?? 1, labels },
    strings.map((string) => [...string].map(Number)),
    more,
  );

function ofValues(declared, solutions: object[], more = {}) {
  const variables = placeVariables(declared);
  const space = new SearchSpace(variables);
  const strings = solutions.map((values) => {
    const [genes, string] = [new Float64Array(space.genes), new Uint8Array(space.bits)];
    variables.forEach(({ name }, i) => space.slots[i].store(values[name], genes));
    space.write(genes, string);
    return string;
  });
  return sentenceOf({ bits: space.bits, variables }, strings, more);
}

const ofOne = (x, values: unknown[], more = {}) =>
  ofValues(
    { x },
    values.map((x) => ({ x })),
    more,
  );

describe('bits', () => {
  test('that all have, that none has, and that come in', () => {
    const strings = ['10000', '10001', '11101'];
    expect(ofBits(strings)).toBe(
      'All 3 solutions have bit 0, and none has bit 3. As cost rises, bit 4 comes in for good at 2, then bits 1 and 2 at 3.',
    );
    expect(ofBits(strings, { by: 0 }, ['a', 'b', '', 'd', 'e'])).toBe(
      'All 3 solutions have a, and none has d. As gain rises, e comes in for good at 10, then b and bit 2 at 20.',
    );
  });

  test('that drop out, waver or come and go', () => {
    expect(ofBits(['1000', '1111', '0000', '0100', '0101'], {}, [...'abcd'])).toBe(
      'As cost rises, b comes in for good at 4; a drops out for good at 3. ' +
        'Along the way, b is on and off before it settles; d and c come and go.',
    );
  });

  test('are in no order among tied solutions', () => {
    expect(ofBits(['0', '1', '1', '1'], { costs: [1, 1, 2, 3] })).toBe(
      'As cost rises, bit 0 comes in for good at 2. Along the way, bit 0 is on and off before it settles.',
    );
    expect(ofBits(['01', '10'], { costs: [5, 5] })).toBe(
      'From one solution to the next, bits 0 and 1 come and go.',
    );
  });

  test('are counted past a few', () => {
    const stairs = Array.from({ length: 21 }, (_, ones) => '1'.repeat(ones).padEnd(30, '0'));
    expect(ofBits(stairs)).toBe(
      'All 21 solutions do without bits 20, 21, 22, 23, 24 and 5 more. ' +
        'As cost rises, bit 0 comes in for good at 2, then bit 1 at 3, bit 2 at 4, bit 3 at 5, bit 4 at 6, and 15 more.',
    );
  });

  test('of a front that is thinned, of one member, or empty', () => {
    expect(ofBits(['10', '11'], { thinned: true })).toMatch(
      /^Both solutions of the thinned front have bit 0\./,
    );
    expect(ofBits(['0', '1'], { thinned: true })).toMatch(/^As cost rises along the thinned front, /);
    expect(ofBits(['10'])).toBe('The front is a single solution, so nothing changes along it.');
    expect(ofBits([])).toBe('');
  });

  test('have a course that is true of every member', () => {
    const members = fc.array(fc.record({ value: fc.nat(5), isSet: fc.boolean() }), { minLength: 1 });
    const property = fc.property(members, (all) => {
      const stops = all.toSorted((a, b) => a.value - b.value);
      const { kind, from, wavers } = courseOf(stops as never, (place) => stops[place].isSet);
      const statesOf = (some: typeof stops) => [...new Set(some.map(({ isSet }) => isSet))].sort();
      const wanted = { always: [true], never: [false], comesAndGoes: [false, true] }[kind];
      if (wanted) return void expect(statesOf(stops)).toEqual(wanted);
      const [before, after] = [true, false].map((side) =>
        stops.filter(({ value }) => value < stops[from].value === side),
      );
      expect(statesOf(after)).toEqual([kind === 'comesIn']);
      expect(statesOf(before)).toEqual(wavers ? [false, true] : [kind !== 'comesIn']);
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});

describe('variables', () => {
  test.each([
    [[2, 2, 5, 9], 'As cost rises, x rises from 2 to 9.'],
    [[9, 5, 5, 0], 'As cost rises, x falls from 9 to 0.'],
    [[1, 3, 2, 5, 6, 8, 9], 'As cost rises, x tends to rise, between 1 and 9.'],
    [[9, 7, 8, 5, 4, 2, 1], 'As cost rises, x tends to fall, between 1 and 9.'],
    [[1, 9, 2, 8, 1, 7, 3], 'From one solution to the next, x varies between 1 and 9.'],
    [[4, 4, 4], 'All 3 solutions have x = 4.'],
  ])('a number that goes %j', (values, sentence) => {
    expect(ofOne(integer(0, 9), values)).toBe(sentence);
  });

  test('a number does not rise by the order of tied solutions', () => {
    expect(ofOne(integer(0, 9), [1, 2, 3], { costs: [4, 4, 4] })).toMatch(/x varies between 1 and 3/);
    expect(ofOne(integer(0, 9), [5, 1, 5, 7], { costs: [1, 1, 2, 2] })).toMatch(/x rises from 1 to 7/);
    expect(ofOne(integer(0, 9), [5, 1, 3, 7], { costs: [1, 1, 2, 2] })).toMatch(/x varies/);
  });

  test('a continuous number that stays put', () => {
    expect(ofOne(real(0, 1), [0.51, 0.49, 0.5])).toBe('All 3 solutions have x between 0.49 and 0.51.');
    expect(ofOne(real(0, 1), [0.3, 0.3000001])).toBe('Both solutions have x near 0.3.');
  });

  test('a choice', () => {
    const size = choice(['s', 'm', 'l']);
    expect(ofOne(size, [...'ssml'])).toBe('As cost rises, x goes from s to m at 3, then to l at 4.');
    expect(ofOne(size, [...'sml'], { costs: [1, 1, 2] })).toMatch(/x varies among/);
  });

  test('flags, subsets and orderings', () => {
    const declared = { cache: flag(), extras: subset(['cdn', 'gpu', 'ssd']), tour: permutation(3) };
    const solutions = [
      { cache: true, extras: [], tour: [0, 1, 2] },
      { cache: true, extras: ['ssd'], tour: [0, 1, 2] },
      { cache: true, extras: ['cdn', 'ssd'], tour: [0, 1, 2] },
    ];
    expect(ofValues(declared, solutions)).toBe(
      'All 3 solutions have cache and the same tour, and none has gpu. As cost rises, ssd comes in for good at 2, then cdn at 3.',
    );
    expect(
      ofOne(permutation(2), [
        [0, 1],
        [1, 0],
      ]),
    ).toBe('From one solution to the next, x differs.');
    expect(
      ofOne(permutation(3), [
        [0, 1, 2],
        [0, 2, 1],
      ]),
    ).toMatch(/x differs in 2 of its 3 positions/);
    expect(ofOne(subset(2), [[0], [0, 1]])).toMatch(/^Both solutions have x: 0\. /);
  });

  test('a variable counts only where it applies', () => {
    const model = oneOf({ line: {}, tree: { depth: integer(1, 9) }, net: { width: integer(1, 9) } });
    const solutions = [{ kind: 'line' }, { kind: 'tree', depth: 1 }, { kind: 'tree', depth: 3 }];
    expect(ofOne(model, solutions)).toBe(
      'As cost rises, x.kind goes from line to tree at 2; x.tree.depth rises from 1 to 3 where it applies.',
    );
  });
});

test('the price is the last objective that is minimised', () => {
  const priceAmong = (...goals) => priceOf(goals.map((goal) => ({ name: '', goal })));
  expect(priceAmong('minimize', 'minimize', 'maximize')).toBe(1);
  expect(priceAmong('maximize', 'maximize')).toBe(1);
});
