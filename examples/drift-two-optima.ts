// Figure 2 of Höhfeld and Rudolph (1997). Choose "PBIL: Analyze Landscape".
// The global optimum is 00 and 11 is a local one; where a run starts decides which it is likely to find.
export const bits = 2;
export const goal = 'minimize';
export const labels = ['x₁', 'x₂'];
export const options = {
  algorithm: 'pbil',
  populationSize: 2,
  selectionSize: 1,
  ties: 'first',
  margin: 0,
  learningRate: 0.05,
};

export function fitness([x1, x2]: Uint8Array): number {
  return 3 * x1 + 2 * x2 - 4 * x1 * x2;
}
