import { distance } from 'fastest-levenshtein';

/** What other libraries and the papers call our options, values and commands. */
const SYNONYMS: Record<string, string> = {
  algorithm: 'algo alg method optimizer solver strategy',
  populationSize: 'pop popSize nPop lambda samples sampleSize numSamples offspring',
  selectionSize: 'mu parents numParents elite elites eliteSize nBest selected',
  learningRate: 'lr eta learnRate stepSize cp',
  margin: 'epsilon eps border borders',
  initial: 'init p0 x0 start initialProbability initialProbabilities',
  mutationRate: 'mutationProbability mutationProb mutProb pm',
  mutationShift: 'mutShift mutationAmount',
  seed: 'randomSeed randomState rngSeed',
  maxEvaluations: 'budget evals evaluations maxEval maxEvals maxFEvals maxFunEvals maxFev maxFEs nEvals',
  maxSeconds: 'time timeout timeLimit maxTime seconds maxSecs',
  maxStall: 'patience stall stagnation maxStagnation earlyStopping',
  workers: 'threads nThreads numThreads numWorkers nWorkers jobs nJobs cores processes parallel',
  trials: 'runs repeats repetitions replicates seeds',
  configurations: 'configs variants algorithms',
  grid: 'params parameters paramGrid',
  annealing: 'sa anneal simulatedAnnealing',
  'one-plus-one': '1+1 (1+1) 1+1ea (1+1)ea',
  cga: 'compact compactGA',
  cma: 'cmaes cma-es',
  gomea: 'cgomea p3 ltga',
  rls: 'localSearch hillClimbing hillClimber',
  random: 'randomSearch',
  goal: 'direction sense',
  out: 'output',
  run: 'optimize optimise',
  resume: 'continue',
};

const squeeze = (word: string): string => word.toLowerCase().replace(/[\s_-]/g, '');

/** Whether `typed` is `name` but for its case, its separators or a slip of the keys. */
export function isMisspelling(typed: string, name: string): boolean {
  const [a, b] = [squeeze(typed), squeeze(name)];
  if (Math.abs(a.length - b.length) > 2) return false;
  const edits = distance(a, b);
  const letters = (word: string): string => [...word].sort().join('');
  // One changed letter makes another word of a very short name.
  if (edits <= 1) return edits === 0 || b.length > 3 || a.length > b.length;
  return edits === 2 && (b.length >= 8 || letters(a) === letters(b));
}

/** The one name that `typed` is a usual synonym, a misspelling or the start of. */
export function meantName(typed: string, names: readonly string[]): string | undefined {
  const word = squeeze(typed);
  const isSynonym = (name: string): boolean =>
    Object.entries(SYNONYMS).some(
      ([ours, theirs]) => squeeze(ours) === squeeze(name) && theirs.toLowerCase().split(' ').includes(word),
    );
  const matches = [
    (name: string) => squeeze(name) === word,
    isSynonym,
    (name: string) => isMisspelling(typed, name),
    (name: string) => word.length >= 3 && squeeze(name).startsWith(word),
  ]
    .map((fits) => names.filter(fits))
    .find((found) => found.length > 0);
  return matches?.length === 1 ? matches[0] : undefined;
}

/** A sentence to add to a message, with its leading space; empty rather than a guess. */
export function didYouMean(typed: string, names: readonly string[]): string {
  const meant = meantName(typed, names);
  return meant ? ` Did you mean '${meant}'?` : '';
}
