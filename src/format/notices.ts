import type { Point, TwoScores, UnreturnedCall } from '../records/events.js';
import type { RunState } from '../records/state.js';
import { currentOptions } from '../records/steering.js';
import { MAX_BATCH_SIZE } from '../space/limits.js';
import { quote } from '../space/usage-error.js';
import { hasGateStalled } from './gate-stall.js';
import { describeFinding, historyNotices } from './history.js';
import { countOf, describeInput, formatCount, formatDuration, formatNumber } from './wording.js';

const MANY_GENERATIONS = 30;
/** Workers count as a loss once they have cost this much, as a ratio and in seconds. */
const SLOWER = { ratio: 1.5, seconds: 0.25 };

/** Plain sentences about a run that every front end shows beside its result. */
export function noticesOf(state: RunState): string[] {
  return [
    ...historyNotices(state),
    noSignal(state),
    gateStall(state),
    noiseNotice(state),
    unreturnedCall(state),
    unusedCalls(state),
    skippedCalls(state),
    failedDrawing(state),
    idleLanes(state) ?? waitedForSlowest(state),
    synchronousCalls(state),
    slowerOnWorkers(state),
  ].filter((notice) => notice !== undefined);
}

/** Whether the samples of each generation have tied among themselves, from the start and for long. */
export function hasOnlyTied({ tiedGenerations, generations }: Point): boolean {
  return tiedGenerations >= Math.max(MANY_GENERATIONS, generations - 1);
}

/** Ties that follow progress are what an optimum looks like, so only a run that never saw a difference gets this. */
function noSignal({ start, steering, latest, best }: RunState): string | undefined {
  if (!latest || !hasOnlyTied(latest)) return undefined;
  if (best && best.samples === undefined && best.evaluation !== 1) return undefined;
  const tied = `No signal: every sample has tied for ${formatCount(latest.tiedGenerations)} generations`;
  const advice =
    'If most strings are infeasible, export `violation` to grade them, or set `initial` to start nearer to good ones.';
  const { ties, cumulation } = start.options;
  if (ties === 'share' && latest.drift === 0 && !cumulation && !steering)
    return `${tied}. Tied strings share their weights, which cancel, so nothing drifts; set \`ties: 'first'\` to see genetic drift. ${advice}`;
  // Except in UMDA, where it is the default, this is a choice to let chance decide.
  if (ties === 'first' && start.options.algorithm !== 'umda' && typeof best?.fitness === 'number')
    return `${tied}, so chance alone moves the probabilities.`;
  return `${tied}. ${advice}`;
}

function gateStall(state: RunState): string | undefined {
  if (!hasGateStalled(state)) return undefined;
  return (
    'The cumulation gate has stalled this run: some bits feel a steady push, but it is too weak to open their gates. ' +
    'Lower `cumulationRate` or `cumulationThreshold`.'
  );
}

function noiseNotice({ start, latest, best }: RunState): string | undefined {
  const { twoScores, jitter, noisyObjective } = latest ?? {};
  const objective = noisyObjective === undefined ? undefined : start.objectives?.[noisyObjective]?.name;
  if (start.noisy !== false)
    return (
      undeclaredNoise(twoScores, best?.samples !== undefined, objective) ?? slightNoise(jitter, objective)
    );
  if (!jitter && !twoScores) return undefined;
  const seen = jitter
    ? `Two scores of one solution differed by ${formatNumber(jitter, 2)}${inObjective(objective)}`
    : 'One solution came out in two ways';
  return `${seen}, though \`noisy\` is false. The search went on as usual, so each score shown is one measurement and may be luck. Remove \`noisy = false\` to have the answer measured again.`;
}

const inObjective = (name?: string): string => (name === undefined ? '' : ` in ${quote(name)}`);

