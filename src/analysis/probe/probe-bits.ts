import { Population } from '../../space/population.js';
import type { Random } from '../../space/random.js';
import { type Draw, flipBits, type FlipPlan } from '../flips.js';
import type { BitProbe } from '../reports.js';
import { createSampler } from '../sampling.js';
import type { Scorer } from '../scorer.js';
import { classifyBits, isIdle } from './roles.js';

/** The shares of a drawn string that are flipped to leave the model, in turn. Many bits may stand in for one. */
const DISTANCES = [0.5, 0.1, 0.5, 0.9];

interface Probing extends FlipPlan {
  probabilities: number[];
  /** Bits that are known to have an effect somewhere. */
  acting: number[];
  noisy: boolean;
}

/** A bit with no effect in the model's strings is neutral only if it has none in strings away from them either. */
export async function probeBits(
  scorer: Scorer,
  probing: Probing,
  random: Random,
): Promise<{ bits: BitProbe[]; noisy: boolean }> {
  const draw = createSampler(probing.probabilities, 1, random);
  const flips = await flipBits(scorer, probing, draw, probing.noisy);
  const probes = classifyBits(flips, scorer.sign);
  const idle = flips.noisy ? [] : probes.filter(isIdle);
  const acting = new Set(probing.acting);
  const bits = idle.map(({ bit }) => bit).filter((bit) => !acting.has(bit));
  if (bits.length > 0) {
    const drawAway: Draw = (sample) => {
      const x = new Population(draw().at(0).slice(), scorer.bits);
      const distance = DISTANCES[sample % DISTANCES.length];
      for (let bit = 0; bit < scorer.bits; bit++) x.bytes[bit] ^= Number(random.uniform() < distance);
      return x;
    };
    const away = await flipBits(scorer, { samples: probing.samples, bits }, drawAway, false);
    if (away.noisy) return probeBits(scorer, { ...probing, noisy: true }, random);
    bits.forEach((bit, slot) => away.forOne[slot] + away.forZero[slot] > 0 && acting.add(bit));
  }
  for (const probe of idle) if (acting.has(probe.bit)) probe.role = 'masked';
  return { bits: probes, noisy: flips.noisy };
}
