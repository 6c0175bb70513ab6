// Stop drift by hand. Every string scores the
// same, so only chance moves the probabilities.
//
// Run it at 100 evals/s, and let the bits spread.
// Then press Steer, and switch Cumulation on.

export const bits = 100;
export const goal = 'maximize';
export const options = {
  algorithm: 'cga',
  learningRate: 0.04,
  // One of two tied strings wins by chance.
  ties: 'first',
  margin: 0,
  maxEvaluations: 30_000,
};

export const fitness = (): number => 0;