function undeclaredNoise(
  twoScores: TwoScores | undefined,
  remeasured: boolean,
  objective?: string,
): string | undefined {
  if (!twoScores) return undefined;
  const [first, second] = twoScores;
  const digits = second !== null && formatNumber(first) === formatNumber(second) ? 17 : undefined;
  const [one, other] = twoScores.map((score) =>
    score === null ? 'infeasible' : formatNumber(score, digits),
  );
  const answer = objective === undefined ? 'the answer' : 'each member of the front';
  const outcome = remeasured
    ? `From then on it was treated so, and ${answer} is a mean of fresh evaluations.`
    : 'The answer has not been measured again, so its value may be luck.';
  return `The function is noisy${inObjective(objective)}: one string came out as ${one} and then as ${other}. ${outcome} Export \`noisy = true\` to say so from the start.`;
}

function slightNoise(jitter: number | undefined, objective?: string): string | undefined {
  if (!jitter) return undefined;
  return (
    `The function is slightly noisy${inObjective(objective)}: two scores of one solution differed by ${formatNumber(jitter, 2)}. ` +
    'That is small beside the differences between solutions, so the search went on as usual. ' +
    'Each score shown is one measurement, and solutions about that close may be in the wrong order. ' +
    'If that matters, export `noisy = true`.'
  );
}

/** What follows "One call has not returned", such as " at f.ts:6, with size = 13". */
export function describePlace(call: UnreturnedCall): string {
  const { member, location } = call;
  const input = describeInput(call);
  const line = location ? ` at ${location.file}:${location.line}` : '';
  return (member ? ` in ${member}` : '') + line + (input ? `, with ${input}` : '');
}

export function unreturnedCall({ end }: RunState): string | undefined {
  if (!end?.unreturned) return undefined;
  const { member, ...call } = end.unreturned;
  const fact = `had not returned after ${formatDuration(call.seconds)}${describePlace(call)}`;
  return member
    ? `\`${member}\` ${fact}. The search does not need it, so mend it or remove it.`
    : `One call ${fact}. To get past calls that hang, set \`evaluationTimeout\` and \`onFailure: 'skip'\`.`;
}

function unusedCalls({ end }: RunState): string | undefined {
  if (!end?.unusedCalls) return undefined;
  if (end.parallel?.batched)
    return `\`batchFitness\` had been given ${countOf(end.unusedCalls, 'further solution')} when the run stopped, which went unused.`;
  return `${countOf(end.unusedCalls, 'further call')} had been started in parallel when the run stopped, and went unused.`;
}

function skippedCalls(state: RunState): string | undefined {
  const { failedEvaluations: failed, evaluations = 0 } = state.end ?? state.latest ?? {};
  if (!failed) return undefined;
  if (state.start.outside)
    return `${formatCount(failed)} of ${countOf(evaluations, 'solution')} could not be scored.`;
  const recorded = state.evaluations.flatMap(({ causes = [] }) => causes);
  const first = state.failures?.map(({ message }) => message) ?? [];
  const causes = recorded.length >= first.length ? recorded : first;
  const counts = new Map<string, number>();
  for (const cause of causes) counts.set(cause, (counts.get(cause) ?? 0) + 1);
  const skipped = `${formatCount(failed)} of ${countOf(evaluations, 'call')} failed and ${failed === 1 ? 'was' : 'were'} skipped.`;
  if (counts.size === 0) return skipped;
  const [cause, times] = [...counts].reduce((most, each) => (each[1] > most[1] ? each : most));
  if (times === failed) return `${skipped} The cause: ${cause}`;
  const share = `${formatCount(times)} of ${causes.length < failed ? 'the first ' : ''}${formatCount(causes.length)}`;
  return `${skipped} The commonest cause (${share}): ${cause}`;
}

function failedDrawing({ drawings = [], end }: RunState): string | undefined {
  const failed = [end?.drawing, ...drawings].find((drawing) => drawing?.failure !== undefined);
  return (
    failed &&
    `\`draw\` failed on the solution ${failed.evaluation > 0 ? `of evaluation ${formatCount(failed.evaluation)}` : describeFinding(failed)}, and the search went on without that picture. ${failed.failure}`
  );
}

