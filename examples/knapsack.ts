// Pack the most useful rucksack that weighs at most 8 kg. Bit i says whether item i goes in.

const CAPACITY = 8000;
const items = [
  { name: 'tent', grams: 2400, value: 90 },
  { name: 'sleeping bag', grams: 1300, value: 85 },
  { name: 'mat', grams: 600, value: 40 },
  { name: 'stove', grams: 450, value: 35 },
  { name: 'water', grams: 2000, value: 100 },
  { name: 'food', grams: 1800, value: 80 },
  { name: 'rain jacket', grams: 400, value: 50 },
  { name: 'first aid kit', grams: 300, value: 45 },
  { name: 'map', grams: 100, value: 60 },
  { name: 'torch', grams: 150, value: 30 },
  { name: 'camera', grams: 900, value: 25 },
  { name: 'book', grams: 500, value: 10 },
  { name: 'chair', grams: 1100, value: 15 },
  { name: 'binoculars', grams: 700, value: 20 },
  { name: 'rope', grams: 850, value: 22 },
  { name: 'spare shoes', grams: 750, value: 18 },
];

const packed = (x: Uint8Array) => items.filter((_, i) => x[i] === 1);
const gramsOf = (x: Uint8Array) => packed(x).reduce((sum, item) => sum + item.grams, 0);

export const bits = items.length;
export const goal = 'maximize';
export const labels = items.map((item) => item.name);
export const options = { maxEvaluations: 3000 };

export function fitness(x: Uint8Array): number {
  return packed(x).reduce((sum, item) => sum + item.value, 0);
}

/** Above 0 the rucksack is too heavy, and ranks by how much. */
export function violation(x: Uint8Array): number {
  return gramsOf(x) - CAPACITY;
}

export function describe(x: Uint8Array): string {
  const names = packed(x).map((item) => item.name);
  return `${names.join(', ')} (${gramsOf(x)} g)`;
}
