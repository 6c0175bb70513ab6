// What the two ways to ask for a probe share.
import { sum } from 'd3-array';
import { costOfTrying } from '../../src/analysis/variables/plan.js';
import { countOf } from '../../src/format/wording.js';
import type { ProbeRequest, ProbeResult, ProbeStatus } from '../../src/protocol/run.js';
import type { Frame } from '../../src/records/events.js';
import type { RunScene } from '../charts/toolkit/scene.js';

export interface Probe {
  status: ProbeStatus;
  /** The last one that finished. */
  result?: ProbeResult;
  /** The last of those that was asked for beside the answer. */
  wholeResult?: ProbeResult;
  /** The latest probe was asked for beside the answer. */
  asked?: boolean;
}

export function isByVariable({ logged }: RunScene): boolean {
  return logged[0].chances !== undefined;
}

/** About how often a probe of everything calls the function. */
export function callsOf(scene: RunScene, samples: number): number {
  const { start, rows } = scene;
  const changes = isByVariable(scene) && rows.space ? sum(rows.space.fields, costOfTrying) + 1 : start.bits;
  return samples * (changes + 1);
}

/** `frame` is as it was logged. */
export function requestFor(scene: RunScene, frame: Frame, samples: number): ProbeRequest & { type: 'probe' } {
  const { evaluations: at, phase, among, probabilities, chances } = frame;
  return {
    type: 'probe',
    at,
    phase,
    among,
    levels: [...probabilities],
    chances: chances && [...chances],
    byVariable: isByVariable(scene),
    samples,
  };
}

export function noteOf(status: ProbeStatus): string | undefined {
  if (status.phase === 'running') return `Probing: ${countOf(status.evaluations, 'evaluation')} so far`;
  if (status.phase === 'stopped')
    return `The probe was stopped after ${countOf(status.evaluations, 'evaluation')}.`;
  return status.phase === 'failed' ? status.message : undefined;
}
