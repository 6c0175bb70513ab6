import { range, sum } from 'd3-array';
import { Population } from '../../space/population.js';
import type { Field } from '../../space/field.js';
import type { Variable } from '../../space/variables.js';
import { FeasibleSearch } from '../landscape/feasible.js';
import { FLIP_SAMPLES } from '../landscape/sampled-structure.js';
import type { Structure } from '../landscape/structure.js';
import { WORK } from '../sampling.js';
import { costOfTrying } from './plan.js';
import { dominanceIn } from './tallies.js';
import { type Sampling, Trials } from './trials.js';

/** Reading a variable's bits into its value makes an evaluation dearer than one of plain bits. */
const AFFORDABLE_BITS = WORK / 10;

/** Starts again if a solution scores two values. */
export async function tryFields(
  sampling: Sampling,
  fields: Field[],
  samples: number,
  draw: (sample: number) => Float64Array,
): Promise<Pick<Trials, 'tallies' | 'infinite'> & { noisy: boolean }> {
  const trials = new Trials(sampling, fields);
  await trials.run(samples, draw);
  if (trials.contradicted) return tryFields({ ...sampling, noisy: true }, fields, samples, draw);
  return { tallies: trials.tallies, infinite: trials.infinite, noisy: sampling.noisy };
}

/** Tries every field if that is affordable, and otherwise the first ones. */
export async function sampledVariables(sampling: Sampling): Promise<Structure> {
  const { scorer, space, random } = sampling;
  const evaluations = AFFORDABLE_BITS / space.bits;
  const affordable = Math.floor(evaluations / sum(space.fields, costOfTrying));
  const samples = Math.min(FLIP_SAMPLES.most, Math.max(FLIP_SAMPLES.least, affordable));
  let left = evaluations / samples;
  const fields = space.fields.filter((field, f) => (left -= costOfTrying(field)) >= 0 || f === 0);

  const genesOf = (string?: Uint8Array): Float64Array => {
    const genes = new Float64Array(space.genes);
    if (string) space.read(string, genes);
    else space.draw(random, genes);
    return genes;
  };
  const stringOf = (genes: Float64Array): Uint8Array => {
    const string = new Uint8Array(space.bits);
    space.write(genes, string);
    return string;
  };
  const movable = space.fields.filter((field) => field.count() > 1);
  const search = new FeasibleSearch(scorer, random, {
    draw: () => new Population(stringOf(genesOf()), space.bits),
    bitsOfMove({ bytes }) {
      const genes = genesOf(bytes);
      for (let moves = 1 + random.below(2); moves > 0; moves--)
        movable[random.below(movable.length)].moveAtRandom(genes, random);
      const moved = stringOf(genes);
      return range(space.bits).filter((bit) => moved[bit] !== bytes[bit]);
    },
  });
  const found = scorer.constrained ? await search.find(samples) : [];
  // Random solutions make up the number, and still show what changes the violation.
  const { tallies, infinite, noisy } = await tryFields(sampling, fields, samples, (sample) =>
    genesOf(found.at(sample)?.bytes),
  );

  const verdicts = tallies.filter(({ field }) => field.count() > 1).map(({ fitness }) => fitness.linear);
  const linear = infinite || verdicts.includes(false) ? false : verdicts.includes(undefined) ? null : true;
  return {
    exhaustive: false,
    noisy,
    contexts: samples,
    linear: noisy ? null : linear,
    dominance: dominanceIn(tallies, space.bits, 'fitness'),
    variables: space.fields.map(
      ({ name, variable }, f) =>
        tallies.at(f)?.report() ?? {
          name,
          kind: variable.kind as Variable['kind'],
          fitness: { kind: 'unexamined' },
        },
    ),
    ...(scorer.constrained && {
      constraint: {
        ...search.random,
        leastViolation: Math.min(search.leastViolation, ...tallies.map((each) => each.leastViolation)),
        dominance: dominanceIn(tallies, space.bits, 'violation'),
      },
    }),
  };
}
