import type { Population } from '../engine/population.js';
import type { Random } from '../engine/random.js';
import { beats, createScores, type Scores, tied } from '../engine/ranking.js';
import { createSampler, type Lab } from './lab.js';
import { Moments } from './statistics.js';

/** What paired flips showed. The arrays have one slot for each probed bit. */
export class Flips {
  readonly forOne: Int32Array;
  readonly forZero: Int32Array;
  /** Under noise each sample has two pairs; these count the samples where both went one way, or they split. */
  readonly bothOne: Int32Array;
  readonly bothZero: Int32Array;
  readonly split: Int32Array;
  /** One value for each sample whose scores were all feasible and finite. */
  readonly effects: Moments;
  /** The largest magnitude of those scores. */
  largest = 0;

  constructor(
    readonly bits: readonly number[],
    readonly samples: number,
    readonly noisy: boolean,
  ) {
    const counts = (): Int32Array => new Int32Array(bits.length);
    [this.forOne, this.forZero, this.bothOne, this.bothZero, this.split] = [
      counts(),
      counts(),
      counts(),
      counts(),
      counts(),
    ];
    this.effects = new Moments(bits.length);
  }

  get pairs(): number {
    return this.noisy ? 2 * this.samples : this.samples;
  }
}

export interface FlipPlan {
  probabilities: readonly number[];
  bits: readonly number[];
  samples: number;
}

/** Flips each bit in each sampled string. It starts again with fresh pairs as soon as a string scores two values. */
export async function flipBits(lab: Lab, plan: FlipPlan, random: Random): Promise<Flips> {
  const draw = createSampler(plan.probabilities, 1, random);
  return (
    (lab.noisy ? undefined : await flipAgainstOneScore(lab, plan, draw)) ?? flipInFreshPairs(lab, plan, draw)
  );
}

/** +1 where the flipped string's score says that 1 is the better value, −1 for 0, and 0 for a tie. */
function winnerOf(scores: Scores, kept: number, flipped: number, keptValue: number): number {
  if (tied(scores, kept, flipped)) return 0;
  const { costs, violations } = scores;
  return beats(costs[kept], violations[kept], costs[flipped], violations[flipped]) === (keptValue === 1)
    ? 1
    : -1;
}

/** fitness(1) − fitness(0); not finite unless both are. */
function effectOf(
  { costs, violations }: Scores,
  kept: number,
  flipped: number,
  keptValue: number,
  sign: number,
): number {
  if (violations[kept] > 0 || violations[flipped] > 0) return NaN;
  return sign * (keptValue === 1 ? costs[kept] - costs[flipped] : costs[flipped] - costs[kept]);
}

/** Scores `x` with one bit flipped, into place `at`. */
async function scoreFlipped(lab: Lab, x: Population, bit: number, scores: Scores, at: number): Promise<void> {
  x.bytes[bit] ^= 1;
  await lab.score(x, scores, at);
  x.bytes[bit] ^= 1;
}

/** Undefined if the function turns out to be noisy. */
async function flipAgainstOneScore(
  lab: Lab,
  { bits, samples }: FlipPlan,
  draw: () => Population,
): Promise<Flips | undefined> {
  const [KEPT, FLIPPED, AGAIN] = [0, 1, 2];
  const flips = new Flips(bits, samples, false);
  const scores = createScores(3);
  lab.begin('Flipping bits', samples * (bits.length + 2) + bits.length);
  for (let sample = 0; sample < samples; sample++) {
    const x = draw();
    await lab.score(x, scores, KEPT);
    await lab.score(x, scores, AGAIN);
    if (!tied(scores, KEPT, AGAIN)) return undefined;
    flips.largest = Math.max(flips.largest, Math.abs(scores.costs[KEPT]));

    for (const [slot, bit] of bits.entries()) {
      await scoreFlipped(lab, x, bit, scores, FLIPPED);
      const winner = winnerOf(scores, KEPT, FLIPPED, x.bytes[bit]);
      const wins = winner > 0 ? flips.forOne : flips.forZero;
      // A value's first win decides much, so it is measured again, in case noise is rare.
      if (winner !== 0 && wins[slot]++ === 0) {
        await scoreFlipped(lab, x, bit, scores, AGAIN);
        if (!tied(scores, FLIPPED, AGAIN)) return undefined;
      }
      const effect = effectOf(scores, KEPT, FLIPPED, x.bytes[bit], lab.sign);
      if (Number.isFinite(effect)) flips.effects.add(slot, effect);
    }
  }
  return flips;
}

async function flipInFreshPairs(
  lab: Lab,
  { bits, samples }: FlipPlan,
  draw: () => Population,
): Promise<Flips> {
  const flips = new Flips(bits, samples, true);
  const scores = createScores(4);
  lab.begin('Flipping bits under noise', 4 * samples * bits.length);
  for (let sample = 0; sample < samples; sample++) {
    const x = draw();
    for (const [slot, bit] of bits.entries()) {
      let votes = 0;
      let ties = 0;
      let effect = 0;
      for (const kept of [0, 2]) {
        await lab.score(x, scores, kept);
        await scoreFlipped(lab, x, bit, scores, kept + 1);
        const winner = winnerOf(scores, kept, kept + 1, x.bytes[bit]);
        if (winner === 0) ties++;
        else (winner > 0 ? flips.forOne : flips.forZero)[slot]++;
        votes += winner;
        effect += effectOf(scores, kept, kept + 1, x.bytes[bit], lab.sign) / 2;
      }
      if (ties === 0) (votes > 0 ? flips.bothOne : votes < 0 ? flips.bothZero : flips.split)[slot]++;
      if (Number.isFinite(effect)) flips.effects.add(slot, effect);
    }
  }
  return flips;
}
