import { checkAtAnswer } from '../../analysis/probe/at-answer.js';
import type { ProbeReport, Query } from '../../analysis/reports.js';
import { heldBits } from '../../format/hold.js';
import type { AnalysisSession, AskHooks } from '../../node/analysis/session.js';
import type { ProbeRequest, ProbeResult } from '../../protocol/run.js';
import { PROBABILITY_SCALE } from '../../records/events.js';
import { isNoisy, type RunState } from '../../records/state.js';
import { holdAt } from '../../records/steering.js';
import { unitsOf } from '../../space/units.js';

interface ProbeHooks {
  signal?: AbortSignal;
  /** `evaluations` counts those of all the questions that the request takes. */
  onProgress?(progress: { fraction: number; evaluations: number }): void;
}

/** Answers a page's request for a probe of a run, whose code `session` holds. */
export async function askProbe(
  session: Pick<AnalysisSession, 'ask'>,
  state: RunState,
  { at, phase, among, levels, chances, byVariable, samples, bits, whole, answer, objective }: ProbeRequest,
  { signal, onProgress }: ProbeHooks = {},
): Promise<Omit<ProbeResult, 'fromSavedSource'>> {
  const { start, interactions } = state;
  const held = heldBits(start, holdAt(state, at));
  const scaled = (level: number): number => level / PROBABILITY_SCALE;
  const acting =
    interactions?.measured && unitsOf(start).count === start.bits ? interactions.groups.flat() : [];
  const model = chances
    ? { chances: chances.map(scaled) }
    : { probabilities: levels.map(scaled), bits, byVariable, acting };
  let evaluations = 0;
  const hooksOfNext = (): AskHooks<'probe' | 'costs'> => {
    const before = evaluations;
    return {
      signal,
      onProgress: (progress) => {
        evaluations = before + progress.evaluations;
        onProgress?.({ fraction: progress.fraction, evaluations });
      },
    };
  };
  const ask = (query: Query<'probe'>): Promise<ProbeReport> =>
    session.ask('probe', { ...query, objective, seed: start.seed }, hooksOfNext());
  const drawn = await ask({ ...model, samples });
  const report = answer === undefined ? drawn : await checkAtAnswer(drawn, answer, ask);
  const costs =
    answer === undefined || report.noisy || isNoisy(state)
      ? undefined
      : (await session.ask('costs', { bits: answer, held, objective }, hooksOfNext())).parts;
  return {
    at,
    phase,
    among,
    whole,
    answer,
    objective,
    probabilities: Uint16Array.from(levels),
    report,
    costs,
    held,
  };
}
