// Figure 1 of Höhfeld and Rudolph (1997). Choose "PBIL: Analyze Landscape".
// Every arrow points towards the optimum 00, yet at this learning rate about one run in four ends elsewhere.
export const bits = 2;
export const goal = 'minimize';
export const labels = ['x₁', 'x₂'];
export const options = {
  algorithm: 'pbil',
  populationSize: 2,
  selectionSize: 1,
  ties: 'first',
  margin: 0,
  learningRate: 0.5,
};

export function fitness([x1, x2]: Uint8Array): number {
  return x1 + x2;
}
