// The settings of a coffee roaster. There is no fitness here: drive.py, or a person, gives the scores.
import { choice, integer, real, type Values } from 'pbil-lab';

export const variables = {
  celsius: integer(180, 240),
  minutes: real(8, 16, { step: 0.25 }),
  airflow: choice(['low', 'medium', 'high']),
};

export const goal = 'maximize';

// A setting that breaks a rule is never handed out.
export const violation = ({ celsius, minutes }: Values<typeof variables>) => ({
  scorched: celsius + 4 * minutes - 285,
});
