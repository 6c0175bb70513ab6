// Table 1 of Tanaka and Akimoto (2017): 30 cells of 50 trials, about 1.7 billion evaluations.
// Choose "PBIL: Run Sweep", or: pbil sweep table-1-2017.ts
import { leadingOnes } from 'pbil-lab/problems';

const N = 500;
export default leadingOnes(N);
export const options = { maxEvaluations: 5_000_000 };

export const sweep = {
  trials: 50,
  configurations: {
    cGA: { algorithm: 'cga' },
    signed: { algorithm: 'pbil', weights: 'signed' },
    positive: { algorithm: 'pbil', weights: 'positive' },
  },
  grid: {
    cumulation: [false, true],
    learningRate: [1 / N, 5 / N, 10 / N, 50 / N, 100 / N],
  },
};
