// Find the lightest steel tube that carries a load.
// The fitness function is in Python: see beam.py.
import { integer } from 'pbil-lab';
import { program } from 'pbil-lab/node';

export const variables = {
  width: integer(20, 200, { step: 5 }),
  height: integer(20, 200, { step: 5 }),
  wall: integer(3, 20),
};
export const goal = 'minimize';
export const options = { maxEvaluations: 1000, onFailure: 'skip', evaluationTimeout: 30 };

export const fitness = program('python3', ['beam.py']);