/** `auto` sizes its generations by its phase. Lanes count as idle if those fill this share of them or less. */
const FULL_SHARE = 2 / 3;
const FEW_GENERATIONS = 10;

function idleLanes({ start, steering, end }: RunState): string | undefined {
  if (!end?.parallel?.largestGeneration || start.options.ahead) return undefined;
  const { largestGeneration, synchronous } = end.parallel;
  const { workers = 1, concurrency = 1, algorithm } = start.options;
  const lanes = workers * (synchronous ? 1 : concurrency);
  const usual = end.generations < FEW_GENERATIONS ? Infinity : Math.round(end.evaluations / end.generations);
  const isSeldomFull = algorithm === 'auto' && !start.options.batchSize && usual <= FULL_SHARE * lanes;
  if (lanes <= largestGeneration && !isSeldomFull) return undefined;
  const shortfall =
    lanes > largestGeneration
      ? `no generation had more than ${countOf(largestGeneration, 'string')}`
      : `a generation had ${countOf(usual, 'string')} on average`;
  const names = [workers > 1 && '`workers`', lanes > workers && '`concurrency`'].filter(Boolean);
  const size = algorithm === 'auto' ? 'batchSize' : ['pbil', 'umda'].includes(algorithm) && 'populationSize';
  const advice =
    size && (currentOptions({ start, steering })[size] ?? 0) < lanes
      ? ` To use them all, set \`${size}\` to ${lanes}.`
      : '';
  return `${names.join(' and ')} ${names.length > 1 ? 'allow' : 'allows'} ${formatCount(lanes)} calls at once, but ${shortfall}.${advice}`;
}

/** Asking ahead is worth a mention if less than this share of the slots was busy, in a run that waited this long. */
const WAITED = { share: 0.5, seconds: 2 };

function waitedForSlowest({ start, end }: RunState): string | undefined {
  const { workers = 1, concurrency = 1, algorithm, ahead } = start.options;
  const { slotSeconds, waitSeconds = 0, synchronous } = end?.parallel ?? {};
  const canAskAhead = algorithm === 'auto' && ahead === undefined && end?.best?.samples === undefined;
  if (!canAskAhead || !slotSeconds || waitSeconds < WAITED.seconds) return undefined;
  const lanes = workers * (synchronous ? 1 : concurrency);
  const busy = slotSeconds / waitSeconds;
  if (busy >= WAITED.share * lanes) return undefined;
  return `Of ${formatCount(lanes)} calls at once, ${busy.toFixed(1)} were under way on average, since each generation waits for its slowest. To go on meanwhile, set \`ahead\` to ${Math.min(MAX_BATCH_SIZE, 5 * lanes)}. That saves time, but each call gains less.`;
}

function synchronousCalls({ start, end }: RunState): string | undefined {
  const { concurrency = 1 } = start.options;
  // An infeasible or failed call may never have come to the part that waits.
  if (concurrency === 1 || !end?.parallel?.synchronous || (end.best?.fitness ?? null) === null)
    return undefined;
  return '`concurrency` had no effect: the function is synchronous, so a thread makes one call at a time. Use `workers`, or make it async.';
}

function slowerOnWorkers({ start, end }: RunState): string | undefined {
  const { workers = 1, evaluationTimeout } = start.options;
  // With a timeout even one worker is a thread apart, so the calls' own time is not what it would take.
  if (workers === 1 || evaluationTimeout !== undefined || !end?.parallel) return undefined;
  const { callSeconds, waitSeconds } = end.parallel;
  if (waitSeconds < SLOWER.ratio * callSeconds || waitSeconds - callSeconds < SLOWER.seconds)
    return undefined;
  return `\`workers\` made this run slower: the calls took ${formatDuration(callSeconds)} in all, but ${formatDuration(waitSeconds)} with the trips to the threads. Leave it out for so fast a function.`;
}
