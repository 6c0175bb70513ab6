import { verdictOf, type Verdict } from '../../src/analysis/probe/verdict.js';
import type { BitProbe, BitRole } from '../../src/analysis/reports.js';
import type { ProbeResult } from '../../src/protocol/run.js';
import { probabilityOf } from './bins.js';
import { hasMoved, type Stretch } from './drift.js';
import { isLearnt } from './phases.js';

/** A probed bit, with where its probability sat in the probed frame. */
export interface Finding extends BitProbe {
  probability: number;
  verdict?: Verdict;
}

/** With several objectives, one that was not probed may have moved a bit. */
export function hasVerdicts(result: Pick<ProbeResult, 'phase' | 'among' | 'objective'>): boolean {
  return result.objective === undefined && isLearnt(result);
}

/** A neutral bit has drifted if it moved in one of the `stretches` of learning, wherever it sits. */
export function findingsOf(
  { report, probabilities, held, ...moment }: ProbeResult,
  stretches: Stretch[],
): Finding[] {
  const isHeld = new Set(held);
  return report.bits.map((probe) => {
    const probability = probabilityOf(probabilities, probe.bit);
    const verdict = verdictOf(probe.role, probability, hasMoved(probe.bit, stretches));
    // Selection did not put a held bit on its side.
    const isTrue = hasVerdicts(moment) && (verdict === 'drifted' || !isHeld.has(probe.bit));
    return { ...probe, probability, verdict: isTrue ? verdict : undefined };
  });
}

export function bitsThatAre(kind: BitRole | Verdict, findings: Finding[]): number[] {
  return findings.filter(({ role, verdict }) => role === kind || verdict === kind).map(({ bit }) => bit);
}
