// Choose "Run Sweep" above the function. Each
// configuration is tried at each rate, ten times.

export const bits = 100;
export const goal = 'maximize';
export const target = bits;
export const options = { maxEvaluations: 50_000 };

export const sweep = {
  trials: 10,
  configurations: {
    PBIL: { algorithm: 'pbil' },
    'compact GA': { algorithm: 'cga' },
  },
  grid: { learningRate: [0.02, 0.05, 0.1] },
};

export function fitness(x: Uint8Array): number {
  return x.filter((bit) => bit === 1).length;
}
