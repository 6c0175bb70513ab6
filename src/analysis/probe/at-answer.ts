import { isIdle as isIdleVariable, retried } from '../importance.js';
import { type BitRole, PROBE_SAMPLES, type ProbeReport, type Query } from '../reports.js';
import { isIdle } from './roles.js';

/**
 * Tries what showed no effect once more, in the run's answer, and calls it masked if it acts there.
 * Drawn strings can all miss an effect that the answer rests on, as when none of them is feasible.
 */
export async function checkAtAnswer(
  report: ProbeReport,
  answer: string,
  probe: (query: Query<'probe'>) => Promise<ProbeReport>,
): Promise<ProbeReport> {
  const { variables } = report;
  const idle = report.noisy ? [] : report.bits.filter((each) => isIdle(each) && each.role !== 'masked');
  const bits = idle.map(({ bit }) => bit);
  if (bits.length === 0 && !variables?.some(isIdleVariable)) return report;
  const there = await probe({
    probabilities: Array.from(answer, Number),
    bits,
    byVariable: variables !== undefined,
    samples: PROBE_SAMPLES.least,
  });
  const roles = new Map(
    there.bits.flatMap((each): [number, BitRole][] => {
      if (!isIdle(each)) return [[each.bit, 'masked']];
      return each.role === 'neutral' ? [[each.bit, 'neutral']] : [];
    }),
  );
  return {
    ...report,
    evaluations: report.evaluations + there.evaluations,
    bits: report.bits.map((each) => ({ ...each, role: roles.get(each.bit) ?? each.role })),
    variables: variables?.map((each, f) => (there.variables ? retried(each, there.variables[f]) : each)),
  };
}
